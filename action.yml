name: failpath
description: Find what goes wrong when a Terraform or OpenTofu provisioner, a boot script or a Harness deployment fails.

inputs:
  paths:
    description: The files and folders to check, one on each line.
    default: .
  fail-on:
    description: The lowest level that fails the step (error, warning, note or never). If empty, failpath's own default.
  since:
    description: A git revision. failpath compares with its merge base with HEAD, so fetch it and the history between them.
  baseline:
    description: A file of findings that are not to be reported.
  config:
    description: The configuration file.
  args:
    description: More arguments of `failpath check`, one on each line, with no shell quoting.
  working-directory:
    description: The folder to run in.
    default: .

outputs:
  sarif:
    description: The path of the SARIF report, also if findings failed the step. Empty if failpath could not do its job.
    value: ${{ steps.check.outputs.sarif }}

runs:
  using: composite
  steps:
    # GitHub's runners have a JDK 17 beside their default one, so most jobs need no download.
    - id: installed
      name: Look for a JDK
      shell: bash
      run: |
        for jdk in "${JAVA_HOME_17_X64:-}" "${JAVA_HOME_17_ARM64:-}" "${JAVA_HOME_17_arm64:-}"; do
          if [ -n "$jdk" ] && [ -x "$jdk/bin/javac" ]; then
            echo "path=$jdk" >>"$GITHUB_OUTPUT"
            break
          fi
        done
    - id: downloaded
      if: steps.installed.outputs.path == ''
      uses: actions/setup-java@v5
      with:
        distribution: temurin
        java-version: 17
        set-default: false
        overwrite-settings: false
    - id: check
      name: Run failpath
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        JAVA_HOME: ${{ steps.installed.outputs.path || steps.downloaded.outputs.path }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_ARGS: ${{ inputs.args }}
      run: sh "$GITHUB_ACTION_PATH/src/dist/run-action"
