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
                    provisionerIdentifier: remote
                    configuration:
                      type: Inline
                      skipStateStorage: true
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: ./remote/}}}
              - step:
                  identifier: keep
                  type: TerraformApply
                  spec:
                    provisionerIdentifier: kept
                    configuration:
                      type: Inline
                      skipStateStorage: true
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: kept}}}
            rollbackSteps:
              - step:
                  identifier: undo
                  type: TerraformRollback
                  spec:
                    provisionerIdentifier: remote
              - step:
                  identifier: undo_kept
                  type: TerraformRollback
                  spec:
                    provisionerIdentifier: kept
    - stage:
        identifier: flag_on_heir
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
                      secretManagerRef: vault
                      configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
              - step:
                  identifier: apply
                  type: TerraformApply
                  spec:
                    provisionerIdentifier: network
                    configuration: {type: InheritFromPlan, skipStateStorage: true}
            rollbackSteps:
              - step:
                  identifier: undo
                  type: TerraformRollback
                  spec:
                    provisionerIdentifier: network
    - stage:
        identifier: configured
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
                        backendConfig: {type: Inline, spec: {content: bucket = "state"}}
            rollbackSteps:
              - step:
                  identifier: undo
                  type: TerraformRollback
                  spec:
                    provisionerIdentifier: db
