# Pasted from elsewhere.
  pipeline:
    identifier: indented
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
                    type: TerraformApply # expect: rollback-missing
                    spec:
                      provisionerIdentifier: network
                      configuration:
                        type: Inline
                        spec:
                          configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
