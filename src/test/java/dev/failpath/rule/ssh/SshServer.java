package dev.failpath.rule.ssh;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An sshd on loopback that keeps all its files in one folder.
 *
 * <p>It never runs as root, because it would then need {@code /run/sshd} and write the system's login records. It reads
 * its one account from a file in the folder, through nss_wrapper. Setting {@code HOME} would not do, since {@code ssh}
 * takes the home from the account, and {@code nobody} has no login shell.
 */
record SshServer(Path folder, Login login, Child process) {
    private static final String LOOPBACK = "127.0.0.1";
    private static final String PRELOAD = "LD_PRELOAD=libnss_wrapper.so";
    private static final int NOBODY = 65534;
    private static final int PORT_ATTEMPTS = 5;

    /** The real programs on a session's PATH, beside the stubs. A real sudo or apt-get is thus out of its reach. */
    private static final Map<String, String> PROGRAMS = Stream.of(
                    "bash cat chmod env git less mkdir nohup scp seq sh sleep ssh ssh-keygen touch".split(" ", -1))
            .collect(Collectors.toMap(name -> name, SshServer::locate));

    private static final String SSHD = locate("sshd");
    private static final String SETPRIV = locate("setpriv");

    /** Returns what a server needs and this machine lacks. */
    static List<String> missing() {
        List<String> missing = new ArrayList<>();
        Stream.concat(PROGRAMS.entrySet().stream(), Stream.of(Map.entry("sshd", SSHD), Map.entry("setpriv", SETPRIV)))
                .filter(program -> program.getValue().isEmpty())
                .forEach(program -> missing.add(program.getKey()));
        if (!Samples.exec(Path.of("."), "env", PRELOAD, "cat", "/proc/self/maps")
                .output()
                .contains("/libnss_wrapper.so")) {
            missing.add("nss_wrapper");
        }
        return missing;
    }

    /** Starts a server in a new folder, whose parents every user must be able to enter. */
    static SshServer start(Path folder) throws IOException {
        Files.createDirectory(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        int owner = (Integer) Files.getAttribute(folder, "unix:uid");
        int user = owner == 0 ? NOBODY : owner;
        Path home = folder.resolve("home");
        Samples.write(
                folder, "passwd", "%s:x:%d:%d::%s:%s%n".formatted(Login.USER, user, user, home, PROGRAMS.get("bash")));
        Samples.write(folder, "group", "%s:x:%d:%n".formatted(Login.USER, user));
        Samples.write(home, ".bashrc", "PS1='prompt> '\n");
        Path key = generateKey(Files.createDirectory(home.resolve(".ssh")).resolve("id_ed25519"));
        Path hostKey = Path.of(generateKey(folder.resolve("host_key")) + ".pub");
        installPrograms(folder.resolve("bin"));
        Samples.write(folder, "sshd_config", configuration(folder, key));

        List<String> command = new ArrayList<>();
        if (owner == 0) {
            giveToNobody(folder);
            command.addAll(List.of(SETPRIV, "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        }
        command.addAll(List.of("env", "-i"));
        command.addAll(accountVariables(folder));
        command.addAll(List.of(SSHD, "-D", "-e", "-f", folder + "/sshd_config", "-p"));

        // Another process can take a free port before sshd binds it.
        for (int attempt = 1; ; attempt++) {
            int port = freePort();
            Child sshd = Child.start(
                    folder,
                    folder.resolve("sshd.log"),
                    Stream.concat(command.stream(), Stream.of(String.valueOf(port)))
                            .toList());
            if (sshd.awaitOutput("Server listening")) {
                return new SshServer(folder, new Login(LOOPBACK, port, home, key, hostKey), sshd);
            }
            sshd.end();
            assertThat(attempt).as("sshd did not start: %s", sshd.output()).isLessThan(PORT_ATTEMPTS);
        }
    }

    Path bin() {
        return folder.resolve("bin");
    }

    void stop() throws IOException {
        process.end();
        // JUnit warns of each link that leads out of a temporary folder.
        for (String name : PROGRAMS.keySet()) {
            Files.delete(bin().resolve(name));
        }
    }

    // StrictModes would refuse a key below /tmp, which every user can write to.
    private static String configuration(Path folder, Path key) {
        return """
                ListenAddress %1$s
                HostKey "%2$s/host_key"
                AuthorizedKeysFile "%3$s.pub"
                AuthenticationMethods publickey
                DisableForwarding yes
                MaxStartups 100
                PidFile none
                StrictModes no
                SetEnv "PATH=%2$s/bin" GIT_CONFIG_NOSYSTEM=1 PAGER=less "%4$s"
                """.formatted(LOOPBACK, folder, key, String.join("\" \"", accountVariables(folder)));
    }

    private static List<String> accountVariables(Path folder) {
        return List.of(PRELOAD, "NSS_WRAPPER_PASSWD=" + folder + "/passwd", "NSS_WRAPPER_GROUP=" + folder + "/group");
    }

    private static Path generateKey(Path file) {
        Samples.Finished run =
                Samples.exec(Path.of("."), "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", file.toString());
        assertThat(run.status()).as(run.output()).isZero();
        return file;
    }

    private static void installPrograms(Path bin) throws IOException {
        Files.createDirectory(bin);
        for (Path stub : Samples.list(SshCase.FOLDER.resolve("stubs"))) {
            Path copy = Files.copy(stub, bin.resolve(stub.getFileName()));
            Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("rwx------"));
        }
        for (Map.Entry<String, String> program : PROGRAMS.entrySet()) {
            Files.createSymbolicLink(bin.resolve(program.getKey()), Path.of(program.getValue()));
        }
    }

    private static void giveToNobody(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(path -> !Files.isSymbolicLink(path)).toList()) {
                Files.setAttribute(file, "unix:uid", NOBODY, NOFOLLOW_LINKS);
            }
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** Prefers the system's program, since {@code nobody} cannot run one in root's home. A plain user's PATH lacks sbin. */
    private static String locate(String program) {
        return Stream.of("/usr/bin", "/bin", "/usr/sbin")
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .map(Path::toString)
                .findFirst()
                .orElseGet(() -> Samples.pathOf(program));
    }
}
