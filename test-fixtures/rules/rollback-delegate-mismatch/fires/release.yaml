pipeline:
  identifier: release
  delegateSelectors: [eu]
  stages:
    - stage:
        identifier: deploy
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: StageRollback}}
        spec:
          execution:
            steps:
              - stepGroup:
                  identifier: infra
                  delegateSelectors: [terraform, eu]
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
                  type: TerraformRollback # expect: rollback-delegate-mismatch "asks for `terraform`"
                  spec:
                    provisionerIdentifier: network
