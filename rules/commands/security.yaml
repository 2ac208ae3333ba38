# Keys, certificates and secret stores. The schema is in docs/commands.md.

# Credentials in any command line. An option with a secret's name, such as --password, needs no entry.
# A line can be very long, so no pattern may search to its end again from every place where it could start.
"*":
  cases:
    - credential-text: '://(?!git@)((?:\$\{[^{}]*+}|[^\s/"''])+)@'
    - credential-text: (?i)\b(?:authorization|cookie)[\\"']*\s*[:=]\s*[\\"']*(?:(?:bearer|basic|token)\s+)?((?:\$\{[^{}]*+}|[^"'\\\r\n])++)
    - credential-text: (?i)\bbearer\s+([\w.~+/=-]{6,})
    - credential-text: (?i)\b(?:identified\s+(?:with\s+\w+\s+)?by|password)[\s(]+\\?['"]([^'"]+)
    - credential-text: \b(?:echo|printf)\s+(?:-\w+\s+)?([^|]{1,400})\|[^|;&]{0,200}(?:chpasswd|(?<![/\w])passwd|--password-stdin|--with-token|sudo\s+-S|kinit)
    - credential-text: (?:chpasswd|--with-token|--password-stdin)\s*<<<\s*(\S+)
    - credential-text: (?:\s|://)[\w.-]+:(?://)?((?:\$\{[^{}]*+}|[^\s@"'])+)@(?!sha)\w
    - credential-text: (?i)[?&](?:sig|signature|x-amz-signature)=([^&\s"']+)
    - credential-text: hooks\.slack\.com/services/([\w/]+)
    - credential-text: (?i)(?:[._]password|_authToken|(?<![\w-])(?:password|requirepass))\s+(?:password\s+|for\s+\S+\s*=\s*)?(?![-|&;<>=:])(\\?"[^"]*|'[^']*|[^\s;"']+)
    - credential-text: \b(?:openssl\b(?:(?!\bopenssl\b).)*?\s-k|ldap\w++(?:(?!\bldap\w).)*?\s-w|cf login\b(?:(?!\bcf login\b).)*?\s-p|k3s\b(?:(?!\bk3s\b).)*?\s-t|ipmitool\b(?:(?!\bipmitool\b).)*?\s-P|ConvertTo-SecureString)\s+(\\?"[^"]*|'[^']*|[^\s;"']+)
    - credential-text: \b(?:rabbitmqctl (?:add_user|change_password)|net user)\s+\S+\s+([^\s;]+)
    - credential-text: \s(?:-U\s*|--user[= ])\\?["']?[\w.@\\/${}-]++%([^\s;"']+)
    - credential-text: \blftp\s(?:(?!\blftp\b)[^;|&])*?(?<=\s)-u\s*\\?["']?[^\s,]++,([^\s;"']+)
    - credential-text: (?<![\w/:.-])https?\s(?:(?!\bhttps?\s)[^;|&])*?(?<=\s)(?:-a|--auth)[\s=]\\?["']?[^\s:]++:([^\s;"']+)
    - credential-text: \bmc\s+(?:alias\s+set|config\s+host\s+add)\s+\S+\s+\S+\s+\S+\s+([^\s;]+)
    - credential-text: \bsqlplus\s+(?:-\w+\s+)*\w+/([^\s@]+)
    - credential-text: \s-u\s*[\w.@-]+:(?!\d+\b)([^\s;"']+)

# Without a terminal, ssh-keygen answers its own question about overwriting with no, and fails.
ssh-keygen:
  values: -f -t -b -N -C -m -P -R -F -s -I -n -V -a -E -r -Y
  effect: change
  exact: true
  credentials: "{-N} {-P}"
  creates: path {-f}, path {-f}.pub
  destroys: path {-f}
  rerun-fix: Make the key only if it is missing, with `[ -f KEY ] || ssh-keygen ...`.
  leftover-fix: Do not remove or overwrite the old key, and make one only if it is missing, with `[ -f KEY ] || ssh-keygen ...`.
  cases:
    - with: -y -l -F -e -L -B -r
      effect: read
      creates: ""
    - with: -R
      stakes: harmless
      creates: ""
    - with: -p -s -A -H -c -k -Y
      creates: ""
    - matching: (?m)\A\s*y(es)?$
      without: -y -l -F -e -L -B -r -R -p -s -A -H -c -k -Y
      creates: ""
      ensures: path {-f}, path {-f}.pub
    - with: -y -l -F -e -i -L -B -r -R -p -s -A -H -c -k -Y
      destroys: ""
    - without: -N -P -y -l -F -e -i -L -B -r -R -A -H -s -k -Q -Y -p -c -M -G -T
      question-fix: Add `-N ''` for a key with no passphrase, and name its file with `-f`.

ssh-add, ssh-agent:
  effect: change
  exact: true
  cases:
    - program: ssh-add
      preparatory: true
    - with: -l -L
      effect: read
    - with: -d -D -k
      stakes: harmless

openssl:
  values: -out -keyout -in -passin -passout
  credentials: "{-passin} {-passout}"
  effect: read
  expects: package openssl
  cases:
    - is: "*"
    - with: -out -keyout
      effect: change
      writes: path {-out}, path {-keyout}
    - is: genrsa|genpkey|gendsa|ecparam
      not-matching: ^-genparam$
      destroys: path {-out}
      rerun-fix: Make the key only if it is missing, with `[ -f KEY ] || openssl ...`.
    - is: ecparam
      without: -genkey
      destroys: ""
    - is: req
      without: -key
      destroys: path {-keyout}
      rerun-fix: Make the key only if it is missing, with `[ -f KEY ] || openssl ...`.
    - is: enc|aes*|smime|cms
      transfers: true
    - is: s_client
      effect: query

gpg, gpg2:
  values: -o --output
  effect: change
  needs-input: true
  expects: package gpg, package gnupg
  cases:
    - with: --dearmor --list-keys --verify --fingerprint --export
      without: -o --output
      effect: read
    - with: -o --output
      without: --yes -o=-|/dev/null --output=-|/dev/null
      creates: path {-o|--output}
      rerun-fix: Add `--yes`, or gpg stops to ask before it overwrites the file.
    - with: -o --output
      without: --no
      overwrite-option: --yes
    - with: -e -c --encrypt --symmetric
      needs-input: false
      transfers: true
    - with: --recv-keys --recv-key
      attempts: one
    - with: -k -K --list-secret-keys --list-public-keys --show-keys
      without: -o --output
      effect: read
    - with: --import --recv-keys --recv-key
      preparatory: true
      provides: keyring gpg
    - with: --verify
      requires: keyring gpg

keytool:
  values: -alias -keystore -storepass -file
  effect: change
  requires: package java, package openjdk, package jdk, package jre, package temurin
  cases:
    - with: -importcert -import
      matching: (^-|/)cacerts$
      creates: alias {-alias}
      rerun-fix: Import it only if it is missing, with `keytool -list -alias NAME ... || keytool ...`, and name the same keystore and password in both.
    - with: -delete
      deletes: alias {-alias}
    - with: -list
      effect: read

certbot, htpasswd:
  effect: change
  cases:
    - program: htpasswd
      with: -b
      credentials: "{last}"
    - program: htpasswd
      requires: package apache, package httpd
    - program: certbot
      requires: package certbot
    - program: certbot
      not-matching: ^(renew|delete|revoke|register|--dry-run)$
      provides: path /etc/letsencrypt/live
    - is: certificates
      effect: read

kinit, klist, kdestroy:
  effect: change
  exact: true
  requires: package krb
  cases:
    - program: kinit
      preparatory: true
      provides: login kerberos
    - program: klist
      effect: read
      requires: login kerberos
    - program: kdestroy
      stakes: harmless

vault, bao:
  values: -path
  effect: change
  cases:
    - is: "*"
    - is: kv|secrets|auth|operator|policy|token|lease|audit *
    - is: status|read|list|version
      effect: query
    - is: "* get|list|read|lookup"
      effect: query
    - is: login
      credentials: "{1}"
    - is: kv put|patch
      credentials: "{rest}"
    - is: operator unseal
      credentials: "{1}"
    - is: operator init
      not-matching: ^-status
      creates: cluster this-vault
      rerun-fix: Run it only on a new server, with `vault operator init -status || vault operator init ...`.
    - is: secrets|auth|audit enable
      creates: mount {all}
      rerun-fix: Enable it only if it is missing, with `vault ... list | grep -q '^PATH/' || vault ... enable ...`.
    - matching: ^(delete|revoke|destroy|disable|remove-peer)$
      stakes: leak
    - program: vault
      requires: package vault
    - program: bao
      requires: package bao, package openbao
    - is: login
      preparatory: true
      provides: login vault
    - is: read|write|list|delete|kv|secrets|auth|policy|token|lease|audit
      requires: login vault, server vault, cluster this-vault
    - is: status|login|operator
      requires: server vault
    - is: secrets enable
      provides: engine {-path|1}
    - is: auth enable
      provides: engine auth/{-path|1}
    - is: read|write
      requires: engine {1:folder}, engine {1:folder:folder}
    - is: kv put|get|patch
      requires: engine {1:folder}, engine {1:folder:folder}

consul, nomad:
  effect: change
  cases:
    - is: "*"
    - is: kv|acl|services|operator|catalog|node|job *
    - is: members|info|version|catalog|status|validate
      effect: query
    - is: "* get|list|status"
      effect: query
    - is: acl bootstrap
      creates: bootstrap-token this-cluster
    - matching: ^(leave|force-leave|delete|deregister|drain|stop)$
      stakes: leak
    - program: consul
      requires: package consul
    - program: nomad
      requires: package nomad
    - program: consul
      is: members|info|catalog|kv|acl|services|operator|join
      requires: server consul
    - program: nomad
      is: status|run|job|node|server|acl|operator
      requires: server nomad
    - is: server members
      effect: query
    - is: operator raft list-peers
      effect: query
    - is: keygen
      effect: none
