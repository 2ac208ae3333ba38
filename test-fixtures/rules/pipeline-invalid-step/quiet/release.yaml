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
                  timeout: 1h 30m
                  spec:
                    provisionerIdentifier: net-<+env.name>
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
              - step:
                  identifier: supplied
                  type: TerraformPlan
                  timeout: <+input>
                  spec:
                    provisionerIdentifier: ${stack}
                    configuration: <+input>
              - step:
                  identifier: refresh
                  type: TerraformCloudRun
                  spec:
                    runType: RefreshState
              - step:
                  identifier: remote
                  type: TerraformApply
                  spec:
                    provisionerIdentifier: dns
                    cloudCliConfiguration:
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: dns}}}
              - step:
                  identifier: iacm
                  type: IACMTerraformPlugin
                  timeout: 5s
                  spec:
                    command: apply
