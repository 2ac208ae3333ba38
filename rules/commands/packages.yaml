# Package managers and configuration management. The schema is in docs/commands.md.

# apt's own retries cover neither a held lock nor a mirror in mid-sync.
apt, apt-get, aptitude:
  values: -o -t -c --option
  effect: change
  may-make: anything
  sh-is-plain: true
  retry-setting: Acquire::Retries
  retry-fix: Add `-o Acquire::Retries=5 -o DPkg::Lock::Timeout=300`, or retry the command in a loop with a limit.
  retry-option: -o Acquire::Retries=5 -o DPkg::Lock::Timeout=300
  cases:
    - is: "*"
    - is: update|install|reinstall|upgrade|dist-upgrade|full-upgrade|build-dep|download|source
      attempts: one
    # No option makes `update` wait for the lock on the lists.
    - is: update
      retry-fix: Add `--error-on=any`, and retry it in a loop with a limit.
      retry-option: ""
    - with: -o=Acquire::Retries=* --option=Acquire::Retries=*
      without: -o=Acquire::Retries=0
      attempts: several
    - is: remove|purge
      undoes: true
    - is: clean|autoclean|autoremove
      stakes: harmless
    - is: list|show|search|policy
      effect: read

apt-cache, dpkg-query, apt-config:
  effect: read

apt-mark, debconf-set-selections, dpkg-reconfigure, yum-config-manager, amazon-linux-extras, add-apt-repository, apt-add-repository, brew, pacman, transactional-update, rpm-ostree:
  effect: change
  may-make: anything
  cases:
    - program: yum-config-manager amazon-linux-extras pacman transactional-update rpm-ostree
      sh-is-bash: true

apt-key:
  effect: change
  needs-input: true

dpkg:
  sh-is-plain: true
  effect: change
  may-make: anything
  cases:
    - with: -l -s -L -S --list --status --print-architecture --get-selections --compare-versions
      effect: read
      prints: steady

dnf, yum, microdnf, tdnf:
  sh-is-bash: true
  values: -x -c -d -e --enablerepo --disablerepo --exclude --setopt
  effect: change
  attempts: several
  may-make: anything
  cases:
    - is: "*"
    - is: remove|erase
      undoes: true
    - is: clean|autoremove
      stakes: harmless
    - is: list|info|search|repolist|provides|check-update|repoquery
      effect: read

rpm:
  sh-is-bash: true
  effect: change
  may-make: anything
  cases:
    - with: -q --query -E --eval -V -K
      effect: read

zypper:
  sh-is-bash: true
  values: -R --root
  effect: change
  may-make: anything
  cases:
    - is: "*"
    - is: lr|repos|se|search|info|if|ps|lu|list-updates
      effect: read
    - is: clean|cc
      stakes: harmless
    - is: ar|addrepo
      creates: repository {last}
      rerun-fix: Add the repository only if `zypper repos ALIAS` fails.
    - is: rm|remove
      undoes: true
    - is: rr|removerepo
      clears: repository {each}

apk:
  sh-is-plain: true
  effect: change
  may-make: anything
  cases:
    - is: "*"
    - is: info|search|list|version
      effect: read

snap:
  effect: change
  may-make: anything
  cases:
    - is: "*"
    - is: list|info|find|version|wait|services
      effect: read

pip, pip2, pip3, pipx:
  effect: change
  attempts: several
  cases:
    - is: "*"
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
