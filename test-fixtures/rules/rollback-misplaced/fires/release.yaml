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
              - step:
                  identifier: undo
                  type: TerraformRollback # expect: rollback-misplaced "every successful Apply"
                  when: {stageStatus: All}
                  spec:
                    provisionerIdentifier: network
    - stage:
        identifier: provisioning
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
                      provisionerIdentifier: db
                      configuration:
                        type: Inline
                        spec:
                          configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
          execution:
            steps:
              - step:
                  identifier: smoke_test
                  type: ShellScript
            rollbackSteps:
              - step:
                  identifier: undo
                  type: TerraformRollback # expect: rollback-misplaced "during provisioning"
                  spec:
                    provisionerIdentifier: db
    - stage:
        identifier: on_group
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: StageRollback}}
        spec:
          execution:
            steps:
              - stepGroup:
                  identifier: dns
                  rollbackSteps:
                    - step:
                        identifier: undo
                        type: TerraformRollback # expect: rollback-misplaced "does not look"
                        spec:
                          provisionerIdentifier: dns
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
