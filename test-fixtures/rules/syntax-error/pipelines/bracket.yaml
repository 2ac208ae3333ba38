pipeline:
  identifier: bracket
  stages: [ # expect: syntax-error "never closed"
