# Transfers, remote shells and network settings. The schema is in docs/commands.md.

curl:
  values: -A -b -c -C -d -D -e -E -F -H -K -m -o -Q -r -t -T -u -U -w -x -X -y -Y -z --output --output-dir --header --data --data-raw --data-binary --data-urlencode --json --form --request --user --user-agent --retry --retry-delay --retry-max-time --max-time --connect-timeout --cacert --cert --key --write-out --upload-file --url --proxy --noproxy --proto --resolve --config --cookie --cookie-jar --unix-socket --interface --proxy-user
  credentials: "{-u} {--user} {-U} {--proxy-user}"
  effect: query
  attempts: one
  checks: true
  ignores-http-errors: true
  requires: url {each}, url {--url}
  expects: package curl
  retry-fix: Add `--retry 5 --retry-all-errors`. If the answer goes into a pipe or `>`, where a retry repeats what had arrived, write it to a file with `-o`.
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
      retry-fix: Add `--retry 5 --retry-all-errors`. The second option covers a refused or cut connection, and needs curl 7.71.
      retry-option: --retry 5
    - with: -o=-|/dev/null --output=-|/dev/null
      effect: query
      writes: ""
    - with: -d -F -T --data --data-raw --data-binary --data-urlencode --json --form --upload-file -X=POST|PUT|PATCH|DELETE --request=POST|PUT|PATCH|DELETE
      without: -G --get
      effect: change
      sends: true
      retry-fix: If the server takes the same request twice without harm, add `--retry 5`, which sends it again after a 504 too. If not, let the script check whether it has arrived before it tries again.
      retry-option: ""
    - with: --data-ascii --form-string
      retry-option: ""
    - with: -T --upload-file -F --form
      transfers: true
    - with: -X=DELETE --request=DELETE
      stakes: leak
      undoes: true
      rerun-fix: Read the status with `code=$(curl -sS -o /dev/null -w '%{http_code}' -X DELETE URL) || exit 1`, and accept a 404 with `case $code in 2??|404) ;; *) exit 1 ;; esac`.
    - with: -X=DELETE --request=DELETE
      matching: ^(-[sSLkv]*f[sSLkvX]*|--fail|--fail-with-body)$
      deletes: resource {--url|last}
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
    - matching: ^(https?://)?(localhost|127\.0\.0\.1)\b
      requires: work systemctl, work service, work docker, work docker-compose, work podman
    # An installer provides what its address names: k3s for https://get.k3s.io.
    - matching: ^https?://((get|sh|install)\.|.*/get[-_][^/]*$|.*/install[^/]*$)
      provides: package {each:words}
    - matching: ^https://aka\.ms/InstallAzureCLI
      provides: package azure
    - matching: ^https://(deb|rpm)\.nodesource\.com/|^https://packagecloud\.io/install/
      provides: source packages
    - with: --retry -K --config
      without: --retry=0
      attempts: several
    - with: -V --version -h --help
      effect: read
      attempts: unstated

# wget makes 20 attempts after a timeout, but only one after a 503 or a refused connection.
wget:
  values: -O -o -a -P -t -T -w -U -e -i --output-document --directory-prefix --tries --timeout --header
  effect: fetch
  attempts: one
  requires: url {each}
  expects: package wget
  retry-fix: Add `--retry-connrefused --retry-on-http-error=429,500,502,503,504`.
  checks: true
  ensures: path {-P|--directory-prefix|}{last:name}
  cases:
    - with: -P --directory-prefix
      ensures: path {-P|--directory-prefix}/{last:name}
    - with: -O --output-document
      ensures: ""
      writes: path {-O|--output-document}
      leaves-empty: true
    # A second download is saved as NAME.1. That matters if the name stays the same while the address leads to another version.
    - without: -O --output-document -N --timestamping -c --continue -nc --no-clobber --backups -r -m -p --recursive --mirror -i --spider --delete-after --content-disposition
      operands: 1
      matching: ^(https?|ftp)://[^/]*+(?=[^?]*?(\b(main|master|HEAD|latest|stable|current)\b|\uFFFC))[^?]*/[^/?\uFFFC]++$
      spares: path {-P|--directory-prefix|last:name:folder}/{last:name}
      leftover-fix: Name the file with `-O FILE`, which overwrites it.
    - with: -O=-|/dev/null --output-document=-|/dev/null --spider
      effect: query
      ensures: ""
      writes: ""
    - matching: ^https?://((get|sh|install)\.|.*/get[-_][^/]*$|.*/install[^/]*$)
      provides: package {each:words}
    - with: --retry-connrefused --retry-on-http-error
      attempts: several
    - with: -t=1 --tries=1
      attempts: one
      retry-fix: Remove `--tries`, and add `--retry-connrefused --retry-on-http-error=429,500,502,503,504`.
    - matching: ^(https?://)?(localhost|127\.0\.0\.1|169\.254\.169\.254|metadata\.google\.internal)\b
      attempts: unstated
    - matching: ^(https?://)?(localhost|127\.0\.0\.1)\b
      requires: work systemctl, work service, work docker, work docker-compose, work podman

ssh:
  values: -B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w
  own-operands: 1
  runs: remote
  effect: query
  attempts: one
  retry-fix: Retry it with RETRY-LOOP. ssh's own option for that gives up on a starting sshd, which accepts and then closes.
  cases:
    - with: -V -G -O
      runs: ""
      effect: read
      attempts: unstated
    - without: -V -G -O
      requires: sshd {1}
      ready-fix: 'Let Terraform wait for the machine: put a `remote-exec` with `inline = ["true"]` and a `connection` to it before this step.'
    - without: -V -G -O -F
      not-matching: (?i)StrictHostKeyChecking[= ]+(no|off|false|accept-new)|KnownHostsFile[= ]+(?!/dev/null)
      host-key-fix: Add `-o StrictHostKeyChecking=accept-new`, which trusts a machine that is new, and still refuses one whose key has changed.
      host-key-unless: StrictHostKeyChecking
    - matching: (?i)StrictHostKeyChecking[= ]+(no|off|false|accept-new)
      not-matching: KnownHostsFile[= ]+/dev/null
      provides: host-key known

scp, sftp:
  values: -c -F -i -J -l -o -P -S -b
  effect: change
  attempts: one
  transfers: true
  needs: location {sources}
  copies: location {target}
  detail: "{sources}"
  retry-fix: Retry it with RETRY-LOOP. ssh's own option for that gives up on a starting sshd, which accepts and then closes.
  cases:
    - program: scp
      not-matching: "[:\\uFFFC]"
      attempts: unstated
    - without: -V -G -O
      requires: sshd {each}
      ready-fix: 'Let Terraform wait for the machine: put a `remote-exec` with `inline = ["true"]` and a `connection` to it before this step.'
    - without: -V -G -O -F
      not-matching: (?i)StrictHostKeyChecking[= ]+(no|off|false|accept-new)|KnownHostsFile[= ]+(?!/dev/null)
      host-key-fix: Add `-o StrictHostKeyChecking=accept-new`, which trusts a machine that is new, and still refuses one whose key has changed.
      host-key-unless: StrictHostKeyChecking
    - matching: (?i)StrictHostKeyChecking[= ]+(no|off|false|accept-new)
      not-matching: KnownHostsFile[= ]+/dev/null
      provides: host-key known

rsync:
  values: -e -f --rsh --exclude --include --filter --rsync-path --chmod --chown
  effect: change
  transfers: true
  needs: location {sources}
  copies: location {target}
  detail: "{sources}"
  expects: package rsync
  cases:
    # A single source may end in a slash, which copies what the folder holds.
    - operands: 2
      copies: location {last}
    - matching: ^[^-/\s][^/\s]*:|^rsync://
      attempts: one
    - matching: ^[^-/\s][^/\s]*:(?!//)
      requires: sshd {each}
      ready-fix: 'Let Terraform wait for the machine: put a `remote-exec` with `inline = ["true"]` and a `connection` to it before this step.'
    - matching: ^[^-/\s][^/\s]*:(?!//)
      not-matching: (?i)StrictHostKeyChecking|KnownHostsFile|\s-F
      host-key-fix: Add `-e 'ssh -o StrictHostKeyChecking=accept-new'`, which trusts a machine that is new, and still refuses one whose key has changed.
      host-key-unless: StrictHostKeyChecking RSYNC_RSH

ssh-keyscan:
  provides: host-key known
  effect: query

ssh-copy-id:
  effect: change
  attempts: one

nc, ncat, netcat, ping, ping6, telnet, ss, netstat, ifconfig, traceroute, tracepath, mtr, arping, nmap, wait-for-it, wait-for-it.sh:
  effect: read
  cases:
    - program: nc ncat netcat wait-for-it wait-for-it.sh
      matching: ^(localhost|127\.0\.0\.1)\b
      requires: work systemctl, work service, work docker, work docker-compose, work podman
    - program: nc ncat netcat
      expects: package netcat, package nc, package ncat
    - program: ping ping6
      without: -c -w -n -t -o
      wait-fix: Add `-c 3`, without which it never ends.

dig, nslookup, host:
  effect: query
  expects: package dnsutils

ip:
  effect: read
  cases:
    - is: "* add|del|delete|set|replace|flush|change|append"
      effect: change
      exact: true
    - is: r|ro|route|a|add|addr|address|link|netns add
      creates: entry {all}
      rerun-fix: Write `replace` in place of the word add.
    - is: link add
      rerun-fix: Add it only if it is missing, with `ip link show NAME >/dev/null 2>&1 || ip link add ...`.
    - is: netns add
      rerun-fix: Add it only if it is missing, with `ip netns list | grep -qw NAME || ip netns add NAME`.
    - is: route|addr|address|link|netns del|delete|flush
      undoes: true
      clears: entry *
    - is: netns exec
      effect: unknown
    - is: neigh|neighbor|neighbour|route flush
      matching: ^(neigh|neighbou?r|cache)$
      stakes: harmless
    - is: link add
      provides: interface {each}
    - is: link|a|addr|address|r|route set|add|show
      not-matching: ^type$
      requires: interface {each}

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

resolvectl, networkctl, ethtool, brctl, wg, route, arp:
  effect: change
  exact: true
  cases:
    - is: status|query|statistics|list|show|showconf|genkey|genpsk|pubkey
      effect: read
    - is: flush-caches
      stakes: harmless
    - program: resolvectl networkctl wg route arp
      operands: 0
      effect: read
    - program: ethtool
      operands: 1
      without: -r -p -t --negotiate --identify --test
      effect: read
    - program: wg
      requires: package wireguard

tailscale:
  effect: change
  requires: package tailscale
  cases:
    - is: status|ip|ping|version|netcheck
      effect: read
    - is: logout
      stakes: leak
