pipeline:
  identifier: release
  orgIdentifier: default
  projectIdentifier: stages
  stages:
    - stage:
        identifier: deploy
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: StageRollback}}
          - onFailure: {errors: [Timeout], action: {type: MarkAsFailure}}
          - onFailure: {errors: [Verification], action: {type: Abort}}
        spec:
          environment:
            provisioner:
              steps:
                - step:
                    identifier: provision
                    type: TerraformApply
                    spec:
                      provisionerIdentifier: net
                      configuration:
                        type: Inline
                        spec:
                          configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
              rollbackSteps:
                - step:
                    identifier: undo_net
                    type: TerraformRollback
                    spec:
                      provisionerIdentifier: net
          execution:
            steps:
              - step:
                  identifier: apply
                  type: TerraformApply
                  spec:
                    provisionerIdentifier: app
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
              - parallel:
                  - step:
                      identifier: probe
                      type: Http
                  - step:
                      identifier: other
                      type: Http
              - step:
                  identifier: notify
                  type: ShellScript
                  failureStrategies:
                    - onFailure: {errors: [AllErrors], action: {type: Ignore}}
              - step:
                  identifier: alert
                  type: Email
                  when: {stageStatus: Failure}
            rollbackSteps:
              - step:
                  identifier: undo_app
                  type: TerraformRollback
                  spec:
                    provisionerIdentifier: app
    - stage:
        identifier: verify
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: PipelineRollback}}
        spec:
          execution:
            steps:
              - step:
                  identifier: run
                  type: TerraformCloudRun
                  spec:
                    runType: PlanAndApply
                    spec: {provisionerIdentifier: dns, workspace: net}
              - step:
                  identifier: smoke_test
                  type: ShellScript
            rollbackSteps:
              - step:
                  identifier: undo
                  type: TerraformCloudRollback
                  spec:
                    provisionerIdentifier: dns
    - stage:
        identifier: report
        type: Custom
        when: {pipelineStatus: Failure}
        spec:
          execution:
            steps:
              - step:
                  identifier: page
                  type: Email
