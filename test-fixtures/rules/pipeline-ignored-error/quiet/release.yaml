pipeline:
  identifier: release
  stages:
    - stage:
        identifier: deploy
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: Ignore}}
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
                      secretManagerRef: vault
                      configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
              - step:
                  identifier: apply
                  type: TerraformApply
                  failureStrategies:
                    - onFailure: {errors: [AllErrors], action: {type: StageRollback}}
                  spec:
                    provisionerIdentifier: network
                    configuration: {type: InheritFromPlan}
              - step:
                  identifier: db
                  type: TerraformApply
                  failureStrategies: <+input>
                  spec:
                    provisionerIdentifier: db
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
              - step:
                  identifier: restore
                  type: TerraformApply
                  failureStrategies:
                    - onFailure: {errors: [AllErrors], action: {type: Ignore}}
                  spec:
                    provisionerIdentifier: db
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
              - step:
                  identifier: undo_db
                  type: TerraformRollback
                  spec:
                    provisionerIdentifier: db
