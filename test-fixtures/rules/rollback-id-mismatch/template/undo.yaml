template:
  identifier: undo_stack
  versionLabel: v1
  type: Step
  spec:
    type: TerraformRollback
    spec: {provisionerIdentifier: <+input>}
