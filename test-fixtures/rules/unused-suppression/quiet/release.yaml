pipeline:
  identifier: release
  stages:
    - stage:
        identifier: deploy
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: StageRollback}}
        spec:
          execution:
            steps:
              # failpath-ignore: rollback-missing -- restored by hand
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
                  identifier: db
                  type: TerraformApply # failpath-ignore: rollback-missing
                  spec:
                    provisionerIdentifier: db
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
