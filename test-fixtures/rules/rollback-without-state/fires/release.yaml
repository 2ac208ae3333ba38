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
                  spec:
                    provisionerIdentifier: network
                    configuration:
                      command: Apply
                      skipStateStorage: true
                      secretManagerRef: vault
                      configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
              - step:
                  identifier: apply
                  type: TerraformApply
                  spec:
                    provisionerIdentifier: network
                    configuration: {type: InheritFromPlan}
            rollbackSteps:
              - step:
                  identifier: undo
                  type: TerraformRollback # expect: rollback-without-state "`network` declares no backend"
                  spec:
                    provisionerIdentifier: network
    - stage:
        identifier: unread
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
                    provisionerIdentifier: db
                    configuration:
                      type: Inline
                      skipStateStorage: true
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: elsewhere}}}
            rollbackSteps:
              - step:
                  identifier: undo
                  type: TerraformRollback # expect: rollback-without-state "were not read"
                  spec:
                    provisionerIdentifier: db
