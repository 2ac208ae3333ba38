pipeline:
  identifier: release
  orgIdentifier: default
  projectIdentifier: rollout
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
                    provisionerIdentifier: stack
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: infra}}}
                        workspace: prod
              - step:
                  identifier: smoke_test
                  type: ShellScript
            rollbackSteps:
              - step:
                  identifier: undo
                  type: TerraformRollback
                  spec:
                    provisionerIdentifier: stack
