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
                  type: TerraformApply # expect: rollback-missing "it destroys the stack"
                  spec:
                    provisionerIdentifier: network
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
              - step:
                  identifier: dns
                  type: TerraformApply
                  spec:
                    provisionerIdentifier: dns
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
            rollbackSteps:
              - step:
                  identifier: undo
                  type: TerraformRollback
                  spec:
                    provisionerIdentifier: dns
    - stage:
        identifier: after_retries
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: Abort}}
        spec:
          execution:
            steps:
              - step:
                  identifier: apply
                  type: TerraformApply # expect: rollback-missing
                  spec:
                    provisionerIdentifier: db
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
              - step:
                  identifier: smoke_test
                  type: ShellScript
                  failureStrategies:
                    - onFailure: {errors: [Timeout], action: {type: Retry, spec: {retryCount: 2, retryIntervals: [10s], onRetryFailure: {action: {type: PipelineRollback}}}}}
    - stage:
        identifier: provisioning
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: StageRollback}}
        spec:
          environment:
            provisioner:
              steps:
                - step:
                    identifier: run
                    type: TerraformCloudRun # expect: rollback-missing "TerraformCloudRollback"
                    spec:
                      runType: PlanAndApply
                      spec: {provisionerIdentifier: queue, workspace: net}
          execution:
            steps:
              - step:
                  identifier: smoke_test
                  type: ShellScript
