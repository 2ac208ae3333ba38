# Filters and editors of text. The schema is in docs/commands.md.

cat:
  takes-paths: true
  effect: read
  cases:
    - operands: 0
      effect: none
      prints: input
    - operands: 1
      not-matching: ^-$
      prints: file

tee:
  effect: change
  exact: true
  prints: input
  writes: path {each}
  cases:
    - with: -a --append
      writes: ""
      appends: path {each}
      rerun-fix: Append only if the text is missing, by putting `grep -qF TEXT FILE ||` before the pipeline, with a line of the text for TEXT.
    - operands: 0
      effect: read

grep, egrep, fgrep:
  values: -e -f -m -A -B -C --regexp
  effect: read
  needs-input: true
  cases:
    - operands: 2
      without: -v -e -f --regexp --invert-match -L
      searches: path {2}
      detail: "{1}"
    - operands: 1
      with: -e --regexp
      without: -v --invert-match -L
      searches: path {1}
      detail: "{-e|--regexp}"
    - with: -v --invert-match
      needs-input: false

sed:
  values: -e -f --expression --file
  effect: read
  routine: true
  cases:
    - with: -i --in-place
      effect: change
      exact: true
      edits: path {last}
    - matching: ^(-[a-zA-Z]*i\W|--in-place=)
      exact: false
    # Lines are deleted, and they may be those that an earlier run appended.
    - with: -i --in-place
      matching: "[/,|#$\\d] ?d\\s*($|[;}])"
      edits: ""
      writes: path {last}
    # A line is added, or a plain pattern is replaced by itself and more.
    - with: -i --in-place
      matching: ^(\$|\d+|/[^/]+/) ?[ai](\\|\s)|^\$ ?a\w|^s([/|#])\^?((?:(?!\3)[^$*+\\\[])+)\3(?:&|\4)(?!\3).|^s([/|#])[$^]\5(?!\5|#).|^/[^/$]+/ ?s([/|#])\$\6(?!\6).
      edits: ""
      appends: path {last}
      detail: "{all}"
      rerun-fix: Edit only if the text is missing, with `grep -qF TEXT FILE || sed -i ...`.

seq:
  effect: none
  prints: sequence

sort:
  values: -o -k -t --output
  effect: read
  cases:
    - with: -o --output
      effect: change
      exact: true
      writes: path {-o|--output}

awk, gawk, cut, tr, uniq, head, tail, wc, rev, tac, paste, column, fold, nl, comm, xxd, od, strings, hexdump, numfmt, fmt, expand, join, shuf, mawk:
  effect: read
  routine: true
  cases:
    - program: tail
      with: -f -F --follow
      without: --pid
      wait-fix: Put a limit on it, as in `timeout 600 COMMAND`.

base64, envsubst, jq, iconv, less, more:
  effect: read
  cases:
    - without: -e --exit-status
      routine: true
    - program: jq
      requires: package jq
    - program: envsubst
      expects: package gettext
    - program: jq
      parses-answer: true
    - program: jq
      with: -e --exit-status
      may-say-no: true
    - program: less more
      pager-fix: Use `cat`.

yq:
  parses-answer: true
  effect: read
  requires: package yq
  cases:
    - with: -i --inplace --in-place
      effect: change
      exact: true

xmllint, xmlstarlet:
  effect: read
  needs-input: true
  cases:
    - with: -L --inplace --output
      effect: change

dos2unix:
  effect: change
  exact: true
  edits: path {each}
  requires: package dos2unix

patch:
  effect: change
  may-say-no: true
  accepts-empty: true

date, expr, bc:
  effect: none
  prints: progress
  cases:
    - program: expr
      may-say-no: true

"yes":
  effect: none
  prints: "y"

clear, tput, uuidgen, logger, systemd-cat, wall, notify-send, say, figlet, pwgen, stty:
  effect: none

mail, mailx, sendmail:
  effect: change
  stakes: harmless
  exact: true

# `true` is a builtin. This entry is for a call by path, such as /bin/true.
"true":
  effect: none

vi, vim, nano:
  effect: change
  cases:
    - without: -c -s -e -E
      not-matching: ^\+
      dialog-fix: Change the file with a program that needs no person, such as `sed -i`.
