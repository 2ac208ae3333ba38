# expect: rollback-id-mismatch release.tftpl:24

resource "harness_platform_pipeline" "from_file" {
  yaml = templatefile("${path.module}/release.tftpl", { stack = "network", undone = "netwrok" })
}

resource "harness_platform_pipeline" "inline" {
  yaml = <<-YAML
    pipeline:
      identifier: inline # 🚀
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
                      type: TerraformApply
                      spec:
                        provisionerIdentifier: ${local.stack}
                        configuration:
                          type: Inline
                          spec:
                            configFiles: {store: {type: Github, spec: {connectorRef: infra, folderPath: network}}}
                rollbackSteps:
                  - step:
                      identifier: undo
                      type: TerraformRollback # expect: rollback-id-mismatch
                      spec:
                        provisionerIdentifier: database
  YAML
}

locals {
  stack = "db"
}
