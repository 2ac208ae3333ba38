# git. The schema is in docs/commands.md.

git:
  values: -C -c -b -m -o -F -j -u --branch --depth --origin --message --git-dir --work-tree --filter --reference
  effect: change
  cases:
    - is: "*"
    - is: status|log|show|diff|describe|rev-parse|rev-list|ls-files|ls-tree|cat-file|symbolic-ref|show-ref|grep|version
      effect: read
    - with: --version --get --list
      effect: read
    - is: ls-remote
      effect: query
      attempts: one
    - is: fetch|pull|push
      attempts: one
    - is: clone
      effect: fetch
      attempts: one
      exact: true
      creates: path {2|1:name:stem}/.git
      ensures: folder {2|1:name:stem}, folder {2|1:name:stem}/.git
      fills: path {2|1:name:stem}
      rerun-fix: Clone only if the folder is missing, with `[ -d DIR/.git ] || git clone ...`.
    - is: clone
      matching: \A(/|\.\.?/|file:)
      not-matching: ://(?!/)|@|\uFFFC
      attempts: unstated
    - is: remote add
      creates: remote {-C|}{1}
      rerun-fix: Add it only if `git remote get-url NAME` fails, or set it with `git config remote.NAME.url URL`.
    - is: remote remove|rm
      deletes: remote {-C|}{1}
    - is: remote get-url|show
      effect: read
    - is: tag
      operands: 1 2
      without: -f --force -d --delete -l --list -n -v --contains --points-at
      creates: tag {-C|}{1}
      rerun-fix: Use `git tag -f`, or tag only if `git rev-parse -q --verify refs/tags/NAME` fails.
    - is: tag
      with: -l --list
      effect: read
    - is: branch
      operands: 1 2
      without: -f --force -d -D --delete -m -M --move -l --list -u -r -a --contains --merged --no-merged --points-at --set-upstream-to --unset-upstream
      creates: branch {-C|}{1}
    - is: checkout
      with: -b
      creates: branch {-C|}{-b}
      rerun-fix: Use `git checkout -B`.
    - is: tag
      with: -d --delete
      deletes: tag {-C|}{each}
    - is: branch
      with: -d -D --delete
      deletes: branch {-C|}{each}
    # A value with = belongs to git's own -c.
    - is: switch
      with: -c
      without: -c=*=*
      creates: branch {-C|}{-c}
      rerun-fix: Use `git switch -C`.
    - is: commit|config
      may-say-no: true
