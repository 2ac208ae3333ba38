# The package managers of operating systems. The schema is in docs/commands.md.

# apt makes three attempts at a download by itself, so `Acquire::Retries` adds little. What fails it is a held lock.
apt, apt-get, aptitude:
  values: -o -t -c --option
  effect: change
  may-make: anything
  sh-is-plain: true
  cases:
    - is: "*"
    - is: install|reinstall|upgrade|dist-upgrade|full-upgrade|build-dep
      attempts: one
      requires: source packages
      retry-setting: DPkg::Lock::Timeout
      retry-fix: Add `-o DPkg::Lock::Timeout=300`, so that it waits while cloud-init or unattended-upgrades holds the lock.
      retry-option: -o DPkg::Lock::Timeout=300
    # apt waits two minutes for the lock by itself, so only a loop adds anything.
    - program: apt
      retry-fix: ""
      retry-option: ""
    - is: install
      without: --only-upgrade
      provides: package {each:words}
    - with: -o=[Dd][Pp]kg::Lock::Timeout=* --option=[Dd][Pp]kg::Lock::Timeout=*
      without: -o=[Dd][Pp]kg::Lock::Timeout=0
      attempts: several
    # No option makes `update` wait for the lock on the lists.
    - is: update
      attempts: one
      preparatory: true
      provides: source packages
      retry-fix: Add `--error-on=any`, without which it exits 0 on a dead mirror, and retry it with RETRY-LOOP. No option makes it wait for its lock.
    - is: update
      with: --error-on=any -eany
      retry-fix: Retry it with RETRY-LOOP. No option makes it wait for its lock.
    - is: remove|purge
      undoes: true
    - is: clean|autoclean|autoremove
      stakes: harmless
    - is: list|show|search|policy
      effect: read
    - is: install|reinstall|upgrade|dist-upgrade|full-upgrade|build-dep|update|remove|purge
      without: -s --simulate --dry-run
      needs-root: true
    # cloud-init rewrites the sources and holds the locks.
    - is: install|reinstall|upgrade|dist-upgrade|full-upgrade|build-dep|update
      requires: boot first
      ready-fix: Start the step with `timeout 600 cloud-init status --wait || [ $? -eq 2 ] || exit 1`. The status 2 says that the boot has ended with warnings.
    - is: install|reinstall|upgrade|dist-upgrade|full-upgrade|build-dep|remove|purge|autoremove
      without: -y --yes --assume-yes --assume-no --force-yes -qq --quiet=2 -s --simulate --dry-run -o=*[Aa]ssume-[Yy]es*
      not-matching: ^-q=?2$
      question-unless: Assume-Yes
      question-fix: Add `-y`.
      prompt-option: -y
    # Any package may ask through debconf. An upgrade asks about changed files and services to restart, as these packages do.
    - is: install|reinstall|upgrade|dist-upgrade|full-upgrade
      dialog-unless: DEBIAN_FRONTEND debconf/frontend
    - is: upgrade|dist-upgrade|full-upgrade
      without: -s --simulate --dry-run
      dialog-fix: Put `DEBIAN_FRONTEND=noninteractive` right before the program, after any `sudo`, and add `-o Dpkg::Options::=--force-confold`.
    - is: install
      matching: ^(postfix|mailutils|iptables-persistent|krb5-user|slapd|wireshark|tshark|phpmyadmin|keyboard-configuration)$
      without: -s --simulate --dry-run
      dialog-unless: DEBIAN_FRONTEND debconf/frontend postfix/ iptables-persistent/ krb5-config/ slapd/ wireshark-common/ phpmyadmin/ keyboard-configuration/
      dialog-fix: Put `DEBIAN_FRONTEND=noninteractive` right before the program, after any `sudo`.

apt-cache, dpkg-query, apt-config, repoquery, needs-restarting:
  effect: read

apt-mark, debconf-set-selections, dpkg-reconfigure, yum-config-manager, amazon-linux-extras, add-apt-repository, apt-add-repository, brew, pacman, transactional-update, rpm-ostree:
  effect: change
  may-make: anything
  cases:
    - program: yum-config-manager amazon-linux-extras pacman transactional-update rpm-ostree
      sh-is-bash: true
    - program: apt-mark
      routine: true
    - program: debconf-set-selections
      operands: 0
      writes: path /var/cache/debconf/config.dat
    - program: dpkg-reconfigure
      without: -f --frontend
      not-matching: noninteractive
      dialog-unless: DEBIAN_FRONTEND debconf/frontend
      dialog-fix: Put `DEBIAN_FRONTEND=noninteractive` right before the program, after any `sudo`.
    - program: yum-config-manager add-apt-repository apt-add-repository amazon-linux-extras
      preparatory: true
      provides: source packages
    - program: brew amazon-linux-extras
      is: install
      preparatory: false
      provides: package {each:words}
    - program: apt-mark
      is: show*
      effect: read
    - program: debconf-set-selections
      preparatory: true
      accepts-empty: true
    - program: add-apt-repository apt-add-repository
      expects: package properties
    - program: yum-config-manager
      expects: package yum
    - program: brew amazon-linux-extras rpm-ostree
      is: list|info|search|status
      effect: read
    - program: brew
      is: shellenv|config|deps|uses|leaves|outdated|desc|ls|commands|tap-info
      effect: read
    - program: brew
      is: tap
      operands: 0
      effect: read
    - program: brew
      with: --cache --prefix --repository --repo --cellar --caskroom --env
      effect: read
      routine: true
      prints: steady
    - program: brew
      is: cleanup
      stakes: harmless
    - program: pacman
      with: -S --sync
      provides: package {each:words}
    - program: pacman
      with: -Q --query
      effect: read
    # Without a terminal, it does not ask.
    - program: add-apt-repository apt-add-repository
      without: -y --yes
      matching: "^ppa:"
      dialog-fix: Add `-y`.
      prompt-option: -y
    - program: pacman
      with: -S -R -U --sync --remove --upgrade
      without: --noconfirm -Sy -Syy -s -i -l
      question-fix: Add `--noconfirm`.
      prompt-option: --noconfirm

apt-key:
  effect: change
  preparatory: true
  provides: source packages
  needs-input: true
  cases:
    - is: list|finger|fingerprint|export|exportall
      effect: read
      needs-input: false

dpkg:
  sh-is-plain: true
  effect: change
  may-make: anything
  cases:
    - with: -i --install
      provides: package {each:words}
    - with: -l -s -L -S --list --status --print-architecture --get-selections --compare-versions --listfiles --search --audit -I --info --print-foreign-architectures
      effect: read
      prints: steady
    - with: --configure --add-architecture
      preparatory: true
    - with: -r -P --remove --purge
      undoes: true

dnf, yum, microdnf, tdnf:
  sh-is-bash: true
  values: -x -c -d -e --enablerepo --disablerepo --exclude --setopt
  effect: change
  attempts: several
  may-make: anything
  cases:
    - is: "*"
    - is: install|localinstall|groupinstall
      provides: package {each:words}
    # A package such as epel-release only adds a repository.
    - is: install|localinstall|groupinstall|update|upgrade
      requires: source packages, package release, package repo
    - is: config-manager|makecache|module|copr
      preparatory: true
      provides: source packages
    - is: remove|erase
      undoes: true
    - is: clean|autoremove
      stakes: harmless
    - is: list|info|search|repolist|provides|check-update|repoquery|repoinfo|grouplist|updateinfo|needs-restarting
      effect: read
    - is: module|group|history|versionlock list|info
      effect: read
    - is: install|localinstall|groupinstall|reinstall|update|upgrade|downgrade|remove|erase|autoremove
      needs-root: true
    - is: install|localinstall|groupinstall|reinstall|update|upgrade|downgrade|remove|erase|autoremove
      without: -y --assumeyes --assumeno --setopt=assumeyes*
      question-unless: assumeyes
      question-fix: Add `-y`.
      prompt-option: -y

rpm:
  sh-is-bash: true
  effect: change
  may-make: anything
  cases:
    - with: -i -U --install --upgrade
      without: -q --query
      provides: package {each:words}
    - with: --import
      preparatory: true
      provides: source packages
    - with: -q --query -E --eval -V -K
      effect: read
    - with: -e --erase
      undoes: true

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
    - is: in|install
      requires: source packages
      provides: package {each:words}
    - is: ar|addrepo|ref|refresh
      preparatory: true
      provides: source packages
    - is: ar|addrepo
      creates: repository {last}
      rerun-fix: Add it only if it is missing, with `zypper repos ALIAS >/dev/null 2>&1 || zypper addrepo ...`.
    - is: rm|remove
      undoes: true
    - is: rr|removerepo
      clears: repository {each}
    - is: in|install|up|update|dup|dist-upgrade|patch|rm|remove
      without: -n --non-interactive -y --no-confirm
      question-fix: Add `-y`.
      prompt-option: -y

apk:
  sh-is-plain: true
  effect: change
  may-make: anything
  cases:
    - is: "*"
    - is: update
      preparatory: true
      provides: source packages
    - is: add
      requires: source packages
      provides: package {each:words}
    - is: info|search|list|version
      effect: read
    - is: del
      undoes: true
    - is: cache clean
      stakes: harmless

snap:
  effect: change
  may-make: anything
  expects: package snap
  cases:
    - is: "*"
    - is: install
      provides: package {each:words}
    - is: list|info|find|version|wait|services
      effect: read
    - is: get|changes|connections|logs
      effect: read
    - is: remove
      undoes: true

nix, nix-env, nix-channel, nix-build, nix-store, nix-collect-garbage:
  requires: package nix
  cases:
    - program: nix
      is: eval|path-info|search|show-config|why-depends
      effect: query
    - program: nix-env nix-store nix-channel
      with: -q --query --list --list-generations
      effect: read
    - program: nix-env
      with: -i --install
      provides: package {each:words}
    - program: nix-channel
      preparatory: true
    - program: nix-collect-garbage
      stakes: harmless
    - program: nix-store
      with: --gc --optimise
      stakes: harmless
    - program: nix
      is: store gc|optimise
      stakes: harmless
