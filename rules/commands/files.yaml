# Files and folders: coreutils, findutils and rsync's local use. The schema is in docs/commands.md.

mkdir:
  values: -m --mode
  effect: change
  exact: true
  creates: path {each}
  ensures: folder {each}
  rerun-fix: Use `mkdir -p`.
  cases:
    - not-matching: (?i)(?<![a-z])(lock|lck|mutex)
      rerun-option: -p
    - with: -p --parents
      routine: true
      creates: ""
      ensures: path {each}, folder {each}

rmdir:
  takes-paths: true
  effect: change
  stakes: harmless
  exact: true
  deletes: path {each}

rm, unlink:
  takes-paths: true
  effect: change
  exact: true
  deletes: path {each}
  rerun-fix: Use `rm -f`.
  cases:
    - program: rm
      without: -i -I --interactive
      rerun-option: -f
    - with: -f --force
      stakes: harmless
      deletes: ""
      clears: path {each}
    - matching: (?i)te?mp|\.(lock|log|pid|bak|zip|tgz|gz)$
      stakes: harmless
    - with: -i --interactive
      without: -f --force
      question-fix: Remove `-i`.
    - with: -r -R --recursive
      without: --one-file-system
      destroys: contents {each}
      leftover-fix: Clear the folder only while nothing is mounted on it, with `mountpoint -q DIR || rm ...`.

shred:
  values: -n -s --iterations --size
  takes-paths: true
  effect: change
  exact: true
  needs: path {each}
  cases:
    - with: -u --remove
      needs: ""
      deletes: path {each}
      rerun-fix: Shred it only if it is still there, with `[ ! -e FILE ] || shred ...`.
    - matching: (?i)te?mp|\.(lock|log|pid|bak|zip|tgz|gz)$
      stakes: harmless

cp:
  values: -t -S --target-directory --suffix
  takes-paths: true
  effect: change
  exact: true
  needs: path {sources}
  copies: path {target}
  detail: "{sources}"
  cases:
    - with: -t --target-directory
      needs: path {each}
      copies: path {-t|--target-directory}/{each:name}
      detail: "{each}"
    - with: -n --no-clobber -b --backup
      copies: ""
      fills: path {target}
    # A copy of /dev/null only empties a file.
    - matching: ^/dev/null$
      routine: true
    - with: -r -R -a --recursive --archive
      without: -t --target-directory -T --no-target-directory --parents
      operands: 2
      not-matching: /\.$
      nests: path {last}
      leftover-fix: Copy what the folder holds, with `cp -r SOURCE/. DESTINATION`.

mv:
  values: -t -S --target-directory --suffix
  takes-paths: true
  effect: change
  exact: true
  deletes: path {sources}
  copies: path {target}
  detail: "{sources}"
  rerun-fix: Move it only if it is still there, with `[ ! -e SOURCE ] || mv ...`.
  cases:
    - with: -t --target-directory
      deletes: path {each}
      copies: path {-t|--target-directory}/{each:name}
      detail: "{each}"
    - without: -t --target-directory -T --no-target-directory -b --backup -n --no-clobber
      operands: 2
      nests: path {last}
      leftover-fix: Copy over the old folder in place of the move, with `cp -a SOURCE/. FOLDER`. If that folder holds nothing to keep, you can also remove it before the move.

install:
  values: -m -o -g -t --mode --owner --group --target-directory
  takes-paths: true
  sets-permissions: true
  effect: change
  exact: true
  needs: path {sources}
  copies: path {target}
  detail: "{sources}"
  cases:
    - with: -t --target-directory
      needs: path {each}
      copies: path {-t|--target-directory}/{each:name}
      detail: "{each}"
    - with: -d --directory
      needs: ""
      copies: ""
      ensures: path {each}

ln:
  values: -t -S
  effect: change
  exact: true
  creates: path {target}
  rerun-fix: Make the link only if it is missing, with `[ -L LINK ] || ln -s TARGET LINK`.
  cases:
    - without: -s --symbolic
      rerun-fix: Make the link only if it is missing, with `[ -e LINK ] || ln TARGET LINK`.
    # Without -T, the last operand may be a link to a folder: -f would write into it, and -fn replace it.
    - with: -T --no-target-directory
      without: -i --interactive
      overwrite-option: -f
    - operands: 1
      creates: path {1:name}
    - with: -f --force -b --backup -t
      creates: ""
      ensures: path {target}
    - with: -f --force
      without: -n --no-dereference -T --no-target-directory -t -h
      operands: 2
      nests: path {last}
      detail: "{1}"
      leftover-fix: Use `ln -sfn`, which replaces a link to a folder. As it is, the new link is made inside that folder.

touch:
  values: -d -r -t
  effect: change
  stakes: harmless
  exact: true
  ensures: path {each}, file {each}

truncate:
  values: -s -r --size
  effect: change
  exact: true
  writes: path {each}
  cases:
    - with: -s=0 --size=0
      routine: true

mkfifo:
  values: -m
  effect: change
  exact: true
  creates: path {each}

chmod:
  takes-paths: true
  sets-permissions: true
  routine: true
  effect: change
  exact: true
  cases:
    - matching: ^([ugoa]*[+=][rwst]*[xX]|[0-7]?[1357][0-7][0-7]$)
      prepares: path {rest}

chown, chgrp, chattr, setfacl, chcon, restorecon:
  takes-paths: true
  sets-permissions: true
  routine: true
  effect: change
  exact: true
  cases:
    - program: chattr
      toggles: true
    - program: chown
      requires: user {1}, user {1:word}
    - program: chgrp
      requires: group {1}

split:
  effect: change

dd:
  effect: change
  transfers: true

mktemp:
  effect: none
  cases:
    - without: -u --dry-run
      prints: new-path

sync:
  effect: none

updatedb, mandb, fc-cache:
  effect: change
  stakes: harmless
  exact: true

find:
  effect: read
  cases:
    - with: -delete
      effect: change
      stakes: harmless
    - with: -exec -execdir
      runs: exec-option
    - with: -execdir
      changes-folder: true

ls:
  takes-paths: true
  effect: read
  cases:
    - operands: 1
      tests: path {1}
    - operands: 1
      not-matching: ^-(?!1$)
      prints: listing

sha1sum, sha224sum, sha256sum, sha384sum, b2sum, sha512sum, shasum, md5sum:
  effect: read
  cases:
    - with: -c --check
      verifies-files: true

stat, du, df, file, cmp, diff, cksum, tree, lsattr, getfacl, namei, locate:
  effect: read

readlink, realpath:
  effect: read
  prints: steady
  cases:
    - operands: 1
      prints: "{1}"

dirname:
  effect: none
  prints: "{1:folder}"

basename:
  effect: none
  prints: steady
  cases:
    - operands: 1
      prints: "{1:name}"
