pipeline:
  identifier: release
  stages:
    - stage:
        identifier: dev
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: StageRollback}}
        spec:
          execution:
            steps:
              - step:
                  identifier: apply
                  type: TerraformApply
                  spec:
                    provisionerIdentifier: <+stage.name>
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
            rollbackSteps:
              - step:
                  identifier: undo
                  type: TerraformRollback
                  spec:
                    provisionerIdentifier: <+stage.name>
    - stage:
        identifier: prod
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: StageRollback}}
        spec:
          execution:
            steps:
              - step:
                  identifier: apply
                  type: TerraformApply
                  spec:
                    provisionerIdentifier: <+stage.name>
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
              - step:
                  identifier: smoke_test
                  type: ShellScript
            rollbackSteps:
              - step:
                  identifier: undo
                  type: TerraformRollback
                  spec:
                    provisionerIdentifier: <+input>
