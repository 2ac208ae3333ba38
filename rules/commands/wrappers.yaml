# Programs that run other commands: wrappers, shells and other interpreters. The schema is in docs/commands.md.

sudo, doas:
  values: -u -g -h -p -C -D -R -r -t -T -U --user --group --host --prompt --chdir
  runs: command
  effect: read
  cases:
    - with: -b --background
      detaches: true
    - with: -i -s --login --shell
      operands: 0
      runs: "{-c}"

env:
  values: -u -C --unset --chdir
  runs: command
  effect: read

timeout, gtimeout:
  values: -s -k --signal --kill-after
  own-operands: 1
  runs: command
  limits-time: true
  effect: read

nohup, setsid, time, unbuffer, chronic:
  runs: command
  effect: read

nice, ionice, stdbuf:
  values: -n -c -i -o -e
  runs: command
  effect: read

flock:
  values: -w -E --timeout --wait
  own-operands: 1
  runs: command
  effect: read

sshpass:
  values: -p -f -d -P
  credentials: "{-p}"
  runs: command
  effect: read

xargs:
  values: -a -d -E -I -L -n -P -s
  runs: command-with-input
  effect: read

su:
  values: -c -s -g -G --command --shell
  effect: none
  cases:
    - runs: "{-c|--command}"

runuser:
  values: -c -s -g -G -u --command --shell --user
  cases:
    - with: -c --command
      effect: none
      runs: "{-c|--command}"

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
    - with: -m=pip
      effect: change
      attempts: several
    - with: -m=venv|virtualenv
      effect: change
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
