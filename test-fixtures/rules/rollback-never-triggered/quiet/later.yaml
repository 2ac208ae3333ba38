pipeline:
  identifier: later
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
                  when: {stageStatus: Success}
                  spec:
                    provisionerIdentifier: network
    - stage:
        identifier: verify
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: PipelineRollback}}
        spec:
          execution:
            steps:
              - step:
                  identifier: smoke_test
                  type: ShellScript
