# Transfers, remote shells and network settings. The schema is in docs/commands.md.

curl:
  values: -A -b -c -C -d -D -e -E -F -H -K -m -o -Q -r -t -T -u -U -w -x -X -y -Y -z --output --output-dir --header --data --data-raw --data-binary --data-urlencode --json --form --request --user --user-agent --retry --retry-delay --retry-max-time --max-time --connect-timeout --cacert --cert --key --write-out --upload-file --url --proxy --noproxy --proto --resolve --config --cookie --cookie-jar --unix-socket --interface --proxy-user
  credentials: "{-u} {--user} {-U} {--proxy-user}"
  effect: query
  attempts: one
  checks: true
  ignores-http-errors: true
  retry-fix: Write the answer to a file with `-o`, and add `--retry 5`. Into a pipe or `>`, a retry repeats what had arrived.
  http-option: --fail
  cases:
    - with: -O --remote-name
      effect: fetch
      ensures: path {last:name}
    - with: -o --output
      effect: fetch
      writes: path {-o|--output}
    # A retry starts a file afresh, but cannot take back what it has printed.
    - with: -o --output -O --remote-name
      without: -X --request -o=-|/dev/std*|/dev/fd/* --output=-|/dev/std*|/dev/fd/*
      operands: 0 1
      retry-fix: Add `--retry 5`, and `--retry-connrefused` if the server may still be starting.
      retry-option: --retry 5
    - with: -o=-|/dev/null --output=-|/dev/null
      effect: query
      writes: ""
    - with: -d -F -T --data --data-raw --data-binary --data-urlencode --json --form --upload-file -X=POST|PUT|PATCH|DELETE --request=POST|PUT|PATCH|DELETE
      without: -G --get
      effect: change
      sends: true
      retry-fix: If the server takes the same request twice without harm, add `--retry 5`. If not, let the script check whether it has arrived before it tries again.
      retry-option: ""
    - with: --data-ascii --form-string
      retry-option: ""
    - with: -T --upload-file -F --form
      transfers: true
    - with: -X=DELETE --request=DELETE
      stakes: leak
    - matching: (?i)^https?:.*\b(de-?register|unregister|delete|remove|revoke|release|cancel|drain|leave)\b
      with: -d --data --data-raw --json -X=POST|PUT --request=POST|PUT
      stakes: leak
    # With the status or the headers in its output, the script can look for itself.
    - with: -f --fail --fail-with-body -K --config -I --head -i --include -D --dump-header -V --version -h --help
      ignores-http-errors: false
    - matching: "%\\{(http_code|response_code|json)\\}|^(file|s?ftp|telnet|smtps?):|169\\.254\\.169\\.254|metadata\\.google\\.internal"
      ignores-http-errors: false
    - matching: (?i)hooks\.slack\.com|discord(app)?\.com/api/webhooks|webhook\.office\.com|api\.telegram\.org|hc-ping\.com|ntfy\.sh|(slack|teams|discord)_?(web)?hook
      stakes: harmless
    # These addresses do not cross a network.
    - matching: ^(https?://)?(localhost|127\.0\.0\.1|169\.254\.169\.254|metadata\.google\.internal)\b|^file:|^--unix-socket
      attempts: unstated
    - with: --retry -K --config
      without: --retry=0
      attempts: several
    - with: -V --version -h --help
      effect: read
      attempts: unstated

# wget makes 20 attempts unless it is told otherwise.
wget:
  values: -O -o -a -P -t -T -w -U -e -i --output-document --directory-prefix --tries --timeout --header
  effect: fetch
  attempts: several
  checks: true
  ensures: path {-P|--directory-prefix|}{last:name}
  cases:
    - with: -P --directory-prefix
      ensures: path {-P|--directory-prefix}/{last:name}
    - with: -O --output-document
      ensures: ""
      writes: path {-O|--output-document}
    - with: -O=-|/dev/null --output-document=-|/dev/null --spider
      effect: query
      ensures: ""
      writes: ""
    - with: -t=1 --tries=1
      attempts: one
      retry-fix: Raise `--tries`, or remove it to get the default of 20.

ssh:
  values: -B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w
  own-operands: 1
  runs: remote
  effect: query
  attempts: one
  retry-fix: Add `-o ConnectionAttempts=10`, or retry the command in a loop with a limit.
  retry-option: -o ConnectionAttempts=10
  cases:
    - with: -o=ConnectionAttempts*
      without: -o=ConnectionAttempts?1
      attempts: several
    - with: -V -G -O
      runs: ""
      effect: read
      attempts: unstated

scp, sftp:
  values: -c -F -i -J -l -o -P -S -b
  effect: change
  attempts: one
  transfers: true
  needs: path {sources}
  fills: path {target}
  retry-fix: Add `-o ConnectionAttempts=10`, or retry the command in a loop with a limit.
  retry-option: -o ConnectionAttempts=10
  cases:
    - with: -o=ConnectionAttempts*
      without: -o=ConnectionAttempts?1
      attempts: several
    - program: scp
      not-matching: "[:\\uFFFC]"
      attempts: unstated

rsync:
  values: -e -f --rsh --exclude --include --filter --rsync-path --chmod --chown
  effect: change
  transfers: true
  cases:
    - matching: ^[^-/\s][^/\s]*:|^rsync://
      attempts: one

ssh-keyscan:
  effect: query

ssh-copy-id:
  effect: change
  attempts: one

nc, ncat, netcat, ping, ping6, telnet, ss, netstat, ifconfig, traceroute, wait-for-it, wait-for-it.sh:
  effect: read

dig, nslookup, host:
  effect: query

ip:
  effect: read
  cases:
    - is: "* add|del|delete|set|replace|flush|change|append"
      effect: change
      exact: true
    - is: r|ro|route|a|add|addr|address|link|netns add
      creates: entry {all}
      rerun-fix: Use `replace` in place of `add`, or add it only if it is missing.
    - is: link|netns add
      rerun-fix: Add it only if it is missing.
    - is: route|addr|address|link|netns del|delete|flush
      undoes: true
      clears: entry *

nmcli:
  effect: read
  cases:
    - is: "* add|modify|mod|delete|del|up|down|reload|set|reapply"
      effect: change
      exact: true
    - is: "* delete|del|down"
      undoes: true

ifup, ifdown, dhclient, nsupdate:
  effect: change

tailscale:
  effect: change
  cases:
    - is: status|ip|ping|version|netcheck
      effect: read
    - is: logout
      stakes: leak
