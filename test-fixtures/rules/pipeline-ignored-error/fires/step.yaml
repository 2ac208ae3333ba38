template:
  identifier: lenient
  versionLabel: v1
  type: Step
  spec:
    type: TerraformCloudRun # expect: pipeline-ignored-error
    failureStrategies:
      - onFailure: {errors: [AllErrors], action: {type: Ignore}}
    spec: {runType: PlanAndApply, spec: {provisionerIdentifier: dns}}
