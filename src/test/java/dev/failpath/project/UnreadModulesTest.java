package dev.failpath.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnreadModulesTest {
    private static final String REMOTE = "module \"m\" { source = \"acme/vpc/aws\" }\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "./full"                             | 0
            "./missing"                          | 1
            "./empty"                            | 1
            "./full/main.tf"                     | 1
            "../outside"                         | 1
            "acme/vpc/aws"                       | 1
            "git::https://example.invalid/m.git" | 1
            local.source                         | 1
            """)
    void aCallCountsUnlessItLeadsToAModuleOfTheProject(String source, int count) {
        Samples.write(folder, "outside/main.tf", "");
        Samples.write(folder, "root/full/main.tf", "");
        Samples.write(folder, "root/empty/README.md", "");
        Samples.write(folder, "root/main.tf", "module m {\n  source = " + source + "\n}\n");

        assertThat(unreadIn(folder.resolve("root"))).isEqualTo(count);
    }

    @Test
    void onlyTheSourceOfAModuleBlockCounts() {
        Samples.write(folder, "here/main.tf", "");
        Samples.write(folder, "main.tf", """
                terraform {
                  required_providers {
                    aws = { source = "hashicorp/aws" }
                  }
                }
                # module "a" { source = "a/b/c" }
                // module "b" { source = "a/b/c"
                /*
                module "c" { source = "a/b/c" }
                */
                locals {
                  text = <<-EOT
                    }
                    module "d" { source = "a/b/c" }
                  EOT
                  braces = "} $${ \\" ${join("}", ["{"])} /*"
                }
                module "here" {
                  settings = { source = "a/b/c" }
                  source   = "./here"
                  resource = "a/b/c"
                  data-source = "a/b/c"
                }
                resource "aws_s3_object" "o" {
                  source = "./missing"
                }
                """ + REMOTE);

        assertThat(unreadIn(folder)).isOne();
        assertThat(Cli.report(folder).at("/summary/files").asInt()).isZero();
    }

    @Test
    void jsonAndOverridesCountAsTerraformReadsThem() {
        Samples.write(folder, "here/main.tf", "");
        Samples.write(folder, "main.tf.json", """
                {"terraform": {"required_providers": {"aws": {"source": "hashicorp/aws"}}},
                 "module": {"a": {"source": "a/b/c"}, "b": [{"source": "./gone"}], "c": {"source": "./here"}}}
                """);
        assertThat(unreadIn(folder)).isEqualTo(2);

        Samples.write(folder, "a_override.tf", "module \"a\" { source = \"./here\" }");
        assertThat(unreadIn(folder)).isOne();
    }

    @Test
    void onlyCoveredModulesCount() {
        Samples.write(folder, "a/main.tf", REMOTE + Samples.localExec("sh up.sh"));
        Samples.write(folder, "a/up.sh", "true");
        Samples.write(folder, "b/main.tf", REMOTE);
        Samples.write(folder, "vendor/main.tf", REMOTE);
        Samples.write(folder, ".failpath.yaml", "exclude: [vendor]");

        assertThat(Cli.run(folder).out())
                .endsWith("no findings. 2 called modules were not read (remote, missing or empty).\n");
        assertThat(Cli.run(folder, "b").out())
                .isEqualTo(
                        "No provisioners, scripts or pipelines to check. 1 called module was not read (remote, missing or empty).\n");
        assertThat(unreadIn(folder, "a/up.sh")).isOne();
    }

    private static int unreadIn(Path folder, String... paths) {
        return Cli.report(folder, paths).at("/summary/unreadModules").asInt(-1);
    }
}
