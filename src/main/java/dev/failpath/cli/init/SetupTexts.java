package dev.failpath.cli.init;

import java.nio.file.Files;
import java.nio.file.Path;

/** A first configuration, and the hook and the CI job that run failpath. */
public final class SetupTexts {
    public static final String BASELINE = ".failpath-baseline.json";

    public static final String CONFIGURATION = """
            # The configuration of failpath. Paths start at this folder.
            version: 1

            # The findings that are accepted for now. Comment this line out to see them.
            # After you fix some: failpath check --write-baseline .failpath-baseline.json
            baseline: .failpath-baseline.json

            # The level of a rule: error, warning, note or off. `failpath rules` lists them.
            # rules:
            #   masked-failure: error

            # Paths whose findings are not reported, as in .gitignore.
            # exclude: [vendor, examples/**]
            """;

    private static final String HOOK = """
            # For pre-commit, in .pre-commit-config.yaml:
            repos:
              - repo: https://github.com/OWNER/failpath
                rev: vVERSION
                hooks:
                  - id: failpath
            """;

    private static final String GITHUB = """
            # For GitHub Actions, in .github/workflows/failpath.yml:
            name: failpath
            on: pull_request
            permissions:
              contents: read
            jobs:
              failpath:
                runs-on: ubuntu-latest
                steps:
                  - uses: actions/checkout@v5
                    with:
                      fetch-depth: 0
                  - uses: OWNER/failpath@vVERSION
                    with:
                      since: ${{ github.event.pull_request.base.sha }}
            """;

    private static final String GITLAB = """
            # For GitLab CI, in .gitlab-ci.yml:
            failpath:
              image: buildpack-deps:bookworm-scm
              variables:
                ARCHIVE: https://github.com/OWNER/failpath/releases/download/vVERSION/failpath-VERSION-linux-x86_64.tar.gz
              script:
                - curl -fsSL --retry 3 -o /tmp/failpath.tar.gz "$ARCHIVE"
                - mkdir -p /tmp/failpath
                - tar -xzf /tmp/failpath.tar.gz -C /tmp/failpath --strip-components=1
                - /tmp/failpath/bin/failpath check --report gitlab=code-quality.json
              artifacts:
                when: always
                reports:
                  codequality: code-quality.json
            """;

    private SetupTexts() {}

    /** The job is for GitLab if the project has its file, and otherwise for GitHub. */
    public static String hookAndCi(Path root, String version) {
        return String.join(
                        "\n",
                        HOOK,
                        Files.exists(root.resolve(".gitlab-ci.yml")) ? GITLAB : GITHUB,
                        "OWNER/failpath stands for where failpath is hosted. Its docs/ci.md has more recipes.\n")
                .replace("VERSION", version);
    }
}
