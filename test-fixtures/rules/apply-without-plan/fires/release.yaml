pipeline:
  identifier: release
  stages:
    - stage:
        identifier: review
        type: Custom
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
                  identifier: remove
                  type: TerraformDestroy # expect: apply-without-plan "command: Destroy"
                  spec:
                    provisionerIdentifier: network
                    configuration: {type: InheritFromPlan}
    - stage:
        identifier: deploy
        type: Custom
        spec:
          execution:
            steps:
              - step:
                  identifier: apply
                  type: TerraformApply # expect: apply-without-plan
                  spec:
                    provisionerIdentifier: network
                    configuration: {type: InheritFromPlan}
    - stage:
        identifier: parallel
        type: Custom
        spec:
          execution:
            steps:
              - parallel:
                  - step:
                      identifier: plan
                      type: TerraformPlan
                      spec:
                        provisionerIdentifier: db
                        configuration:
                          command: Apply
                          secretManagerRef: vault
                          configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
                  - step:
                      identifier: apply
                      type: TerraformApply # expect: apply-without-plan
                      spec:
                        provisionerIdentifier: db
                        configuration: {type: InheritFromPlan}
    - stage:
        identifier: cloud
        type: Custom
        spec:
          execution:
            steps:
              - step:
                  identifier: look
                  type: TerraformCloudRun
                  spec:
                    runType: PlanOnly
                    spec: {provisionerIdentifier: network, workspace: net}
              - step:
                  identifier: run
                  type: TerraformCloudRun # expect: apply-without-plan "runType: Plan"
                  spec:
                    runType: Apply
                    spec: {provisionerIdentifier: network, workspace: net}
