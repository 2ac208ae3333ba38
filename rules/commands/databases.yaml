# Database clients. The statements are looked for in the arguments and on the standard input.
# The schema is in docs/commands.md.

psql, mysql, mariadb, sqlite3:
  values: -c -e -f -h -U -u -d -D -P -p -v
  effect: change
  exact: true
  accepts-empty: true
  cases:
    - program: psql
      requires: package postgresql, server postgresql
    - program: sqlite3
      requires: package sqlite
    - program: mysql mariadb
      requires: package mysql, package mariadb, server mysql, server mariadb
      credentials: "{-p}"
    - matching: (?is)^\s*(select|show|\\l|\\d)
      not-matching: (?i)\b(create|insert|update|delete|drop|alter|grant)\b|\\gexec
      effect: query
    - with: -l --list -V --version
      effect: query
    - matching: (?i)\bcreate\s+(unique\s+)?(database|table|user|role|schema|index|extension|view|sequence)\s++(?!if\s+not\s+exists)
      not-matching: (?i)\bdrop\s|not\s+exists\s*\(|\bexception\b
      creates: object {all}
      rerun-fix: Look for the object first, or write `CREATE ... IF NOT EXISTS` where the database has that form.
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
      not-matching: (?i)on\s+(conflict|duplicate)|not\s+exists|\b(delete\s+from|truncate|drop)\b
      adds: row {all}
      rerun-fix: Make the `INSERT` skip or replace a row that exists, as `ON CONFLICT` does.
    - matching: (?i)\bdrop\s
      stakes: leak

createdb:
  values: -h -p -U -O -T -E -D -l -S --*
  flags: --echo --no-password --password
  effect: change
  exact: true
  creates: object {1}

createuser:
  values: -h -p -U -c -g --host --port --username --connection-limit --role
  effect: change
  exact: true
  creates: object {1}

dropdb, dropuser:
  values: -h -p -U
  effect: change
  stakes: leak
  exact: true
  cases:
    - without: --if-exists
      deletes: object {1}
      rerun-fix: Add `--if-exists`.
      rerun-option: --if-exists
    - with: --if-exists
      clears: object {1}

pg_dump, pg_dumpall, mysqldump, mongodump:
  values: -p
  effect: fetch
  stakes: leak
  cases:
    - program: mysqldump mongodump
      credentials: "{-p}"

pg_restore, mongorestore, flyway, liquibase, sqlcmd, mongosh, mongo:
  values: -p -P
  effect: change
  cases:
    - program: mongorestore mongosh mongo
      credentials: "{-p}"
    - program: sqlcmd
      credentials: "{-P}"

pg_isready:
  effect: read

mysqladmin, redis-cli:
  values: -p -a
  effect: change
  cases:
    - program: mysqladmin
      credentials: "{-p}"
    - program: redis-cli
      credentials: "{-a}"
    - matching: (?i)^(ping|status|version|info|get)$
      effect: query
