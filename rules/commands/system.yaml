# Services, processes, clocks and the machine itself. The schema is in docs/commands.md.

whoami, groups, uname, arch, nproc, lsb_release, logname, getconf:
  effect: none
  prints: steady

hostname:
  effect: none
  prints: steady
  cases:
    - operands: 1
      effect: change
      exact: true
      routine: true

hostnamectl, timedatectl, localectl:
  effect: read
  routine: true
  cases:
    - is: set-*
      effect: change
      exact: true
    - is: hostname
      operands: 1
      effect: change
      exact: true

pgrep, pidof, fuser, lsof:
  effect: read
  finds-process: true

which, whereis, ps, free, uptime, lscpu, lspci, lsmod, dmesg, journalctl, printenv, getenforce, sestatus, selinuxenabled, systemd-detect-virt, tty, who, w, last, dmidecode, lshw, lsusb, lsmem, modinfo, vmstat, iostat, top, pstree, ldd, locale, getsebool, aa-status, systemd-analyze, runlevel, ntpq, ntpstat, cloud-id, sw_vers:
  effect: read
  cases:
    - program: journalctl
      without: --no-pager -f --follow --vacuum-size --vacuum-time --vacuum-files --rotate --flush --sync --disk-usage
      pager-fix: Add `--no-pager`.
      pager-unless: PAGER SYSTEMD_PAGER
      prompt-option: --no-pager
    - program: journalctl
      with: -f --follow
      wait-fix: Put a limit on it, as in `timeout 600 COMMAND`.

nvidia-smi:
  effect: read
  requires: package nvidia, package cuda
  cases:
    - with: -pm -pl -ac -mig -lgc --persistence-mode --power-limit --gpu-reset
      effect: change

chronyc:
  effect: change
  exact: true
  expects: package chrony
  requires: server chrony
  cases:
    - is: tracking|sources|sourcestats|activity|waitsync|ntpdata|serverstats|clients
      effect: read
    - is: makestep|burst|online
      routine: true

# ntpdate fails while a time daemon holds its port, and then that daemon sets the clock.
ntpdate:
  effect: change
  exact: true
  may-say-no: true
  requires: package ntpdate
  cases:
    - with: -q
      effect: query

hwclock:
  effect: read
  cases:
    - with: -w -s --systohc --hctosys --set
      effect: change
      exact: true
      routine: true

sleep:
  effect: none
  pauses: true
  better-home: Use a `time_sleep` resource, or better, wait for the thing itself.
  cases:
    - is: infinity
      wait-fix: Put a limit on it, as in `timeout 600 COMMAND`.

# Builtins of bash that matter only to a person at a prompt.
history, complete, compgen:
  effect: none

pkill, killall:
  effect: change
  undoes: true
  stakes: harmless
  exact: true

systemctl:
  values: -t -p -H -M -n -o --type --property --state
  effect: change
  exact: true
  cases:
    - is: "*"
    - is: status|is-*|show*|list-*|cat|get-default
      effect: read
    - is: is-system-running
      with: --wait
      awaits: boot first
    - is: unmask
      preparatory: true
    # Both fail only if the unit is unusable.
    - is: unmask|enable
      provides: unit {each:stem}
    - is: start|enable
      requires: unit {each:stem}, package {each:word}
    # A restart is meant for a service that may be there already, in an earlier version.
    - is: restart|reload|try-restart|reload-or-restart
      requires: unit {each:stem}
      expects: package {each:word}
    - is: start|restart
      provides: service {each:stem}, server {each:word}
    - is: enable
      with: --now
      provides: service {each:stem}, server {each:word}
    - is: status|is-active|reload
      requires: service {each:stem}
    - is: status|is-active|is-enabled
      requires: unit {each:stem}, package {each:word}
    - is: daemon-reload|daemon-reexec|reset-failed
      stakes: harmless
    - is: stop
      expects: package {each:word}
    - is: stop|disable|kill|mask
      undoes: true
    - is: reboot|poweroff|halt|kexec
      stakes: harmless
    - is: reboot|poweroff|halt|kexec
      without: --when
      reboots: true
    # The pager waits even for a short text if a line is wider than the terminal.
    - is: status|list-*|cat
      without: --no-pager -q --quiet
      pager-fix: Add `--no-pager`.
      pager-unless: PAGER SYSTEMD_PAGER
      prompt-option: --no-pager
    - is: start|stop|restart|reload|enable|disable|mask|unmask|daemon-reload
      without: --user
      needs-root: true

service, rc-service:
  effect: change
  exact: true
  cases:
    - matching: ^(start|restart)$
      provides: service {1}, server {1:word}
    - matching: ^start$
      requires: package {1:word}
    - matching: ^(restart|reload)$
      expects: package {1:word}
    - matching: ^status$
      requires: service {1}
    - is: "* status"
      effect: read
    - is: "* stop"
      undoes: true

# A configuration that fails its check does not start either.
nginx, apachectl, apache2ctl, httpd, haproxy, sshd:
  cases:
    - program: nginx
      requires: package nginx
    - program: apachectl apache2ctl httpd
      requires: package apache, package httpd
    - program: haproxy
      requires: package haproxy
    - with: -v -V
      effect: read
    - matching: ^(-[tT]|configtest)$
      preparatory: true
    - program: nginx
      with: -t -T
      provides: unit nginx
    - program: nginx
      with: -s=reload
      requires: unit nginx
    - program: apachectl apache2ctl httpd
      matching: ^(-t|configtest)$
      provides: unit apache2, unit httpd
    - program: haproxy
      with: -c
      preparatory: true
      provides: unit haproxy
    - program: sshd
      with: -t -T
      provides: unit ssh, unit sshd

a2enmod, a2ensite, a2enconf, a2dismod, a2dissite, a2disconf:
  effect: change
  requires: package apache

chkconfig, update-rc.d:
  effect: change
  cases:
    - not-matching: ^(off|remove|disable|--del)$
      requires: package {1:word}
    - with: --list
      effect: read

supervisorctl:
  effect: change
  toggles: true
  requires: package supervisor, server supervisor
  cases:
    - is: status|pid|avail|version|tail
      effect: read

sysctl:
  effect: change
  accepts-empty: true
  cases:
    - without: -w -p -f --write --load --system
      not-matching: "[=\\uFFFC]"
      effect: read
    - matching: ^net\.bridge\.
      requires: module br_netfilter

modprobe:
  effect: change
  cases:
    - without: -r --remove
      provides: module {each}
    - with: -r --remove
      undoes: true

# It fails where SELinux is disabled.
setenforce:
  effect: change
  toggles: true
  may-say-no: true

ldconfig, udevadm, depmod, update-ca-certificates, update-ca-trust, locale-gen, update-locale, systemd-tmpfiles, systemd-machine-id-setup:
  effect: change
  routine: true
  cases:
    - program: ldconfig
      with: -p --print-cache
      effect: read
    - program: udevadm
      is: info|settle
      effect: read

update-alternatives, alternatives:
  effect: change
  cases:
    - with: --display --list --query --get-selections
      effect: read

rc-update, setsebool, semodule, update-grub, grub2-mkconfig, grubby, dracut, update-initramfs, netplan:
  effect: change
  cases:
    - program: grub2-mkconfig grubby
      sh-is-bash: true
    - program: semodule grubby
      with: -l --list-modules --info --default-kernel --default-index
      effect: read
    - program: netplan rc-update
      is: get|status|show
      effect: read

logrotate:
  effect: change
  routine: true

crontab:
  values: -u
  effect: change
  exact: true
  accepts-empty: true
  expects: package cron, package cronie
  cases:
    - with: -l
      effect: read
      prints: "# the present crontab"
    - matching: \A# the present crontab\n+.
      adds: cron-job {all}
      rerun-fix: Add the job only if it is missing, by putting `crontab -l | grep -qF JOB ||` before the pipeline. Or write it, with a user's name after the time, to a file in `/etc/cron.d`.
    - with: -r
      undoes: true
    - with: -e
      dialog-fix: Write the job, with a user's name after the time, to a file in `/etc/cron.d`.
      dialog-unless: EDITOR VISUAL

semanage:
  effect: change
  exact: true
  expects: package policycoreutils
  cases:
    - with: -l --list
      effect: read
    - with: -a --add
      may-say-no: true

reboot, poweroff, halt:
  effect: change
  stakes: harmless
  exact: true
  reboots: true

# With no time given, shutdown waits for a minute.
shutdown:
  effect: change
  stakes: harmless
  exact: true
  cases:
    - matching: ^(now|\+?0)$
      without: -c -k
      reboots: true

init, telinit:
  cases:
    - is: 0|6
      effect: change
      stakes: harmless
      reboots: true

cloud-init:
  effect: change
  cases:
    - is: query|analyze|schema|features
      effect: read
    # Its status tells whether the boot went well. A boot that is done but degraded gives 2.
    - is: status
      effect: query
      checks: true
    - is: status
      with: -l --long --format
      without: -w --wait
      checks: false
    - is: status
      with: -w --wait
      awaits: boot first
      mostly-ends: true
      wait-fix: Put a limit on it, as in `timeout 600 COMMAND`.

subscription-manager:
  sh-is-bash: true
  values: --*
  flags: --force --auto-attach
  effect: change
  cases:
    - is: "*"
    - is: status|list|identity|version|facts
      effect: read
    - is: register
      without: --force
      creates: registration this-system
      rerun-fix: Register only once, with `subscription-manager identity || subscription-manager register ...`.
    - is: unregister
      stakes: leak
      deletes: registration this-system
    - is: remove
      stakes: leak
    - is: register
      provides: login subscription, source packages
    - is: attach|repos|refresh|release
      requires: login subscription
    - is: attach|repos
      preparatory: true
      provides: source packages
    - is: repos
      with: --list --list-enabled --list-disabled
      effect: read
    - is: clean
      clears: registration this-system

SUSEConnect:
  effect: change
  cases:
    - with: -d --de-register --cleanup
      stakes: leak
    - with: -s --status --status-text -l --list-extensions
      effect: read

watch:
  effect: read
  wait-fix: Put a limit on it, as in `timeout 600 COMMAND`.

tmux:
  values: -s -t -n -c -L -S -f
  effect: change
  requires: package tmux
  may-make: anything
  cases:
    - is: "*"
    - is: ls|list-*|has|has-session|show*
      effect: read
    - is: has|has-session
      tests: session {-t}
    - is: new|new-session
      without: -A
      creates: session {-s}
      rerun-fix: Start it only if it is not running, with `tmux has-session -t NAME || tmux new-session ...`.
    - is: kill-session|kill-server
      undoes: true
      clears: session *

PlistBuddy:
  values: -c
  effect: change
  cases:
    - matching: (?i)^print\b
      not-matching: (?i)^(add|set|delete|copy|merge|import|clear)\b
      effect: read
    - matching: (?i)^delete\b
      not-matching: (?i)^(add|set|copy|merge|import)\b
      undoes: true
