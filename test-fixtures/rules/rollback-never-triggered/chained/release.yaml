pipeline:
  identifier: release
  stages:
    - stage:
        identifier: deploy
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: Abort}}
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
            rollbackSteps:
              - step:
                  identifier: undo
                  type: TerraformRollback
                  spec:
                    provisionerIdentifier: network
    - stage:
        identifier: child
        type: Pipeline
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: PipelineRollback}}
        spec: {pipeline: verify}
