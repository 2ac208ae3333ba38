pipeline:
  identifier: release
  stages:
    - stage:
        identifier: deploy
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: Ignore}}
        spec:
          execution:
            steps:
              - step:
                  identifier: apply
                  type: TerraformApply # expect: pipeline-ignored-error "error type"
                  failureStrategies:
                    - onFailure: {errors: [Unknown], action: {type: Abort}}
                  spec:
                    provisionerIdentifier: network
                    configuration:
                      type: Inline
                      spec:
                        configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
    - stage:
        identifier: after_retries
        type: Custom
        spec:
          execution:
            steps:
              - stepGroup:
                  identifier: cleanup
                  failureStrategies:
                    - onFailure: {errors: [AllErrors], action: {type: Retry, spec: {retryCount: 2, retryIntervals: [10s], onRetryFailure: {action: {type: MarkAsSuccess}}}}}
                  steps:
                    - step:
                        identifier: remove
                        type: TerraformDestroy # expect: pipeline-ignored-error
                        spec:
                          provisionerIdentifier: db
                          configuration: {type: InheritFromApply}
    - stage:
        identifier: templated
        type: Custom
        spec:
          execution:
            steps:
              - step:
                  identifier: apply
                  template:
                    templateRef: account.lenient
                    versionLabel: v1
