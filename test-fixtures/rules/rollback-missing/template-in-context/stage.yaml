template:
  identifier: provision_only
  versionLabel: v1
  type: Stage
  spec:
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
