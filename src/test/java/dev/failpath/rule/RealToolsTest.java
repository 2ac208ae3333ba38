package dev.failpath.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpServer;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs file commands twice in an empty folder. The second run goes wrong exactly where failpath says that it will. */
class RealToolsTest {
    private static final String ENVIRONMENT = "PATH=$PATH:/usr/sbin:/sbin; DISK=./disk; ";
    private static final String SET_UP = """
            echo text > in; gzip -k in; mv in.gz packed.gz; tar -cf in.tar in; mv in source; mkdir old
            git init -q repo; git -C repo config user.name a; git -C repo config user.email a@example.com
            git -C repo commit -q --allow-empty -m first; echo text > repo/new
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
                "git -C repo add -A; git -C repo commit -qm second",
                "git -C repo commit -qm second --allow-empty",
                "shred source",
                "shred -u source",
                "flock source -c 'mkdir a'",
                "mkdir -p a/b; mv a old/",
                "mkdir -p a/b; rm -rf old/a; mv a old/",
                "cp source a; mv a b",
                "mkdir a; rm -r a",
                "[ -d a ] || mkdir a",
                "[ -f a ] || mkdir a",
                "rm -rf a; git clone -q ./repo a"
            })
    void aRerunFailsWhereTheTablesSaySo(String command, @TempDir Path folder) {
        assertThat(Samples.exec(folder, "sh", "-ec", SET_UP + command).status()).isZero();
        boolean rerunFails = Samples.exec(folder, "sh", "-ec", command).status() != 0;

        assertThat(isReported(command, folder)).isEqualTo(rerunFails);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mkdir -p a/b; mv a c",
                "mkdir -p a/b; rm -rf c; mv a c",
                "mkdir -p a/b; cp -r a old/a",
                "mkdir -p a/b; cp -r a/. old/a",
                "mkdir -p a/b; cp -r a old/",
                "mkdir -p a; ln -sf a c",
                "mkdir -p a; ln -sfn a c",
                "ln -sf source c"
            })
    void aRerunNestsWhereTheTablesSaySo(String command, @TempDir Path folder) {
        assertReportedIfRerunChanges(command, "find . -path ./repo -prune -o -print | sort", folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "openssl genrsa -out key 1024",
                "[ -f key ] || openssl genrsa -out key 1024",
                "yes | ssh-keygen -q -t ed25519 -N '' -f key",
                "rm -f key key.pub; ssh-keygen -q -t ed25519 -N '' -f key"
            })
    void aRerunReplacesAKeyWhereTheTablesSaySo(String command, @TempDir Path folder) {
        assumeInstalled(folder, "openssl", "ssh-keygen");
        assertReportedIfRerunChanges(command, "cat key", folder);
    }

    /** To failpath, {@code $DISK} is an unknown device. Here it is an image file. */
    @ParameterizedTest
    @ValueSource(strings = {"mkfs.ext4 -q $DISK", "blkid $DISK || mkfs.ext4 -q $DISK", "mkswap $DISK"})
    void aRerunFormatsWhereTheTablesSaySo(String command, @TempDir Path folder) {
        assumeInstalled(folder, "mkfs.ext4", "mkswap", "blkid");
        Samples.exec(folder, "truncate", "-s", "4M", "disk");
        assertReportedIfRerunChanges(command, "blkid -p -s UUID $DISK", folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"wget -q", "wget -q -P old", "wget -q -O app.yaml", "rm -f app.yaml; wget -q"})
    void wgetKeepsTheOldFileWhereTheTablesSaySo(String command, @TempDir Path folder) throws IOException {
        assumeInstalled(folder, "wget");
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 1);
            exchange.getResponseBody().write('a');
            exchange.close();
        });
        server.start();
        try {
            String download = command + " --no-proxy http://127.0.0.1:"
                    + server.getAddress().getPort() + "/main/app.yaml";
            assertReportedIfRerunChanges(download, "ls . old", folder);
        } finally {
            server.stop(0);
        }
    }

    /** Runs the command twice, and expects a finding exactly if the probe prints something else after the second run. */
    private static void assertReportedIfRerunChanges(String command, String probe, Path folder) {
        assertThat(Samples.exec(folder, "sh", "-ec", SET_UP + ENVIRONMENT + command)
                        .status())
                .isZero();
        String first = Samples.exec(folder, "sh", "-ec", ENVIRONMENT + probe).output();
        assertThat(Samples.exec(folder, "sh", "-ec", ENVIRONMENT + command).status())
                .isZero();
        boolean differs =
                !Samples.exec(folder, "sh", "-ec", ENVIRONMENT + probe).output().equals(first);

        assertThat(isReported(command, folder)).isEqualTo(differs);
    }

    private static boolean isReported(String command, Path folder) {
        Samples.write(folder, "main.tf", Samples.localExec("set -e; " + command));
        return Cli.findings(folder).contains("not-idempotent main.tf:3");
    }

    private static void assumeInstalled(Path folder, String... programs) {
        for (String program : programs) {
            assumeTrue(
                    Samples.exec(folder, "sh", "-c", ENVIRONMENT + "command -v " + program)
                                    .status()
                            == 0,
                    program + " is not installed");
        }
    }
}
