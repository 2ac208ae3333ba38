# The naming habits of scripts and Unix systems. docs/commands.md gives an example for each key.
# What one program does belongs in rules/commands/.

# The next five keys are lists of Java regular expressions. Each is searched for anywhere, and case is ignored.

# A branch that only prints such a word after a failure, and goes on, has forgotten to exit.
alarm-words: [error, fail, fatal, '\b(could ?n.?t|can ?n.?t|can.t|unable to)\b']

# With one of these in the same message, the author goes on deliberately.
acceptance-words: ['\b(warn|skip|continu|ignor|already|optional|non-fatal|anyway|may |manual)']

# Files that record finished work. No other program writes a script's marker.
marker-files: ['(done|provisioned|installed|initiali[sz]ed|completed?|marker|stamp)$']

# Files that may grow, or be lost, without harm. An unknown part of a path reads ${name}.
log-files:
  - '/logs?/'
  - '(?<![a-z])(logs?|logfile|debug|history)(?![a-z])[^/]*$'
  - '\.(out|err)$'
  - GITHUB_ # $GITHUB_OUTPUT, $GITHUB_ENV and the like

# What the name of a backup adds to that of the original, as in `conf.bak` or `conf-$(date +%F)`.
backup-suffixes: ['^[._-](ba?k|bkp|backup|orig|original|old|saved?)(?![a-z])', '^~$', '^[._-]\uFFFC$']

# An unknown argument with such a name may hold options, and so the very flag that makes a command safe.
option-variables: ['(opts?|options|flags|args|params)\b']

# The next keys are lists of the endings of paths.

# A line that is appended to these files twice does no harm.
repeatable-files: [known_hosts]

# These files only set up a user's shell, so a line that is appended twice is housekeeping.
profile-files: [.bashrc, .bash_profile, .bash_aliases, .zshrc, .profile]

# A program with such an ending is a script, so it is reported as unread if the project lacks it.
script-endings: [.sh, .bash, .py, .ps1, .rb, .pl]

# A file with such an ending and no #! line is a shell script, so a loop over a pattern that matches it is followed.
shell-script-endings: [.sh]

# When a run is given a file with one of these endings, it looks through all modules for one that uses the file. For any
# other file it first asks git whether the file's name is mentioned anywhere. "" stands for no ending.
likely-script-endings: ["", .sh, .bash]
template-endings: [.tftpl, .tpl, .tmpl, .template]

# The next four keys are lists of whole folders.

# Every machine has these, so `cp a /tmp` makes /tmp/a.
standard-folders: [/, /tmp, /etc, /opt, /srv, /mnt, /var, /var/tmp, /var/lib, /var/www/html, /usr/local, /usr/share, '${HOME}']

# A file in one of these runs by its bare name.
program-folders: [/bin, /sbin, /usr/bin, /usr/sbin, /usr/local/bin, /usr/local/sbin, /opt/bin, '${HOME}/bin', '${HOME}/.local/bin']

# A file in one of these defines the systemd unit of its name.
unit-folders: [/etc/systemd/system, /lib/systemd/system, /usr/lib/systemd/system]

# An entry of one of these comes with the package of its name, as /etc/nginx does.
package-folders: [/etc, /var/lib, /usr/share]

# The next five keys are lists of the beginnings of paths.

# These files tell a package manager where packages come from, and whose signature to trust.
package-sources: [/etc/apt/sources.list, /etc/apt/keyrings, /etc/apt/trusted.gpg, /usr/share/keyrings/, /etc/yum.repos.d, /etc/zypp/repos.d]

# These files come with the machine, so a script that sources one is not reported as unread.
system-paths: [/etc/, /usr/, /lib/, /dev/, '${HOME}/.']

# Writing to a device changes no state.
device-folders: [/dev/]

# Writing a file here is taken never to fail.
temporary-folders: [/tmp/, /var/tmp/]
# Only root may write here.
root-folders: [/etc/, /usr/, /lib/, /boot/, /root/]

# A file with one of these in its path can tell ssh which machines to trust.
ssh-settings: [known_hosts, ssh/config, ssh_config, ansible.cfg]

# All of these count as one folder, the same as ~. A final * stands for any user's name.
home-folders: [/root, /home/*]

# With one of these as its only argument, any program only describes itself.
help-options: [--version, --help]

# The help of not-idempotent for a >> that adds the same text on every run.
append-fix: Append only if the text is missing, by putting `grep -qF TEXT FILE ||` before the command, with a line of the text for TEXT.
