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
                  identifier: plan
                  type: TerraformPlan
                  failureStrategies:
                    - onFailure: {errors: [AllErrors], action: {type: Ignore}}
                  spec:
                    provisionerIdentifier: network
                    configuration:
                      command: Apply
                      secretManagerRef: vault
                      configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
              - step:
                  identifier: apply
                  type: TerraformApply
                  spec:
                    provisionerIdentifier: network
                    configuration: {type: InheritFromPlan}
              - step:
                  identifier: smoke_test
                  type: ShellScript
            rollbackSteps:
              - step:
                  identifier: remove
                  type: TerraformDestroy
                  spec:
                    provisionerIdentifier: network
                    configuration: {type: InheritFromApply}
