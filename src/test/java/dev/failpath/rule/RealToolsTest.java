package dev.failpath.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs file commands twice in an empty folder. The second run fails exactly where failpath says that it will. */
class RealToolsTest {
    private static final String SET_UP = """
            echo text > in; gzip -k in; mv in.gz packed.gz; tar -cf in.tar in; mv in source; mkdir old
            git init -q repo; git -C repo -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m first
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mkdir a",
                "mkdir -p a/b",
                "mkdir -m 700 a",
                "rmdir old",
                "rm source",
                "rm -f source",
                "rm -r old",
                "unlink source",
                "mkfifo a",
                "ln -s source a",
                "ln -sf source a",
                "ln source a",
                "cp source a",
                "mv source a",
                "mv -f source old/",
                "install -d a",
                "install -m 600 source a",
                "touch a",
                "truncate -s 0 a",
                "gzip source",
                "gzip -kf source",
                "gzip -k source",
                "gunzip packed.gz",
                "gunzip -k packed.gz",
                "gunzip -kf packed.gz",
                "gunzip -c packed.gz > a",
                "tar -xf in.tar",
                "tar -xkf in.tar",
                "tar -cf a.tar source",
                "git clone -q ./repo a",
                "git init -q a",
                "git -C repo remote add origin b",
                "git -C repo tag v1",
                "git -C repo tag -f v1",
                "git -C repo checkout -qb a",
                "git -C repo checkout -qB a",
                "git -C repo branch a",
                "git -C repo config a.b c",
                "cp source a; mv a b",
                "mkdir a; rm -r a",
                "[ -d a ] || mkdir a",
                "[ -f a ] || mkdir a",
                "rm -rf a; git clone -q ./repo a"
            })
    void aRerunFailsWhereTheTablesSaySo(String command, @TempDir Path folder) {
        assertThat(Samples.exec(folder, "sh", "-ec", SET_UP + command).status()).isZero();
        boolean rerunFails = Samples.exec(folder, "sh", "-ec", command).status() != 0;
        Samples.write(folder, "main.tf", Samples.localExec("set -e; " + command));

        assertThat(Cli.findings(folder).contains("not-idempotent main.tf:3")).isEqualTo(rerunFails);
    }
}
