# The package managers and build tools of programming languages. Their interpreters are in wrappers.yaml.
# The schema is in docs/commands.md.

pip, pip2, pip3, pipx:
  effect: change
  attempts: several
  requires: package pip
  cases:
    - is: "*"
    - is: install
      provides: package {each:words}
    - is: list|show|freeze|check
      effect: read
    - with: -V --version
      effect: read

npm, yarn, pnpm:
  cases:
    - is: "*"
    - is: install|i|ci|add|update
      effect: change
      attempts: several
    - is: ls|list|view|root|bin
      effect: read
    - with: -v --version
      effect: read
