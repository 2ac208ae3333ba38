pipeline:
  identifier: b
  orgIdentifier: default
  projectIdentifier: reused
  stages:
    - stage:
        identifier: deploy
        type: Custom
        spec:
          execution:
            steps:
              - step:
                  identifier: apply
                  type: TerraformApply # expect: provisioner-id-reused "another folder"
                  spec:
                    provisionerIdentifier: network
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: edge}}}
              - step:
                  identifier: db
                  type: TerraformApply # expect: provisioner-id-reused "another workspace"
                  spec:
                    provisionerIdentifier: db
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: db}}}
                        workspace: staging
