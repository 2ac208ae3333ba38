# git. The schema is in docs/commands.md.

git:
  values: -C -c -b -m -o -F -j -u --branch --depth --origin --message --git-dir --work-tree --filter --reference
  effect: change
  expects: package git
  cases:
    - is: "*"
    - is: status|log|show|diff|describe|rev-parse|rev-list|ls-files|ls-tree|cat-file|symbolic-ref|show-ref|grep|version|merge-base|for-each-ref|name-rev|blame|shortlog|diff-index|diff-tree|check-ignore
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
      requires: url {1}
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
      rerun-fix: Add it only if it is missing, with `git remote get-url NAME >/dev/null 2>&1 || git remote add NAME URL`.
    - is: remote remove|rm
      deletes: remote {-C|}{1}
    - is: remote get-url|show
      effect: read
    - is: tag
      operands: 1 2
      without: -f --force -d --delete -l --list -n -v --contains --points-at
      creates: tag {-C|}{1}
      rerun-fix: Tag only if the tag is missing, with `git rev-parse -q --verify refs/tags/NAME || git tag ...`.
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
      rerun-fix: Make the branch only if it is missing, with `git checkout NAME -- 2>/dev/null || git checkout -b NAME`.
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
      rerun-fix: Make the branch only if it is missing, with `git switch NAME 2>/dev/null || git switch -c NAME`.
    # With nothing new to commit, it exits 1.
    - is: commit
      without: --allow-empty --amend --dry-run
      creates: commit {-C|}{-m|--message|-F|}
      rerun-fix: Commit only if something has changed, with `git diff --quiet HEAD || git commit ...`.
    - is: commit|config
      may-say-no: true
    - is: config|init
      without: --get --list -l
      routine: true
    - is: gc|prune
      stakes: harmless
    - is: add
      accepts-empty: true
      preparatory: true
    - is: branch|remote|tag
      operands: 0
      without: -m -u -d -D --unset-upstream --set-upstream-to
      effect: read
    - is: log|diff|show
      without: --no-pager -P --quiet --exit-code -1 -n --max-count -s
      pager-fix: Write `git --no-pager` in place of the program.
      pager-unless: PAGER GIT_PAGER
