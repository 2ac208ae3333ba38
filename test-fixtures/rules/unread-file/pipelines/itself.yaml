template:
  identifier: itself # expect: unread-file "uses itself"
  versionLabel: v1
  type: StepGroup
  spec:
    steps:
      - stepGroup:
          identifier: again
          template:
            templateRef: itself
            versionLabel: v1
