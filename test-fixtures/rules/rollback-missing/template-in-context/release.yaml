pipeline:
  identifier: release
  stages:
    - stage:
        identifier: provision
        template:
          templateRef: account.provision_only
          versionLabel: v1
    - stage:
        identifier: verify
        type: Deployment
        failureStrategies:
          - onFailure: {errors: [AllErrors], action: {type: StageRollback}}
        spec:
          execution:
            steps:
              - step:
                  identifier: smoke_test
                  type: ShellScript
            rollbackSteps:
              - step:
                  identifier: undo
                  type: TerraformRollback
                  spec:
                    provisionerIdentifier: network
