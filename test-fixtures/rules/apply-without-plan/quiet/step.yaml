template:
  identifier: apply
  versionLabel: v1
  type: Step
  spec:
    type: TerraformApply
    spec: {provisionerIdentifier: network, configuration: {type: InheritFromPlan}}
