# Users and groups. The schema is in docs/commands.md.

useradd, adduser:
  needs-root: true
  credentials: "{-p}"
  values: -b -c -d -e -f -g -G -k -K -p -P -R -s -u --*
  flags: --system --create-home --no-create-home --user-group --no-user-group --disabled-password --disabled-login --quiet --group --force-badname --non-unique --no-log-init --badname --allow-bad-names --add-extra-groups
  effect: change
  exact: true
  rerun-fix: Add the user only if it is missing, with `id -u NAME >/dev/null 2>&1 || ...`.
  requires: group {-g|--gid|--ingroup}, group {-G|--groups}, package {-G:words}
  cases:
    - operands: 1
      creates: user {1}
      ensures: group {1}
      fills: path /home/{1}, path {-d|--home|--home-dir}
    - program: adduser
      with: --system
      creates: ""
      ensures: user {1}, group {1}

userdel, deluser:
  effect: change
  exact: true
  cases:
    - operands: 1
      deletes: user {1}
    - program: deluser
      with: --group
      deletes: group {1}
    - program: deluser
      with: --system
      deletes: ""
      clears: user {1}

groupadd, addgroup:
  values: -g -K -p --gid
  needs-root: true
  effect: change
  exact: true
  rerun-fix: Use `groupadd -f`.
  cases:
    # With -g, -f would also pick another number in place of one that is taken.
    - program: groupadd
      without: -g --gid
      rerun-option: -f
    - operands: 1
      creates: group {1}
    - with: -f --force
      creates: ""
      ensures: group {1}
    - with: -g --gid
      rerun-fix: Add the group only if it is missing, with `getent group NAME >/dev/null || ...`.
    - program: addgroup
      rerun-fix: Add the group only if it is missing, with `getent group NAME >/dev/null || ...`.
    - program: addgroup
      with: --system
      creates: ""
      ensures: group {1}

groupdel:
  effect: change
  exact: true
  deletes: group {1}

# A group such as docker comes with the package of its name.
usermod:
  values: -c -d -e -f -g -G -l -p -s -u --comment --home --gid --groups --login --password --shell --uid
  needs-root: true
  effect: change
  exact: true
  requires: user {last}, group {-g|--gid}, group {-G|--groups}, package {-G:words|--groups:words}

groupmod, gpasswd, passwd, chpasswd, chage, chsh, loginctl:
  effect: change
  exact: true
  cases:
    - program: passwd chage chsh
      requires: user {last}
    - program: gpasswd groupmod
      requires: group {last}, package {last:word}
    # The user's name is in its input, and may be that of an older one.
    - program: chpasswd
      expects: work useradd, work adduser
    - program: passwd chage
      matching: ^(-S|--status|--list)$
      effect: read
    - program: loginctl
      is: list-*|show-*|*-status
      effect: read
    - program: passwd
      without: -d -l -u -e -S -x -n -w -i --delete --lock --unlock --expire --status --stdin
      question-fix: Pipe `USER:PASSWORD` into `chpasswd`.

id:
  effect: read
  prints: steady
  cases:
    - operands: 1
      tests: user {1}

getent:
  effect: read
  cases:
    - is: passwd
      tests: user {1}
    - is: group
      tests: group {1}
