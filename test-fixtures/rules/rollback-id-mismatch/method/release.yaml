pipeline:
  identifier: release
  stages:
    - stage:
        identifier: deploy
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: StageRollback}}
        variables: [{name: stack, type: String, value: NETWORK}]
        spec:
          execution:
            steps:
              - step:
                  identifier: apply
                  type: TerraformApply
                  spec:
                    provisionerIdentifier: <+stage.variables.stack>.toLowerCase()
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
            rollbackSteps:
              - step:
                  identifier: undo
                  type: TerraformRollback
                  spec:
                    provisionerIdentifier: network
