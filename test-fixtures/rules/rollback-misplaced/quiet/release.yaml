pipeline:
  identifier: release
  stages:
    - stage:
        identifier: deploy
        type: Custom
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
              - step:
                  identifier: undo
                  type: TerraformRollback
                  when: {stageStatus: All, condition: <+pipeline.variables.undo>}
                  spec:
                    provisionerIdentifier: network
    - stage:
        identifier: drill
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
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
              - step:
                  identifier: undo
                  type: TerraformRollback
                  spec:
                    provisionerIdentifier: db
              - step:
                  identifier: remove
                  type: TerraformDestroy
                  spec:
                    provisionerIdentifier: db
                    configuration: {type: InheritFromApply}
    - stage:
        identifier: provisioner_list
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: StageRollback}}
        spec:
          environment:
            provisioner:
              steps:
                - step:
                    identifier: smoke_test
                    type: ShellScript
              rollbackSteps:
                - step:
                    identifier: undo
                    type: TerraformRollback
                    spec:
                      provisionerIdentifier: dns
          execution:
            steps:
              - step:
                  identifier: apply
                  type: TerraformApply
                  spec:
                    provisionerIdentifier: dns
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
    - stage:
        identifier: both_lists
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: StageRollback}}
        spec:
          environment:
            provisioner:
              steps:
                - step:
                    identifier: apply
                    type: TerraformApply
                    spec:
                      provisionerIdentifier: queue
                      configuration:
                        type: Inline
                        spec:
                          configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
              rollbackSteps:
                - step:
                    identifier: undo_early
                    type: TerraformRollback
                    spec:
                      provisionerIdentifier: queue
          execution:
            steps:
              - step:
                  identifier: smoke_test
                  type: ShellScript
            rollbackSteps:
              - step:
                  identifier: undo
                  type: TerraformRollback
                  spec:
                    provisionerIdentifier: queue
