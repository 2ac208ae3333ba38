# Archives and compressors. The schema is in docs/commands.md.

tar, bsdtar:
  values: -f -C --file --directory
  effect: change
  needs-input: true
  expects: package tar
  cases:
    - with: -k --keep-old-files
      creates: path contents of {-f:name|--file:name}
      rerun-fix: Replace the option that keeps old files with `--skip-old-files`, which does not count a file that exists as an error.
    - with: -t --list
      effect: read
    - matching: ^(-?[zjJavp]*x[zjJavpfC]*|--extract)$
      provides: contents {-C|--directory|}, package {-f:words|--file:words|each:words}
    - matching: ^(-?[zjJavp]*c[zjJavpf]*|--create)$
      transfers: true
      provides: path {-f|--file}
    - is: cf|c[zjJv]f|c[zjJv][zjJv]f|[zjJ]cf|[zjJ]cvf
      provides: path {1}

unzip:
  values: -d -P -x
  credentials: "{-P}"
  effect: change
  needs: path {1}
  needs-input: true
  creates: path contents of {1:name}
  rerun-fix: Use `unzip -o`; without it, unzip stops to ask about each file that exists.
  overwrite-option: -o
  requires: package unzip
  provides: contents {-d|}, package {1:words}
  cases:
    - with: -d
      exact: true
      creates: path {-d}/contents of {1:name}
      fills: path {-d}
    - with: -o -n -u -f -B
      creates: ""
    - with: -l -t -p -c -Z -v
      effect: read
      creates: ""

zip, 7z, cpio:
  values: -P -p
  credentials: "{-P} {-p}"
  effect: change
  cases:
    - program: zip
      transfers: true
    - program: zip
      requires: package zip
      provides: path {1}
    - program: 7z
      requires: package p7zip, package zip

gunzip, bunzip2, unxz:
  effect: change
  exact: true
  needs-input: true
  deletes: path {each}
  creates: path {each:stem}
  rerun-fix: Keep the archive and overwrite the result, with `-k -f`.
  cases:
    - with: -k --keep
      deletes: ""
    - with: -f --force
      creates: ""
      ensures: path {each:stem}
    - with: -c --stdout --to-stdout --list -t --test -l
      effect: read
      deletes: ""
      creates: ""
      ensures: ""

gzip, bzip2, xz, zstd:
  effect: change
  transfers: true
  rerun-fix: Keep the original and overwrite the result, with `-k -f`.
  cases:
    - program: gzip bzip2 xz
      without: -k --keep -c --stdout --to-stdout --list -t --test -l -r
      deletes: path {each}
    - program: gzip
      with: -k --keep
      without: -f --force -d --decompress -c --stdout --to-stdout --list
      creates: path {each}.gz
    - program: bzip2
      with: -k --keep
      without: -f --force -d --decompress -c --stdout -t --test
      creates: path {each}.bz2
    - program: xz
      with: -k --keep
      without: -f --force -d --decompress -c --stdout --to-stdout -l --list -t --test
      creates: path {each}.xz
    - program: zstd
      operands: 1
      without: -f --force -d --decompress -c --stdout -l --list -t --test -o -r
      creates: path {1}.zst
    - with: -d --decompress
      without: -f --force -c --stdout --to-stdout -l --list -t --test -o -r
      creates: path {each:stem}
    - with: -d --decompress
      needs-input: true
      transfers: false
    - with: -k --keep
      without: -f --force
      may-say-no: true
    - program: zstd
      without: -f --force
      may-say-no: true
    - with: -c --stdout --to-stdout --list -t --test -l
      effect: read
    - operands: 0
      effect: read

zcat, xzcat, bzcat:
  effect: read
  needs-input: true
