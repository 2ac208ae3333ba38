# The words by which failpath recognises a secret, to mask it in reports. See docs/secrets.md.
#
# A name is split into lower-case words: `dbPassword`, `db_password` and `DB-PASSWORD` all give `db` and `password`.
# The words are read from the last to the first, and the first property or secret word that is met decides.

# A name is examined only if it contains one of these, in any case. Most names are ruled out by this quick test alone,
# so every word that is added below needs a stem here.
stems: [pass, pw, secret, token, key, cred, auth, psk, _pat]

# Names that are secret as a whole, in exactly this case.
whole-names: [KEY]

# Regular expressions for one whole secret word. A leading `.*` covers words that are run together: `PGPASSWORD`.
secret-words:
  - '.*(password|passwd|passphrase|secret|token|credential)s?'
  - '.*(api|auth|access|secret|private|priv|master)keys?'
  - '.*(?<!by|com)pass'
  - '.+pwd(?<!oldpwd)'
  - pw
  - psk
  - creds

# Regular expressions that are searched for in a secret's name, in any case. The first list tells a password, which may
# hold any symbol. The second tells an option or a variable that takes the secret itself: `--private-key` takes a path,
# and `--secret` a name.
passwords: ['pass(word|wd|phrase)?$', 'pwd?$']
credentials: ['pass(word|wd|phrase)?$', 'pwd$', 'token$', '[a-z][-_]secret$', '(api|auth|secret|secret.access|account|license)[-_]?key$']

# Secret words only after another word: `db_pwd`, but not the shell's `PWD`.
secret-unless-first: [pwd]

# Secret words only at the end of a name: `basic_auth`, but not `auth_mode`.
secret-if-last: [auth, pat]

# Secret words after any other word but the kinds below: `api_key`, but not `key` or `public_key`.
key-words: [key, keys]

# Before a key word, these make the key public or a mere identifier.
public-key-kinds:
  [public, pub, recv, host, gpg, kms, partition, sort, hash, range, tag, label, state, object, cache, parameter]

# After a secret word, these name something about the secret: `password_file`.
properties:
  [file, files, filename, path, dir, folder, name, names, id, ids, arn, url, uri, endpoint, ref, length, size, count,
   type, version, ttl, enabled, namespace, policy, prefix, stdin, script, command, cmd, authentication]

# Properties that are secret themselves directly after a certain word. The `secret_id` of a Vault role is a password.
secret-properties:
  secret: [id]

# A name that starts with one of these is a switch or a command: `create_secret`.
verbs: ["no", ask, use, has, is, enable, create, get, fetch, generate, rotate, delete]

# Keys whose value is the name of the `value` beside them: `{name: DB_PASSWORD, value: x}`.
naming-keys: [name, key]

# Arguments that name the file which a block writes. If the file is a `.env` file, the block's `content` is secret.
file-path-keys: [destination, filename]

# A value that starts like this only says where a secret is kept, and is not masked.
path-starts: ["~/", ./, ../, /etc/, /home/, /root/, /tmp/, /var/, /opt/, /run/]
