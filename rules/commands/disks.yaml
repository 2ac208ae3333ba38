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
