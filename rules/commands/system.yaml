# Users, services, disks, firewalls and the machine itself. The schema is in docs/commands.md.

useradd, adduser:
  credentials: "{-p}"
  values: -b -c -d -e -f -g -G -k -K -p -P -R -s -u --*
  flags: --system --create-home --no-create-home --user-group --no-user-group --disabled-password --disabled-login --quiet --group --force-badname --non-unique --no-log-init --badname --allow-bad-names --add-extra-groups
  effect: change
  exact: true
  rerun-fix: Add the user only if it is missing, with `id -u NAME >/dev/null 2>&1 || ...`.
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

usermod, groupmod, gpasswd, passwd, chpasswd, chage, chsh, loginctl:
  effect: change
  exact: true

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

mount:
  values: -t -o -L -U --types --options
  effect: change
  rerun-fix: Mount only if it is not mounted, with `mountpoint -q DIR || mount ...`.
  cases:
    - operands: 0
      without: -a --all
      effect: read
    - operands: 2
      requires: filesystem {1}
    - operands: 1
      requires: work mkfs, work mkfs.ext4, work mkfs.xfs
    - with: -a --all
      requires: work mkfs, work mkfs.ext4, work mkfs.xfs
    # A second mount of a network share or a bind succeeds, and so does a remount.
    - operands: 1 2
      not-matching: remount|bind|nfs|:/|tmpfs|^--make-
      creates: mount {last}

umount:
  effect: change
  exact: true
  deletes: mount {each}
  rerun-fix: Unmount only if it is mounted, with `if mountpoint -q DIR; then umount DIR; fi`.

mountpoint:
  effect: read
  tests: mount {1}

findmnt, lsblk, blkid, lvs, vgs, pvs, lvdisplay, vgdisplay, pvdisplay:
  effect: read

mkfs, mkfs.ext3, mkfs.ext4, mkfs.vfat, mkswap, parted, fdisk, sfdisk, sgdisk, partprobe, resize2fs, xfs_growfs, growpart, lvextend, pvcreate, fallocate, mdadm, iscsiadm, exportfs:
  effect: change
  cases:
    - program: mkfs mkfs.ext3 mkfs.ext4 mkfs.vfat mkswap
      provides: filesystem {last}
    - program: mkfs mkfs.ext3 mkfs.ext4 mkfs.vfat mkswap pvcreate
      requires: work parted, work fdisk, work sfdisk, work sgdisk, work lvcreate, work mdadm

swapon, swapoff, fsfreeze:
  effect: change
  toggles: true
  cases:
    - program: swapon
      requires: filesystem {each}

mkfs.xfs, mkfs.btrfs:
  values: -L -b -d -i -l -m -n -s
  effect: change
  exact: true
  provides: filesystem {last}
  requires: work parted, work fdisk, work sfdisk, work sgdisk, work lvcreate, work mdadm
  rerun-fix: Format only an empty device, with `blkid DEVICE || mkfs ...`.
  cases:
    - without: -f --force
      creates: filesystem {last}

wipefs:
  effect: change
  clears: filesystem {each}

# Many disks do not support discarding, so scripts try it and go on.
blkdiscard, fstrim:
  effect: change
  stakes: harmless
  exact: true

lvremove, vgremove:
  effect: change
  undoes: true
  clears: volume-group {each}, volume *

vgcreate:
  values: -s
  effect: change
  creates: volume-group {1}

lvcreate:
  values: -n -L -l -i -I --name --size --extents
  effect: change
  creates: volume {-n|--name}

iptables, ip6tables:
  values: -t
  effect: change
  exact: true
  cases:
    - with: -A -I --append --insert
      adds: rule {all}
      rerun-fix: Add the rule only if it is missing, with `iptables -C ... || iptables -A ...`.
    - with: -N --new-chain
      creates: chain {1}
    - with: -F --flush
      may-make: anything
      clears: rule *
    - with: -C -L -S --check --list --list-rules
      effect: read
    - with: -D --delete
      undoes: true
      clears: rule *
    - with: -X --delete-chain
      undoes: true
      clears: chain *

iptables-save, ip6tables-save:
  effect: read

iptables-restore, nft, firewall-offline-cmd, netfilter-persistent:
  effect: change

ufw:
  effect: change
  exact: true
  cases:
    - is: status|show|version
      effect: read
    - is: enable|disable
      toggles: true

firewall-cmd:
  values: --new-zone --new-service --new-ipset --delete-zone --delete-service --delete-ipset
  creates: definition {--new-zone|--new-service|--new-ipset}
  deletes: definition {--delete-zone|--delete-service|--delete-ipset}
  effect: change
  exact: true
  cases:
    - matching: ^--(state|list-|query-|get-|info-)
      effect: read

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
