package dev.failpath.simulate;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Generates small modules whose steps fail in all the ways that {@code check} and the survey must agree on. */
record ModuleGenerator(Random random) {
    /** Lines of a script. {@code #} stands for a number that makes the names of one resource its own. */
    private static final List<String> LINES = List.of(
            "echo step",
            "./migrate#",
            "./seed# | tee seed#.log",
            "appctl# deploy || true",
            "appctl# a && appctl# b",
            "mkdir work#",
            "rm -r work#",
            "rm -rf work#",
            "mkdir -p work#",
            "cp schema#.sql work#/",
            "chmod 600 key#",
            "useradd app#",
            "useradd app# || true",
            "id app# || useradd app#",
            "echo 10.0.0.# db >> /etc/hosts",
            "[ -f done# ] && exit 0",
            "touch done#",
            "kubectl create namespace n#",
            "kubectl delete namespace n#",
            "curl -fsS -o tool# https://example.com/tool",
            "curl -sS -o page# https://example.com/page",
            "tar -xf tool#",
            "apt-get install -y postgresql",
            "psql -f schema#.sql",
            "systemctl start db#",
            "systemctl is-active db#",
            "consul services register s#.json",
            "consul services deregister s#.json",
            "logger done",
            "rm -f tmp#",
            "for i in 1 2 3; do docker push app# && break; sleep 1; done",
            "v=$(vault read secret/#); echo $v > value#");

    String module() {
        // One `prevent_destroy` refuses the whole destroy, so that the survey reaches no cleanup.
        boolean hasCleanups = random.nextInt(5) > 0;
        return IntStream.range(0, 1 + random.nextInt(3))
                .mapToObj(number -> resource(number, hasCleanups))
                .collect(Collectors.joining("\n"));
    }

    private String resource(int number, boolean hasCleanups) {
        boolean isMachine = random.nextInt(3) == 0;
        StringBuilder text = new StringBuilder(
                "resource \"%s\" \"r%d\" {\n".formatted(isMachine ? "aws_instance" : "terraform_data", number));
        text.append("  connection {\n    host = %s\n  }\n"
                .formatted(isMachine && random.nextBoolean() ? "self.public_ip" : "\"192.0.2.1\""));
        if (!hasCleanups && random.nextBoolean()) {
            text.append("  lifecycle {\n    prevent_destroy = true\n  }\n");
        }
        for (int step = random.nextInt(3); step >= 0; step--) {
            text.append(provisioner(number, false));
        }
        for (int step = hasCleanups ? random.nextInt(3) : 0; step > 0; step--) {
            text.append(provisioner(number, true));
        }
        return text.append("}\n").toString();
    }

    private String provisioner(int number, boolean atDestroy) {
        String script = (random.nextBoolean() ? "set -e\n" : "")
                + random.ints(1 + random.nextInt(5), 0, LINES.size())
                        .mapToObj(line -> LINES.get(line).replace("#", String.valueOf(number)) + "\n")
                        .collect(Collectors.joining());
        boolean isRemote = random.nextInt(3) == 0;
        return "  provisioner \"%s\" {\n%s%s    %s<<SH\n%sSH\n%s  }\n"
                .formatted(
                        isRemote ? "remote-exec" : "local-exec",
                        atDestroy ? "    when = destroy\n" : "",
                        random.nextInt(8) == 0 ? "    on_failure = continue\n" : "",
                        isRemote ? "inline = [" : "command = ",
                        script,
                        isRemote ? "    ]\n" : "");
    }
}
