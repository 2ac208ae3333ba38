pipeline:
  identifier: release
  stages:
    - stage:
        identifier: deploy
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: StageRollback}}
        spec:
          execution:
            steps:
              - step:
                  identifier: apply
                  type: TerraformApply # expect: pipeline-invalid-step "no valid `provisionerIdentifier`"
                  spec:
                    provisionerIdentifier: core-network
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
              - step:
                  identifier: short
                  type: TerraformApply # expect: pipeline-invalid-step "timeout"
                  timeout: 5s
                  spec:
                    provisionerIdentifier: network
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
              - step:
                  identifier: latest
                  type: TerraformApply # expect: pipeline-invalid-step "only a Destroy"
                  spec:
                    provisionerIdentifier: network
                    configuration: {type: InheritFromApply}
              - step:
                  identifier: empty
                  type: TerraformApply # expect: pipeline-invalid-step "no `spec`"
                  spec:
                    provisionerIdentifier: network
                    configuration: {type: Inline}
              - step:
                  identifier: typo
                  type: TerraformApply # expect: pipeline-invalid-step "Write `Inline`"
                  spec:
                    provisionerIdentifier: network
                    configuration: {type: inline}
              - step:
                  identifier: neither
                  type: TerraformApply # expect: pipeline-invalid-step "no `spec.configuration`"
                  spec:
                    provisionerIdentifier: network
              - step:
                  identifier: both
                  type: TerraformApply # expect: pipeline-invalid-step "both"
                  spec:
                    provisionerIdentifier: network
                    cloudCliConfiguration: {spec: {}}
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
              - step:
                  identifier: grunt
                  type: TerragruntPlan # expect: pipeline-invalid-step "moduleConfig"
                  spec:
                    provisionerIdentifier: network
                    configuration:
                      command: Apply
                      secretManagerRef: vault
                      configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
              - step:
                  identifier: shallow
                  type: TerraformCloudRun # expect: pipeline-invalid-step "spec.spec"
                  spec:
                    runType: Plan
                    provisionerIdentifier: network
              - step:
                  identifier: retried
                  type: TerraformApply # expect: pipeline-invalid-step "retryIntervals"
                  failureStrategies:
                    - onFailure: {errors: [AllErrors], action: {type: Retry, spec: {retryCount: 2}}}
                  spec:
                    provisionerIdentifier: network
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
            rollbackSteps:
              - step:
                  identifier: undo
                  type: TerraformRollback # expect: pipeline-invalid-step "cannot ask"
                  failureStrategies:
                    - onFailure: {errors: [AllErrors], action: {type: Retry, spec: {retryCount: 2, retryIntervals: [10s], onRetryFailure: {action: {type: StageRollback}}}}}
                  spec:
                    provisionerIdentifier: <+input>
