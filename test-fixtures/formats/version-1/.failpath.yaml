version: 1
rules:
  bashism: error
exclude: [vendor]
overrides:
  - paths: [main.tf]
    rules: {unchecked-http: off}
engine: terraform
var-files: []
baseline: baseline.json
commands:
  register: {attempts: one}
