template:
  identifier: provision
  versionLabel: v1
  type: Stage
  spec:
    type: Deployment
    failureStrategies:
      - onFailure: {errors: [AllErrors], action: {type: Abort}}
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
        rollbackSteps:
          - step:
              identifier: undo
              type: TerraformRollback
              spec:
                provisionerIdentifier: network
