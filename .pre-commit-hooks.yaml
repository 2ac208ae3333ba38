- id: failpath
  name: failpath
  description: Find what goes wrong when a provisioner, a boot script or a Harness deployment fails. Builds on first use.
  entry: bin/failpath check --hook
  language: script
  # One process sees all the files, so a module is checked once.
  require_serial: true
  # A commit that only deletes a file passes no file, and may drop a cleanup.
  always_run: true
  # A script or a template stands for the modules that use it, and may have any name. Submodules are left out.
  types: []
  types_or: [file, symlink]

- id: failpath-system
  name: failpath
  description: The same, with the failpath that is on the PATH.
  entry: failpath check --hook
  language: system
  require_serial: true
  always_run: true
  types: []
  types_or: [file, symlink]
