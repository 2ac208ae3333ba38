package dev.failpath.secret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import dev.failpath.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Plants a marker at every place where a secret may stand, and searches every format for it. */
class SecretsTest {
    private static final String MARKER = "hunter2";

    private static final List<String> COMMANDS = Stream.of(
                    Stream.of("text", "json", "sarif", "github", "gitlab", "junit")
                            .map("check --format "::concat),
                    Stream.of("text", "json", "markdown", "mermaid", "html").map("simulate @ --format "::concat),
                    Stream.of("check --diff --unsafe-fixes"))
            .flatMap(Function.identity())
            .toList();

    @TempDir
    Path folder;

    static Stream<String> scripts() {
        return """
                PGPASSWORD=hunter2 psql -f load.sql
                export API_TOKEN="a hunter2"; mkdir "$API_TOKEN"
                db_pass='$hunter2 b'; mkdir $db_pass; $db_pass
                : "${GH_TOKEN:-hunter2}"; mkdir "${GH_TOKEN:-hunter2}"
                SECRET_KEY=$(echo hunter2 | base64)
                plain=x; AWS_SECRET_ACCESS_KEY=a/hunter2; sh "$AWS_SECRET_ACCESS_KEY.sh"; . "./$AWS_SECRET_ACCESS_KEY"
                docker run -e "DB_PASSWORD=a hunter2" app
                curl -u deploy:hunter2 -o a https://example.com/a
                curl -fsSu "deploy:a hunter2" -o a https://example.com/a
                curl --user=deploy:hunter2 -o a https://example.com/a
                x=$(sudo /usr/bin/curl -udeploy:hunter2 https://example.com/a)
                ssh host "curl -u deploy:hunter2 https://example.com/a"
                git clone https://ci:hunter2@example.com/r.git
                url=https://hunter2@example.com; mkdir $url; $url
                curl -H "Authorization: Bearer hunter2" https://example.com/a
                curl -H 'X-Api-Key: hunter2' https://example.com/a
                curl -d '{"user": "a", "password": "hunter2"}' https://example.com/a
                curl "https://example.com/a?access_token=hunter2&b=c"
                tool --password hunter2
                tool --client-secret=hunter2
                mysql -uroot -phunter2 -e "create database a"
                mysql -e "create user a identified by 'hunter2'"
                psql -c "alter user a password 'hunter2'"
                sshpass -p hunter2 ssh host reload
                docker login -u a -p hunter2 registry
                echo hunter2 | docker login --password-stdin registry
                echo root:hunter2 | chpasswd
                kubectl create secret generic a --from-literal=b=hunter2
                vault login hunter2
                curl -H "PRIVATE-TOKEN:hunter2" https://example.com/a
                curl -d "{\\"password\\":\\"hunter2\\"}" https://example.com/a
                curl https://bob:a/hunter2@example.com/a
                GITHUB_PAT=hunter2; PASSWORDS=(a hunter2); DB_PASSWORD+=hunter2
                mysqladmin -u root password hunter2
                helm upgrade --install a ./a --set db.password=hunter2
                """.lines();
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void aSecretInAScriptIsInNoOutput(String line) {
        String script = "useradd app; " + line + "; echo done";
        String escaped = script.replace("${", "$${");
        Samples.write(folder, "step.sh", script + "\n");
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec("sh step.sh")
                        + Samples.localExec(escaped.replace("\\", "\\\\").replace("\"", "\\\""))
                                .replace("\"step\"", "\"quoted\"")
                        + Samples.localExec("@")
                                .replace("\"step\"", "\"heredoc\"")
                                .replace("\"@\"", "<<-SH\n" + escaped + "\nSH"));

        assertHidden(".");
    }

    @Test
    void aSecretMaySpanLines() {
        Samples.write(folder, "main.tf", Samples.localExec("sh step.sh"));
        Samples.write(folder, "step.sh", """
                mkdir out
                PRIVATE_KEY="first
                hunter2"
                curl -o a \\
                  -u deploy:hunter2 https://example.com/a
                cat > app.yaml <<EOF
                env:
                - value: hunter2
                  name: DB_PASSWORD
                token: |
                  hunter2
                EOF
                """);

        assertHidden(".");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ${local.password}                  | locals { password = "hunter2" }
            ${local.db.password}               | locals { db = { password = "hunter2" } }
            ${values(local.db)[0]}             | locals { db = { "api_key" = "hunter2" } }
            ${local.secrets.db}                | locals { secrets = { db = "hunter2" } }
            ${local.token}                     | locals { token = "a-${"hunter2"}" }
            ${lower(var.db_password)}          | variable "db_password" { default = "hunter2" }
            ${strrev(strrev(var.db_password))} | variable "db_password" { default = "hunter2" }
            ${var.given_password}              | variable "given_password" {}
            ${var.flag_password}               | variable "flag_password" {}
            ${local.env[0].value}              | locals { env = [{ name = "DB_PASSWORD", value = "hunter2" }] }
            a; echo ${var.odd_password}        | variable "odd_password" {}
            a; curl -u bob:${var.a ? "hunter2" : "b"} | variable "a" {}
            a; TOKEN=${coalesce(var.a, "hunter2")} | variable "a" { default = "" }
            ${local.alias} | locals { alias = local.read_password }
            a; ${join(" ", ["curl", "-u", "bob:hunter2"])} | # nothing
            a; ${var.script}                   | variable "script" {}
            """)
    void aValueUnderASecretsNameIsInNoOutput(String operand, String declaration) {
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec("useradd " + operand + "; echo done") + declaration
                        + "\nlocals { read_password = file(\"p.txt\") }\n");
        Samples.write(folder, "p.txt", MARKER);
        Samples.write(folder, "terraform.tfvars", """
                given_password = "hunter2"
                odd_password   = "a&hunter2"
                other = [
                  "hunter2:a",
                ]
                script = "./deploy hunter2" # was hunter2
                """);

        assertHidden(declaration.contains("flag_password") ? ". --var flag_password=hunter2" : ".");
    }

    @Test
    void aSecretInTheEnvironmentIsInNoOutput() {
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec(". ./.env; mkdir $PGPASS; mkdir $FROM_FILE")
                        .replace("command", "environment = { PGPASS = \"hunter2\" }\ncommand"));
        Samples.write(folder, ".env", "export FROM_FILE=hunter2\nOTHER=a&hunter2\nLAST=$(./ask hunter2)\n");

        assertHidden(".");
    }

    @Test
    void aCommandMayGoOnOverTheItemsOfAList() {
        Samples.write(
                folder,
                "main.tf",
                Samples.remoteScript()
                        .replace(
                                "script = \"step.sh\"",
                                "inline = [\n\"useradd app\",\n\"mysql \\\\\",\n\"  -phunter2 db\",\n]"));

        assertHidden(".");
    }

    @Test
    void aSecretInJsonIsInNoOutput() {
        Samples.write(folder, "main.tf.json", """
                {"variable": {"a": {"default": "hunter2", "sensitive": true}, "db_password": {"default": "hunter2"}},
                 "resource": {"terraform_data": {"a": {"provisioner": {"local-exec": {
                   "environment": {"TOKEN": "hunter2"}, "command": "mkdir ${var.db_password} $TOKEN"}}}}}}
                """);

        assertHidden(".");
    }

    @Test
    void aSecretInAPipelineIsInNoOutput() {
        String pipeline = Samples.read(Samples.FIXTURES.resolve("formats/version-1/release.yaml"));
        String settings = """
                environmentVariables:
                  - {name: AWS_SECRET_ACCESS_KEY, type: String, value: hunter2}
                  - name: API_TOKEN

                    # a comment
                    value: hunter2
                backendConfig:
                  spec:
                    content: |
                      access_key = "hunter2"
                """;
        Samples.write(
                folder,
                "p.yaml",
                pipeline.replace(
                        "                    provisionerIdentifier",
                        settings.indent(20) + "                    provisionerIdentifier"));

        assertThat(Cli.run(folder, "simulate", "p.yaml", "--format=html").out()).contains("access_key");
        assertHidden("p.yaml");
    }

    @ParameterizedTest
    @ValueSource(strings = {"locals { password = a hunter2 }", "locals {\npassword = \"a\" hunter2\n}"})
    void aSyntaxErrorQuotesNoSecret(String text) {
        Samples.write(folder, "main.tf", text + "\n" + Samples.localExec("true"));

        for (String command : List.of("check", "simulate")) {
            Cli run = Cli.run(folder, command);
            assertThat(run.out() + run.err()).contains("main.tf:").doesNotContain(MARKER);
        }
    }

    @Test
    void aTeamNamesTheCredentialsOfItsOwnPrograms() {
        Samples.write(folder, ".failpath.yaml", """
                commands:
                  deployctl: {values: -k, credentials: "{-k}"}
                  "*": {cases: [{credential-text: 'acme_(\\w+)'}]}
                """);
        Samples.write(folder, "main.tf", Samples.localExec("deployctl -k hunter2 acme_hunter2; mkdir out"));

        assertHidden(".");
    }

    @Test
    void whatIsNoSecretStaysLegible() {
        String script =
                "TOKEN=$(./ask); mkdir -p $TOKEN_FILE; curl -u $USER:$PASSWORD --token-file t.txt -H 'Accept: a' ${var.url}; ssh -p 22 h; echo done";
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec("@").replace("\"@\"", "<<-SH\n" + script + "\nSH") + "variable \"url\" {}\n");

        assertThat(Cli.run(folder).out()).contains(script).doesNotContain("secret-in-command");
    }

    @Test
    void aDiffLosesTheContextThatHoldsASecretAndStillApplies() {
        Samples.write(folder, "main.tf", Samples.remoteScript());
        Path script = Samples.write(
                folder,
                "step.sh",
                "set -e\nTOKEN=hunter2\necho a\nmkdir a\necho b\nPASSWORD=hunter2\nmkdir b\necho c\n");
        Cli run = Cli.run(folder, "--diff", "--unsafe-fixes");
        Samples.write(folder, "fixes.diff", run.out());

        assertThat(run.out()).doesNotContain("TOKEN", "PASSWORD");
        assertThat(Samples.exec(folder, "git", "apply", "--unidiff-zero", "fixes.diff")
                        .status())
                .isZero();
        assertThat(script)
                .hasContent(
                        "set -e\nTOKEN=hunter2\necho a\nmkdir -p a\necho b\nPASSWORD=hunter2\nmkdir -p b\necho c\n");
    }

    @ParameterizedTest
    @CsvSource({
        "db_password, true",
        "PGPASSWORD, true",
        "SSHPASS, true",
        "MYSQL_PWD, true",
        "apiKey, true",
        "STRIPE_KEY, true",
        "ssh_private_key_pem, true",
        "VAULT_SECRET_ID, true",
        "--client-secret, true",
        "credentials, true",
        "password_file, false",
        "secret_name, false",
        "public_key, false",
        "key, false",
        "PWD, false",
        "bypass, false",
        "create_secret, false",
        "AWS_ACCESS_KEY_ID, false",
        "author, false",
        "tokenizer, false"
    })
    void aNameIsJudgedByItsWords(String name, boolean isSecret) {
        assertThat(SecretNames.isSecret(name)).isEqualTo(isSecret);
    }

    /** The arguments say what to simulate. Options among them hold for {@code check} too. */
    private void assertHidden(String arguments) {
        String options = arguments.replaceFirst("^\\S+", "");
        for (String command : COMMANDS) {
            Cli run = Cli.run(
                    folder,
                    (command.contains("@") ? command.replace("@", arguments) : command + options).split(" ", -1));
            assertThat(run.status()).as("%s: %s", command, run.err()).isEqualTo(command.startsWith("check") ? 1 : 0);
            assertThat(run.out() + run.err()).as(command).doesNotContainIgnoringCase(MARKER);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "\\", "openssl "})
    void aCredentialAtTheEndOfAVeryLongLineIsMasked(String filler) {
        String line = "useradd " + filler.repeat(200_000) + " ; git config db.password hunter2";

        assertThat(Secrets.BUILT_IN.quote(new SourceFile(Path.of("s.sh"), line).whole()))
                .endsWith("db.password *******");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            smbclient //fs/share -U admin%hunter2 -c ls          | smbclient //fs/share -U admin%******* -c ls
            lftp -e ls -u admin,hunter2 ftp.example.com          | lftp -e ls -u admin,******* ftp.example.com
            http -a admin:hunter2 example.com/api                | http -a admin:******* example.com/api
            mc alias set store https://example.com admin hunter2 | mc alias set store https://example.com admin *******
            psql -U admin -c ls                                  | psql -U admin -c ls
            """)
    void aPasswordBesideItsUserIsMasked(String line, String shown) {
        assertThat(Secrets.BUILT_IN.quote(new SourceFile(Path.of("s.sh"), line).whole()))
                .isEqualTo(shown);
    }

    @Test
    void aMaskedAddressKeepsItsForm() {
        Samples.write(folder, "main.tf", Samples.localExec("curl -o a.tgz https://bob:pw1234@example.com/a.tgz"));

        assertThat(Cli.run(folder, "--verbose").out())
                .contains("https://**********@example.com")
                .doesNotContain("pw1234");
    }
}
