# Services, processes, clocks and the machine itself. The schema is in docs/commands.md.

whoami, groups, uname, arch, nproc, lsb_release, logname:
  effect: none
  prints: steady

hostname:
  effect: none
  prints: steady
  cases:
    - operands: 1
      effect: change
      exact: true

hostnamectl, timedatectl, localectl:
  effect: read
  cases:
    - is: set-*
      effect: change
      exact: true

pgrep, pidof, fuser, lsof:
  effect: read
  finds-process: true

which, whereis, ps, free, uptime, lscpu, lspci, lsmod, dmesg, journalctl, printenv, getenforce, sestatus, selinuxenabled, systemd-detect-virt, tty, who, last, dmidecode:
  effect: read

sleep:
  effect: none
  pauses: true
  better-home: Use a `time_sleep` resource, or better, wait for the thing itself.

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
      requires: unit {each:stem}
    - is: daemon-reload|daemon-reexec|reset-failed
      stakes: harmless
    - is: stop|disable|kill|mask
      undoes: true
    - is: reboot|poweroff|halt|kexec
      stakes: harmless
    - is: reboot|poweroff|halt|kexec
      without: --when
      reboots: true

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

chkconfig, update-rc.d, rc-update, supervisorctl, sysctl, modprobe, setenforce, setsebool, semodule, ldconfig, udevadm, update-alternatives, alternatives, update-grub, grub2-mkconfig, grubby, dracut, update-initramfs, update-ca-certificates, update-ca-trust, locale-gen, netplan:
  effect: change
  cases:
    - program: setenforce supervisorctl
      toggles: true
    - program: semodule setsebool grub2-mkconfig grubby
      sh-is-bash: true

crontab:
  values: -u
  effect: change
  exact: true
  cases:
    - with: -l
      effect: read
      prints: "# the present crontab"
    - matching: \A# the present crontab\n+.
      adds: cron-job {all}
      rerun-fix: Drop the old line first, with `crontab -l | grep -vF JOB`, or write a file in `/etc/cron.d`.

semanage:
  effect: change
  exact: true
  cases:
    - with: -l --list
      effect: read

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
    - is: query|analyze
      effect: read
    # Its status tells whether the boot went well. A boot that is done but degraded gives 2.
    - is: status
      effect: query
      checks: true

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
      rerun-fix: Register only if `subscription-manager identity` fails, or add `--force`.
    - is: unregister
      stakes: leak
      deletes: registration this-system
    - is: remove
      stakes: leak
    - is: clean
      clears: registration this-system

SUSEConnect:
  effect: change
  cases:
    - with: -d --de-register --cleanup
      stakes: leak
    - with: -s --status --status-text -l --list-extensions
      effect: read
