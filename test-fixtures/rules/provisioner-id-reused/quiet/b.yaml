pipeline:
  identifier: b
  orgIdentifier: default
  projectIdentifier: apart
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
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: ./network/}}}
                        workspace: default
              - step:
                  identifier: edge
                  type: TerraformApply
                  spec:
                    provisionerIdentifier: <+input>
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: edge}}}
