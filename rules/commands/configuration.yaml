# Configuration management. The schema is in docs/commands.md.

ansible, ansible-playbook, ansible-pull:
  values: -i -u -e -l -m -a --inventory --user --extra-vars --limit --private-key --key-file
  effect: change
  may-make: anything
  requires: package ansible
  cases:
    - with: --version --syntax-check --list-hosts --list-tasks --list-tags
      effect: read
    - program: ansible-playbook
      expects: libraries ansible
      input-file: "{1}"
    # An inventory that ends in a comma is a list of addresses. An inventory file may hold settings of its own.
    - with: -i=*, --inventory=*,
      not-matching: (?i)StrictHostKeyChecking|host_key_checking|KnownHostsFile
      expects: sshd {-i|--inventory}
      host-key-fix: Add `--ssh-common-args='-o StrictHostKeyChecking=accept-new'`, which trusts a machine that is new, and still refuses one whose key has changed.
      host-key-unless: ANSIBLE_HOST_KEY_CHECKING ANSIBLE_SSH_HOST_KEY_CHECKING ANSIBLE_SSH_ARGS ANSIBLE_SSH_COMMON_ARGS ANSIBLE_SSH_EXTRA_ARGS ANSIBLE_CONFIG StrictHostKeyChecking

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

ansible-vault:
  values: --output --vault-id --vault-password-file --new-vault-password-file
  effect: change
  requires: package ansible
  cases:
    - is: "*"
    - is: view|encrypt_string
      effect: read
