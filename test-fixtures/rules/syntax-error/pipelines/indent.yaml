pipeline:
  identifier: indent
  stages:
    - stage:
        identifier: a
       type: Custom # expect: syntax-error "indentation"
