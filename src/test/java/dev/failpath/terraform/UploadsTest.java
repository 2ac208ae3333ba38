package dev.failpath.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which of several uploads to one path a remote script finds. */
class UploadsTest {
    private static final String FINDING = "masked-failure bad.sh:2";

    @TempDir
    Path folder;

    @BeforeEach
    void writeScripts() {
        Samples.write(folder, "ok.sh", "true\n");
        Samples.write(folder, "bad.sh", "set -e\nsystemctl restart app | tee log\n");
        Samples.write(folder, "hosts.tf", """
                variable "x" {}
                variable "y" {}
                resource "aws_instance" "a" {}
                resource "aws_instance" "b" {}
                resource "aws_instance" "many" { count = 2 }
                resource "aws_eip" "a" {}
                locals { many = aws_instance.many }
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            # upload of bad.sh, first       ; upload of ok.sh, second         ; script                          ; found
            "a"                             ; "b"                           ; "a"                             ; true
            "a"                             ; "b"                           ; "b"                             ; false
            "a"                             ; "A"                           ; "a"                             ; false
            "a"                             ; var.x                         ; "a"                             ; true
            var.x                           ; "a"                           ; "a"                             ; false
            var.x                           ; "b"                           ; "a"                             ; true
            var.x                           ; var.y                         ; "a"                             ; true
            var.x                           ; var.x                         ; "a"                             ; false
            aws_instance.a.private_ip       ; aws_instance.b.public_ip      ; aws_instance.a.public_ip        ; true
            aws_instance.a.public_ip        ; var.x                         ; aws_instance.b.public_ip        ; false
            aws_instance.a.public_ip        ; var.x                         ; aws_eip.a.public_ip             ; true
            aws_instance.many[0].public_ip  ; var.x                         ; aws_instance.many[1].public_ip  ; false
            var.x                           ; aws_instance.many[1].public_ip ; element(aws_instance.many[*].public_ip, 1) ; false
            var.x                           ; aws_instance.many[1].public_ip ; aws_instance.many.*.public_ip[1] ; false
            aws_instance.many[0].public_ip  ; var.x                         ; element(aws_instance.many[*].public_ip, 2) ; true
            aws_instance.many[0].public_ip  ; var.x                         ; aws_instance.many[var.y].public_ip ; true
            aws_instance.many[0].public_ip  ; var.x                         ; local.many[1].network[0].ip     ; false
            aws_instance.many[0].public_ip  ; var.x                         ; local.many[var.y].public_ip     ; true
            "a"~port = 2201                 ; "a"~port = 2202               ; "a"~port = "2201"               ; true
            "a"~port = 22                   ; "b"                           ; "a"~port = 2222                 ; true
            "a"~bastion_host = "p"          ; "a"~bastion_host = "q"        ; "a"~bastion_host = "p"          ; true
            """)
    void machinesAreToldApart(String first, String second, String user, boolean isFound) {
        Samples.write(
                folder,
                "main.tf",
                resource("a", "", first, upload("bad.sh"))
                        + resource("b", "depends_on = [terraform_data.a]", second, upload("ok.sh"))
                        + resource("c", "depends_on = [terraform_data.b]", user, run()));

        assertThat(Cli.scriptFindings(folder)).isEqualTo(isFound ? List.of(FINDING) : List.of());
    }

    @Test
    void anUploadToAnotherMachineIsNotFound() {
        Samples.write(
                folder,
                "main.tf",
                resource(
                        "c",
                        "",
                        "\"a\"",
                        upload("bad.sh").replace("source", "connection { host = \"b\" }\nsource") + run()));

        assertThat(Cli.scriptFindings(folder)).singleElement().asString().startsWith("unread-script");
    }

    @ParameterizedTest
    @CsvSource({"aws_instance.node[29].public_ip, true", "aws_instance.node[28].public_ip, false", "var.x, true"})
    void eachMachineHasItsOwnUpload(String host, boolean isFound) {
        Samples.write(
                folder,
                "main.tf",
                resource("node", "count = 30", "self.public_ip", upload("${count.index == 29 ? \"bad\" : \"ok\"}.sh"))
                                .replace("terraform_data", "aws_instance")
                        + resource("c", "depends_on = [aws_instance.node]", host, run()));

        assertThat(Cli.scriptFindings(folder)).isEqualTo(isFound ? List.of(FINDING) : List.of());
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            "${%s.name}.example.com"
            lower(%s.name)
            one(%s.network).ip
            tolist(%s.addresses)[0]
            [for k, v in %s.tags : k][0]
            """)
    void selfIsTheUploadingInstance(String host) {
        Samples.write(
                folder,
                "main.tf",
                resource(
                                        "node",
                                        "count = 2",
                                        host.formatted("self"),
                                        upload("${count.index == 0 ? \"bad\" : \"ok\"}.sh"))
                                .replace("terraform_data", "aws_instance")
                        + resource(
                                "c",
                                "depends_on = [aws_instance.node]",
                                host.formatted("aws_instance.node[1]"),
                                run()));

        assertThat(Cli.scriptFindings(folder)).isEmpty();
    }

    @Test
    void aVeryLongHostOnSelfIsNotOneMachineForAllResources() {
        String host = "one(self." + "long_".repeat(23) + ").ip";
        Samples.write(
                folder,
                "main.tf",
                (resource("p", "", host, upload("bad.sh"))
                                + resource("q", "depends_on = [aws_instance.p]", host, upload("ok.sh"))
                                + resource("r", "depends_on = [aws_instance.q]", host, run()))
                        .replace("terraform_data", "aws_instance"));

        assertThat(Cli.scriptFindings(folder)).containsExactly(FINDING);
    }

    @Test
    void aVeryLongAddressStillTellsMachinesApart() {
        String name = "x".repeat(100);
        Samples.write(
                folder,
                "main.tf",
                "resource \"aws_instance\" \"" + name + "\" {}\n"
                        + resource("p", "", "aws_instance." + name + ".public_ip", upload("bad.sh"))
                        + resource("q", "depends_on = [terraform_data.p]", "aws_instance.b.public_ip", run()));

        assertThat(Cli.scriptFindings(folder)).singleElement().asString().startsWith("unread-script");
    }

    @Test
    void everyInstanceOfAnotherModuleCounts() {
        Samples.write(folder, "main.tf", """
                module "m" {
                  source   = "./m"
                  for_each = { a = "ok.sh", b = "bad.sh", c = "ok.sh" }
                  host     = each.key
                  script   = each.value
                }
                """ + resource("c", "depends_on = [module.m]", "\"b\"", run()));
        Samples.write(
                folder,
                "m/main.tf",
                "variable \"host\" {}\nvariable \"script\" {}\n"
                        + resource("a", "", "var.host", upload("${var.script}")));

        assertThat(Cli.scriptFindings(folder)).containsExactly(FINDING);
    }

    /** A resource with a connection. In {@code host}, a tilde starts a further argument of the connection. */
    private static String resource(String name, String argument, String host, String provisioners) {
        return """
                resource "terraform_data" "%s" {
                  %s
                  connection {
                    host = %s
                  }
                  %s
                }
                """.formatted(name, argument, host.replace('~', '\n'), provisioners);
    }

    private static String upload(String source) {
        return "provisioner \"file\" {\nsource = \"" + source + "\"\ndestination = \"/tmp/s.sh\"\n}\n";
    }

    private static String run() {
        return "provisioner \"remote-exec\" { inline = [\"sh /tmp/s.sh\"] }\n";
    }
}
