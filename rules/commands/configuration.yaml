# Configuration management. The schema is in docs/commands.md.

ansible, ansible-playbook, ansible-pull:
  effect: change
  may-make: anything
  cases:
    - with: --version --syntax-check --list-hosts
      effect: read

ansible-galaxy:
  effect: change
  cases:
    - is: "* list"
      effect: read
