pipeline:
  identifier: release
  stages:
    - stage:
        identifier: deploy
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: StageRollback}}
        spec:
          environment:
            provisioner:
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
          execution:
            steps:
              - stepGroup:
                  identifier: changes
                  steps:
                    - step:
                        identifier: apply
                        type: TerraformApply
                        spec:
                          provisionerIdentifier: network
                          configuration: {type: InheritFromPlan}
            rollbackSteps:
              - step:
                  identifier: undo
                  type: TerraformRollback
                  spec:
                    provisionerIdentifier: network
    - stage:
        identifier: supplied
        type: Custom
        spec:
          execution:
            steps:
              - step:
                  identifier: plan
                  type: TerraformPlan
                  spec:
                    provisionerIdentifier: db
                    configuration:
                      command: <+input>
                      secretManagerRef: vault
                      configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
              - step:
                  identifier: apply
                  type: TerraformApply
                  spec:
                    provisionerIdentifier: db
                    configuration: {type: InheritFromPlan}
              - step:
                  identifier: run
                  type: TerraformCloudRun
                  spec:
                    runType: Plan
                    spec: {provisionerIdentifier: dns, workspace: net}
    - stage:
        identifier: opaque
        type: Custom
        spec:
          execution:
            steps:
              - step:
                  identifier: plan
                  template:
                    templateRef: org.plan
                    versionLabel: v1
              - step:
                  identifier: apply
                  type: TerraformApply
                  spec:
                    provisionerIdentifier: queue
                    configuration: {type: InheritFromPlan}
              - step:
                  identifier: run
                  type: TerraformCloudRun
                  spec:
                    runType: Apply
                    spec: {provisionerIdentifier: dns, workspace: net}
