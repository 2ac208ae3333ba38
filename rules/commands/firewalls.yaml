# Packet filters and their front ends. The schema is in docs/commands.md.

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

iptables-restore, ip6tables-restore, nft, firewall-offline-cmd, netfilter-persistent:
  effect: change
  cases:
    - program: iptables-restore ip6tables-restore nft
      accepts-empty: true
    - program: nft
      expects: package nftables
    - program: nft
      is: list
      effect: read
    - program: firewall-offline-cmd
      expects: package firewalld
    - program: netfilter-persistent
      requires: package persistent

ipvsadm:
  effect: change
  exact: true
  requires: package ipvsadm
  cases:
    - with: -L -l -S --list --save
      effect: read

ufw:
  effect: change
  exact: true
  expects: package ufw
  cases:
    - is: status|show|version
      effect: read
    - is: enable|disable
      toggles: true
    - is: enable|reset
      without: --force -f
      dialog-fix: Add `--force`.

firewall-cmd:
  values: --new-zone --new-service --new-ipset --delete-zone --delete-service --delete-ipset
  creates: definition {--new-zone|--new-service|--new-ipset}
  deletes: definition {--delete-zone|--delete-service|--delete-ipset}
  effect: change
  exact: true
  requires: server firewalld
  expects: package firewalld
  cases:
    - matching: ^--(state|list-|query-|get-|info-)
      effect: read
