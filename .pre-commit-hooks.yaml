- id: failpath
  name: failpath
  description: Find what goes wrong when a Terraform or OpenTofu provisioner, or a Harness deployment, fails.
  entry: bin/failpath check
  language: script
  # One process sees all the files, so a module is checked once.
  require_serial: true
  # A script or a template stands for the modules that use it.
  files: \.((tf|tofu|tfvars)(\.json)?|ya?ml|sh|bash|tftpl|tpl|tmpl|template)$
