# Partitions, volumes, file systems and mounts. The schema is in docs/commands.md.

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
      requires: work mkfs, work mkfs.ext3, work mkfs.ext4, work mkfs.xfs, work mkfs.btrfs, work mke2fs
    - with: -a --all
      requires: work mkfs, work mkfs.ext3, work mkfs.ext4, work mkfs.xfs, work mkfs.btrfs, work mke2fs
    - operands: 2
      matching: ^(UUID|LABEL)=|^/dev/disk/by-(uuid|label)/
      requires: work mkfs, work mkfs.ext3, work mkfs.ext4, work mkfs.xfs, work mkfs.btrfs, work mke2fs
    # The helper for a network share comes with a package such as nfs-common or cifs-utils.
    - with: -t=nfs*|cifs|efs|glusterfs|ceph|lustre
      requires: package {-t:word}
    # A second mount of a network share or a bind succeeds, and so does a remount.
    - operands: 1 2
      not-matching: remount|bind|nfs|:/|tmpfs|^--make-
      creates: mount {last}
    - operands: 2
      matching: bind|nfs|:/
      not-matching: remount|^--make-
      ensures: mount {last}

umount:
  effect: change
  exact: true
  deletes: mount {each}
  rerun-fix: Unmount only if it is mounted, with `if mountpoint -q DIR; then umount DIR; fi`.

mountpoint:
  effect: read
  tests: mount {1}

findmnt, lsblk, blkid, lvs, vgs, pvs, lvdisplay, vgdisplay, pvdisplay, lvscan, vgscan, pvscan, lsscsi, dumpe2fs, xfs_info, showmount:
  effect: read
  cases:
    - program: blkid
      requires: filesystem {each}

mkfs, mkfs.ext3, mkfs.ext4, mkfs.vfat, mke2fs, mkswap, parted, fdisk, sfdisk, sgdisk, partprobe, resize2fs, xfs_growfs, growpart, lvextend, pvcreate, mdadm, iscsiadm, exportfs:
  values: -L -t -E -U -a
  effect: change
  cases:
    - program: mkfs mkfs.ext3 mkfs.ext4 mkfs.vfat mke2fs mkswap
      provides: filesystem {last}
    - program: mkfs mkfs.ext3 mkfs.ext4 mkfs.vfat mke2fs mkswap pvcreate
      requires: work parted, work fdisk, work sfdisk, work sgdisk, work lvcreate, work mdadm, work cryptsetup
    - program: parted
      requires: work parted
    # Without a terminal, these format a device again and ask nothing. An image file is mostly made anew by each run.
    - program: mkfs mkfs.ext3 mkfs.ext4 mkfs.vfat mke2fs mkswap
      matching: ^/dev/|^\uFFFC+\d*$
      not-matching: ^(?!/dev/)\S*/|\.img$
      without: -n
      ensures: filesystem {last}
      destroys: filesystem {last}
      rerun-fix: Format only an empty device, with `blkid DEVICE || ...`. A rerun fails while the device is in use, and formats it otherwise.
    - program: mkfs
      with: -t=xfs|btrfs
      without: -f
      creates: filesystem {last}
      rerun-fix: Format only an empty device, with `blkid DEVICE || ...`.
    - program: parted
      matching: ^(mklabel|mktable)\b
      ensures: partition-table {1}
      destroys: partition-table {1}
      rerun-fix: Partition only an empty device, with `blkid DEVICE || ...`.
    - program: mkswap
      requires: work dd
    - program: pvcreate
      provides: physical-volume {each}
      expects: package lvm
    - program: parted fdisk sfdisk sgdisk
      matching: ^(print|-l|--list|-p|--print|--dump)$
      not-matching: ^(mk|rm$|resize|set$|-n|--new|-Z|--zap)
      effect: read
    - program: partprobe
      routine: true
    # It exits 1 if the partition fills the disk already.
    - program: growpart
      may-say-no: true
    - program: mdadm
      with: -D -E -Q --detail --examine --query
      effect: read
    - program: exportfs
      requires: package nfs

fallocate:
  values: -l -o --length --offset
  effect: change
  provides: path {last}

# The status 1 says that errors were corrected.
fsck, e2fsck:
  effect: change
  exact: true
  may-say-no: true

cryptsetup:
  values: -d -c -s -h --key-file --type --cipher --key-size --hash
  effect: change
  expects: package cryptsetup
  cases:
    - is: "*"
    - is: status|isLuks|luksDump|luksUUID
      effect: read
    - is: luksFormat
      provides: header {1}
      ensures: encrypted-volume {1}
      destroys: encrypted-volume {1}
      rerun-fix: Format only a device that is not encrypted yet, with `cryptsetup isLuks DEVICE || ...`.
    - is: open|luksOpen|luksAddKey
      requires: header {1}
    - is: close|luksClose
      undoes: true

zpool, zfs:
  effect: change
  requires: package zfs, package zfsutils
  cases:
    - is: "*"
    - is: list|status|get|iostat|version
      effect: read
    - program: zfs
      requires: work zpool
    - is: destroy
      undoes: true

swapon, swapoff, fsfreeze:
  effect: change
  toggles: true
  cases:
    - program: swapon
      requires: filesystem {each}
    - program: swapon
      without: -a --all -s --summary --show -p --priority
      creates: swap-area {each}
      rerun-fix: Set the swap area up only if it is not in use, with `grep -q '^FILE ' /proc/swaps || ...` around all its commands.
    - program: swapoff
      clears: swap-area *
    - program: swapon
      with: -a --all
      requires: work mkswap
    - program: swapon
      with: -s --summary --show
      effect: read
      toggles: false

mkfs.xfs, mkfs.btrfs:
  values: -L -b -d -i -l -m -n -s
  effect: change
  exact: true
  provides: filesystem {last}
  requires: work parted, work fdisk, work sfdisk, work sgdisk, work lvcreate, work mdadm, work cryptsetup
  rerun-fix: Format only an empty device, with `blkid DEVICE || ...`.
  cases:
    - without: -f --force
      creates: filesystem {last}
    - matching: ^/dev/|^\uFFFC+\d*$
      not-matching: ^(?!/dev/)\S*/|\.img$
      ensures: filesystem {last}
      destroys: filesystem {last}

wipefs:
  effect: change
  clears: filesystem {each}
  cases:
    - with: -a --all
      without: -n --no-act
      destroys: filesystem {each}
      rerun-fix: Leave it out, and format only an empty device, with `blkid DEVICE || ...`.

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
  requires: physical-volume {rest}, work parted, work fdisk, work sfdisk, work sgdisk
  expects: package lvm

vgextend:
  effect: change
  requires: physical-volume {rest}

lvcreate:
  values: -n -L -l -i -I --name --size --extents
  effect: change
  creates: volume {-n|--name}
  requires: volume-group {1}

blockdev, zramctl:
  effect: change
  exact: true
  cases:
    - program: blockdev
      not-matching: ^--(set|flushbufs|rereadpt)
      effect: read
    - program: zramctl
      without: -r -s --reset --size
      effect: read

# qemu-nbd ends when its last client has gone, unless it is told to stay.
nbdfuse, qemu-nbd:
  serves-mount: true
  cases:
    - program: qemu-nbd
      with: -t --persistent
      serves-mount: false

fusermount, fusermount3:
  values: -o
  effect: change
  cases:
    - with: -u
      exact: true
      clears: mount {each}
