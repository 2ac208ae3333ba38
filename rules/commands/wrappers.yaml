# Programs that run other commands: wrappers, shells and other interpreters. The schema is in docs/commands.md.

sudo, doas:
  values: -u -g -h -p -C -D -R -r -t -T -U --user --group --host --prompt --chdir
  runs: command
  effect: read
  requires: user {-u|--user}
  switches-user: true
  cases:
    - without: -E --preserve-env
      resets-environment: true
    - with: -D --chdir
      changes-folder: true
    - with: -b --background
      detaches: true
    - with: -i -s --login --shell
      operands: 0
      runs: "{-c}"

env:
  values: -u -C --unset --chdir
  runs: command
  effect: read
  cases:
    - with: -C --chdir
      changes-folder: true

timeout, gtimeout:
  values: -s -k --signal --kill-after
  own-operands: 1
  runs: command
  limits-time: true
  effect: read

nohup, setsid, time, unbuffer, chronic:
  runs: command
  effect: read
  cases:
    - program: nohup setsid
      survives-hangup: true

nice, ionice, stdbuf:
  values: -n -c -i -o -e
  runs: command
  effect: read

flock:
  values: -w -E -c --timeout --wait --command
  own-operands: 1
  runs: command
  effect: read
  cases:
    - with: -c --command
      runs: shell {-c|--command}

nsenter:
  values: -t -S -G --target --setuid --setgid
  runs: command
  effect: read

chroot:
  enters: path

sshpass:
  values: -p -f -d -P
  credentials: "{-p}"
  runs: command
  effect: read
  requires: package sshpass

xargs:
  values: -a -d -E -I -L -n -P -s
  runs: command-with-input
  effect: read

su:
  values: -c -s -g -G --command --shell
  switches-user: true
  effect: none
  requires: user {last}
  cases:
    - runs: "{-c|--command}"

runuser:
  values: -c -s -g -G -u --command --shell --user
  switches-user: true
  requires: user {-u|--user|1}
  cases:
    - with: -c --command
      effect: none
      runs: "{-c|--command}"
    - with: -u --user
      effect: read
      runs: command

sh, dash, ash, bash:
  runs: shell

python, python2, python3, perl, ruby, node, php:
  values: -m -c -e
  cases:
    - program: python python2 python3
      variable-syntax: os.environ["NAME"]
    - program: perl
      variable-syntax: $ENV{NAME}
    - program: ruby
      variable-syntax: ENV["NAME"]
    - program: node
      variable-syntax: process.env.NAME
    - program: php
      variable-syntax: getenv("NAME")
    - is: "*.py|*.pl|*.rb|*.js|*.mjs|*.php"
      without: -m
      runs: foreign
    - program: python python2 python3
      operands: 0
      without: -m
      runs: foreign
    - is: "-"
      runs: foreign
    # An empty program succeeds.
    - is: "*.py|*.pl|*.rb|*.js|*.mjs|*.php|-"
      without: -m -c -e
      operands: 0
      accepts-empty: true
    - is: "-"
      without: -m -c -e
      needs-input: false
    - operands: 0
      without: -m -c -e -r
      needs-input: false
    - program: python python2 python3
      expects: package python
    - program: python python2 python3
      is: "*.py"
      expects: libraries python
    - program: node
      requires: package node, package nodejs
      expects: libraries node
    - program: ruby
      requires: package ruby
    - program: php
      requires: package php
    - matching: (^|/)get-pip\.py$
      provides: package pip
    - with: -m=ensurepip
      provides: package pip
    - with: -m=pip
      effect: change
      attempts: several
      requires: package pip
    - with: -m=pip
      is: install
      provides: package {each:words}, libraries python
    - with: -m=pip
      is: install pip
      operands: 0
      routine: true
    - with: -m=pip
      is: list|show|freeze|check
      effect: read
    - program: node ruby php perl
      with: -v
      operands: 0
      without: -e
      effect: read
    - with: -m=venv|virtualenv
      effect: change
      requires: package {-m}
      ensures: path {1}
    - with: -m=json.tool --version -V
      runs: ""
      effect: read

pwsh, powershell, PowerShell, powershell.exe, PowerShell.exe, pwsh.exe, cmd, cmd.exe:
  runs: foreign
  variable-syntax: $env:NAME
  cases:
    - program: cmd cmd.exe
      variable-syntax: "%NAME%"

# It starts a new shell with another group.
newgrp:
  effect: none
  runs: "{-c}"
