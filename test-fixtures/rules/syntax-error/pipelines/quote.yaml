pipeline:
  identifier: "open # expect: syntax-error
  stages: []
