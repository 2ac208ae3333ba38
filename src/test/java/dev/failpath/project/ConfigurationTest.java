package dev.failpath.project;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import dev.failpath.command.EntryChecks;
import dev.failpath.project.options.Configuration;
import dev.failpath.rule.catalogue.Rules;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {
    private static final String SCHEMA = Samples.read(Path.of("docs/failpath.schema.json"));

    @TempDir
    Path folder;

    @Test
    void levelsExcludesAndOverridesApplyByPath() {
        Stream.of("app", "legacy/old", "vendor/x", "app/examples/one")
                .forEach(module -> Samples.write(folder, module + "/main.tf", Samples.localExec("mkdir out")));
        configure(
                "\uFEFFrules: {not-idempotent: error}\r\nexclude: [/vendor, examples/]\r\noverrides: [{paths: ['legacy/**'], rules: {not-idempotent: note}}]");

        assertThat(Cli.report(folder)
                        .get("findings")
                        .valueStream()
                        .map(each -> each.get("file").asText() + " "
                                + each.get("severity").asText()))
                .containsExactly("app/main.tf error", "legacy/old/main.tf note");
        assertThat(Cli.findings(folder, "vendor/x/main.tf")).isEmpty();
    }

    @Test
    void theShortEndingIsReadUnlessTheLongOneIsThereToo() {
        Samples.write(folder, "main.tf", Samples.localExec("mkdir out"));
        Samples.write(folder, ".failpath.yml", "rules: {not-idempotent: off}");
        assertThat(Cli.findings(folder)).isEmpty();

        configure("version: 1");
        Cli both = Cli.run(folder);

        assertThat(both.status()).isOne();
        assertThat(both.err()).startsWith("failpath: .failpath.yml is not read").hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            exclude: [deploy/]                                            | deploy:1
            exclude: [deploy/**]                                          | deploy:1 x/deploy/main.tf:3
            exclude: [deploy]                                             | ''
            overrides: [{paths: [deploy/], rules: {not-idempotent: off}}] | deploy:1
            """)
    void aTrailingSlashMatchesOnlyFolders(String configuration, String places) {
        Samples.write(folder, "main.tf", Samples.localExec("sh ./deploy"));
        Samples.write(folder, "deploy", "useradd app\n");
        Samples.write(folder, "x/deploy/main.tf", Samples.localExec("mkdir out"));
        configure(configuration);

        assertThat(String.join(" ", Cli.scriptFindings(folder)).replace("not-idempotent ", ""))
                .isEqualTo(places);
    }

    @Test
    void theCommandLineWins() {
        Samples.write(folder, "main.tf", Samples.localExec("mkdir ${var.name}") + "variable \"name\" {}");
        Samples.write(folder, "prod.tfvars", "name = \"configured\"");
        configure("rules: {not-idempotent: off}\nvar-files: [prod.tfvars]");

        assertThat(Cli.findings(folder)).isEmpty();
        assertThat(Cli.run(folder, "--enable", "not-idempotent").out()).contains("`configured` exists");
        assertThat(Cli.run(folder, "--enable", "not-idempotent", "--var", "name=flag")
                        .out())
                .contains("`flag` exists");
        assertThat(Cli.findings(
                        folder,
                        "--config",
                        Samples.write(folder, "other.yaml", "# empty").toString()))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ./network-call.sh                            | ./network-call.sh: {attempts: one} | missing-retry
            bash network-call.sh                         | network-call.sh: {attempts: one}   | missing-retry
            ./notify; true                               | notify: {stakes: harmless}         |
            ./notify; true                               | other: {stakes: harmless}          | masked-failure
            curl -f -o /tmp/f https://example.com; true  | curl: {stakes: harmless, attempts: several} |
            show; true                                   | show: {prints: file}               | masked-failure
            """)
    void aTeamDescribesItsOwnCommands(String command, String entry, String rule) {
        Samples.write(folder, "main.tf", Samples.localExec(command));
        configure("commands:\n  " + entry);

        assertThat(Cli.findings(folder)).isEqualTo(rule == null ? List.of() : List.of(rule + " main.tf:3"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            exlude: [a]                       | unknown key `exlude`; the nearest is `exclude`
            rules: {missing-rety: off}        | unknown rule `missing-rety`; the nearest is `missing-retry`
            rules: {bashism: warn}            | `bashism` takes one of error, warning, note, off, not `warn`
            rules: [bashism]                  | this must be written as `key: value`
            exclude: vendor                   | `exclude` takes a list, such as `[a, b]`
            exclude: ['a[']                   | `a[` is no pattern for paths, such as `examples/**`
            overrides: [{rules: {}}]          | an override needs `paths`
            var-files: [../secret.tfvars]     | `var-files` must name a file inside the project
            version: 2                        | this failpath reads `version: 1`; a later one needs a later failpath
            commands: {x: {atempts: one}}     | unknown key `atempts`; the nearest is `attempts`
            commands: {x: {creates: "p {z}"}} | `creates` cannot be `p {z}`; see docs/commands.md
            commands: {x: flaky}              | a command needs keys under it, such as `attempts: one`
            """)
    void aFaultIsNamedWithItsLine(String line, String message) {
        configure("# settings\n" + line);

        assertThat(Cli.run(folder)).isEqualTo(new Cli(2, "", "failpath: .failpath.yaml:2: " + message + "\n"));
    }

    @Test
    void whatGitIgnoresIsNotSearchedUnlessItIsNamed() {
        Samples.write(folder, ".gitignore", "build/\n");
        Samples.write(folder, "build/copy/main.tf", Samples.localExec("mkdir out"));
        Samples.commit(folder);

        assertThat(Cli.findings(folder)).isEmpty();
        assertThat(Cli.findings(folder, "build")).hasSize(1);
    }

    @Test
    void theSchemaKnowsWhatTheCodeKnowsAndBothTakeTheManualsExample() {
        JsonNode schema = new Cli(0, SCHEMA, "").json();
        String example = Samples.read(Path.of("docs/configuration.md"))
                .split("```yaml\n", -1)[1]
                .split("```", -1)[0];
        Stream.of("common.tfvars", "infra/main.tf", "infra/env/prod.tfvars")
                .forEach(file -> Samples.write(folder, file, ""));
        configure(example);

        assertThat(schema.get("properties").fieldNames()).toIterable().containsExactlyElementsOf(Configuration.KEYS);
        assertThat(schema.at("/definitions/rules/properties").fieldNames())
                .toIterable()
                .containsExactlyElementsOf(Rules.ids());
        assertThat(schema.at("/definitions/command/properties").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrderElementsOf(EntryChecks.keys());
        assertThat(Cli.run(folder, "--write-baseline", "new.json").status()).isZero();
        assertThat(Stream.of(example, "rules: {bashisn: note}")
                        .map(yaml -> SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                                .getSchema(SCHEMA)
                                .validate(yaml, InputFormat.YAML)
                                .size()))
                .containsExactly(0, 1);
    }

    private void configure(String text) {
        Samples.write(folder, ".failpath.yaml", text);
    }
}
