package dev.failpath;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;

/**
 * Runs a Terraform that has actions, with the providers {@code local} and {@code external}. {@code FAILPATH_PROVIDERS}
 * names a conda environment with the packages {@code terraform}, {@code terraform-provider-local} and {@code
 * terraform-provider-external}.
 */
public record RealProviders(Path folder, Path environment) {
    /** Initializes the module in a folder, or skips the test. */
    public static RealProviders in(Path folder) {
        String environment = System.getenv("FAILPATH_PROVIDERS");
        assumeTrue(environment != null, "FAILPATH_PROVIDERS names no environment with Terraform and its providers");
        RealProviders terraform = new RealProviders(folder, Path.of(environment));
        Samples.Finished init = terraform.run("init -plugin-dir=\"$0/plugins\"");
        assertThat(init.status()).as(init.output()).isZero();
        return terraform;
    }

    /** The arguments are read by a shell. */
    public Samples.Finished run(String arguments) {
        return Samples.exec(
                folder,
                "sh",
                "-c",
                "CHECKPOINT_DISABLE=1 \"$0/bin/terraform\" " + arguments + " -no-color 2>&1",
                environment.toString());
    }
}
