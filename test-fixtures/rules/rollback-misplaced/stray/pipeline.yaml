pipeline:
  identifier: on_pipeline
  rollbackSteps:
    - step:
        identifier: undo
        type: TerraformRollback # expect: rollback-misplaced
        spec:
          provisionerIdentifier: network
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
                  type: TerraformApply
                  spec:
                    provisionerIdentifier: network
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
