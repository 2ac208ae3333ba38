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
                  template:
                    templateRef: account.undo_stack
                    versionLabel: v1
                    templateInputs:
                      type: TerraformRollback # expect: rollback-id-mismatch
                      spec: {provisionerIdentifier: netwrok}
