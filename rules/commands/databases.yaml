# Database clients. The statements are looked for in the arguments and on the standard input.
# The schema is in docs/commands.md.

psql, mysql, mariadb, sqlite3:
  values: -c -e -f -h -U -u -d -D -P -p -v --file
  effect: change
  exact: true
  accepts-empty: true
  cases:
    - program: psql
      requires: package postgresql, server postgresql, server postgres
    - program: sqlite3
      requires: package sqlite
    - program: mysql mariadb
      requires: package mysql, package mariadb, server mysql, server mariadb
      credentials: "{-p}"
    - program: psql
      input-file: "{-f|--file}"
    - matching: (?is)^\s*(select|show|\\l|\\d)
      not-matching: (?i)\b(create|insert|update|delete|drop|alter|grant)\b|\\gexec
      effect: query
    - with: -l --list -V --version
      effect: query
    - matching: (?i)\bcreate\s+(unique\s+)?(database|table|user|role|schema|index|extension|view|sequence)\s++(?!if\s+not\s+exists)
      not-matching: (?i)\bdrop\s|not\s+exists\s*\(|\bexception\b
      creates: object {all}
      rerun-fix: Write `CREATE ... IF NOT EXISTS`, or look for the object first where the database lacks that form.
    # PostgreSQL has no IF NOT EXISTS for these.
    - program: psql
      matching: (?i)\bcreate\s+database\s
      rerun-fix: Create it only if it is missing, with `psql -tAc "SELECT 1 FROM pg_database WHERE datname = 'NAME'" | grep -q 1 || psql ...`.
    - program: psql
      matching: (?i)\bcreate\s+(user|role)\s
      rerun-fix: Create it only if it is missing, with `psql -tAc "SELECT 1 FROM pg_roles WHERE rolname = 'NAME'" | grep -q 1 || psql ...`.
    - matching: (?i)\balter\s+table\s+\S+\s+add\s+(?!(column\s+)?if\s)(column|constraint)
      not-matching: (?i)\bdrop\s
      creates: column {all}
    - matching: (?i)\bdrop\s+(database|table|user|role|schema|index|extension|view|sequence)\s++(?!if\s+exists)
      not-matching: (?i)\bcreate\s
      deletes: object {all}
      rerun-fix: Write `DROP ... IF EXISTS`.
    # Unless it is told to stop, psql exits 0 after an error in its input.
    - program: psql
      without: -c --command
      not-matching: ON_ERROR_STOP
      creates: ""
      deletes: ""
    - matching: (?i)\binsert\s+into\b
      not-matching: (?i)on\s+(conflict|duplicate)|not\s+exists|\b(delete\s+from|truncate|drop|create\s+temp(orary)?)\b
      adds: row {all}
      rerun-fix: End the statement with `ON CONFLICT DO NOTHING`. The table needs a unique key for that to skip the row.
    - program: mysql mariadb
      matching: (?i)\binsert\s+into\b
      not-matching: (?i)\b(create|drop)\s
      rerun-fix: End the statement with `ON DUPLICATE KEY UPDATE COLUMN = COLUMN`. The table needs a unique key for that to skip the row.
    - matching: (?i)\bdrop\s
      stakes: leak
    # Which objects go with a dropped one is not known, so none counts as left behind.
    - matching: (?i)\b(drop\s+\w+\s+if\s+exists|truncate|delete\s+from)\s
      not-matching: (?i)\bdrop\s+\w+\s++(?!if\s+exists)
      clears: object *, column *, row *

createdb:
  values: -h -p -U -O -T -E -D -l -S --*
  flags: --echo --no-password --password
  effect: change
  exact: true
  creates: object {1}
  requires: package postgresql, server postgresql, server postgres

createuser:
  values: -h -p -U -c -g --host --port --username --connection-limit --role
  effect: change
  exact: true
  creates: object {1}
  requires: package postgresql, server postgresql, server postgres

dropdb, dropuser:
  values: -h -p -U
  effect: change
  stakes: leak
  exact: true
  requires: package postgresql, server postgresql, server postgres
  cases:
    - without: --if-exists
      deletes: object {1}
      rerun-fix: Add `--if-exists`.
      rerun-option: --if-exists
    - with: --if-exists
      clears: object *, column *, row *

pg_dump, pg_dumpall, mysqldump, mongodump:
  values: -p
  effect: fetch
  stakes: leak
  cases:
    - program: mysqldump mongodump
      credentials: "{-p}"
    - program: pg_dump pg_dumpall
      requires: package postgresql
    - program: mysqldump
      requires: package mysql, package mariadb
    - program: mongodump
      requires: package mongodb

pg_restore, mongorestore, flyway, liquibase, sqlcmd, mongosh, mongo:
  values: -p -P
  effect: change
  cases:
    - program: mongorestore mongosh mongo
      credentials: "{-p}"
    - program: sqlcmd
      credentials: "{-P}"
    - program: pg_restore
      requires: package postgresql, server postgresql, server postgres
    - program: mongorestore mongosh mongo
      requires: package mongodb, package mongosh, server mongo, server mongodb
    - program: mongosh mongo sqlcmd
      accepts-empty: true
    - program: flyway
      requires: package flyway
    - program: liquibase
      requires: package liquibase
    - program: sqlcmd
      requires: package mssql, package sqlcmd

pg_isready:
  effect: read
  requires: package postgresql, server postgresql, server postgres

postgresql-setup, initdb:
  effect: change
  requires: package postgresql
  preparatory: true
  provides: unit postgresql

rabbitmqctl, rabbitmq-diagnostics:
  values: -n -p
  effect: change
  requires: package rabbitmq, server rabbitmq
  cases:
    - program: rabbitmq-diagnostics
      effect: query
    - is: status|cluster_status|ping|version|list_*|await_*|wait
      effect: query
    - is: add_user|add_vhost
      provides: account {1}
    - is: set_user_tags|set_permissions|change_password
      requires: account {1}, account {-p}

etcdctl:
  effect: change
  requires: package etcd
  cases:
    - is: get|version
      effect: query
    - is: endpoint|member|alarm health|status|list
      effect: query
    - is: member|snapshot remove|save
      stakes: leak

mysqladmin, redis-cli:
  values: -p -a
  effect: change
  cases:
    - program: mysqladmin
      requires: package mysql, package mariadb, server mysql, server mariadb
      credentials: "{-p}"
    - program: redis-cli
      requires: package redis, server redis
      credentials: "{-a}"
    - matching: (?i)^(ping|status|version|info|get|keys|exists|dbsize|role|processlist|variables)$
      effect: query

pg_basebackup:
  values: -D -d -F -h -l -p -S -U -X --pgdata
  effect: fetch
  requires: package postgresql
  creates: path {-D|--pgdata}/contents of backup
  rerun-fix: Copy the server only into an empty folder, with `[ -n "$(ls -A DIR)" ] || pg_basebackup ...`.
  cases:
    - with: -D=- --pgdata=-
      creates: ""
