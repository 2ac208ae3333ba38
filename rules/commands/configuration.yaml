# Configuration management. The schema is in docs/commands.md.

ansible, ansible-playbook, ansible-pull:
  effect: change
  may-make: anything
  requires: package ansible
  cases:
    - with: --version --syntax-check --list-hosts --list-tasks --list-tags
      effect: read
    - program: ansible-playbook
      expects: libraries ansible

ansible-galaxy:
  effect: change
  requires: package ansible
  cases:
    - is: "* list"
      effect: read
    - is: list|info|search
      effect: read
    - matching: ^install$
      preparatory: true
      provides: libraries ansible

ansible-inventory, ansible-doc:
  effect: query
  requires: package ansible

salt, salt-call, salt-run, salt-key:
  requires: package salt
  cases:
    - matching: ^(test\.(ping|version)|(grains|pillar)\.(get|items?|ls)|state\.show_\w+|manage\.(up|status))$
      effect: query
    - matching: ^saltutil\.(sync|refresh)_
      preparatory: true
    - program: salt-key
      with: -L -l -f -F --list --list-all --finger --finger-all
      effect: read
    - program: salt-key
      with: -d --delete
      stakes: leak
      undoes: true

puppet:
  requires: package puppet
  cases:
    - is: "*"
    - is: config|module print|list
      effect: read
    - is: facts|lookup
      not-matching: ^upload$
      effect: query
    - is: module install
      preparatory: true
    # With these options, the status 2 says that changes were made.
    - is: agent|apply
      with: -t --test --detailed-exitcodes
      may-say-no: true
    - is: node clean|deactivate|purge
      stakes: leak

facter, ohai:
  effect: read

knife:
  requires: package chef
  cases:
    - is: "* list|show"
      effect: query
    - is: search|status
      effect: query
    - is: "* delete"
      stakes: leak
      undoes: true
