pipeline:
  identifier: release
  stages:
    - stage:
        identifier: earlier
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: PipelineRollback}}
        spec:
          execution:
            steps:
              - step:
                  identifier: smoke_test
                  type: ShellScript
    - stage:
        identifier: deploy
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: Retry, spec: {retryCount: 2, retryIntervals: [10s], onRetryFailure: {action: {type: MarkAsFailure}}}}}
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
                  identifier: smoke_test
                  type: ShellScript
                  failureStrategies:
                    - onFailure: {errors: [AllErrors], action: {type: Abort}}
            rollbackSteps:
              - step:
                  identifier: undo
                  type: TerraformRollback # expect: rollback-never-triggered "no failure strategy"
                  spec:
                    provisionerIdentifier: network
    - stage:
        identifier: on_success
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
            rollbackSteps:
              - step:
                  identifier: undo
                  type: TerraformRollback # expect: rollback-never-triggered "2023"
                  when: {stageStatus: Success}
                  spec:
                    provisionerIdentifier: db
    - stage:
        identifier: inline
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
                    provisionerIdentifier: dns
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
              - stepGroup:
                  identifier: on_failure
                  when: {stageStatus: Failure}
                  steps:
                    - step:
                        identifier: undo
                        type: TerraformRollback # expect: rollback-never-triggered "leaves `steps`"
                        spec:
                          provisionerIdentifier: dns
