inputSet:
  identifier: nightly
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
