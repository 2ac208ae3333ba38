package dev.failpath.rule.ssh;

import dev.failpath.Samples;
import java.nio.file.Path;
import java.util.Map;

/**
 * Where the user {@code deploy} logs in. It fills the placeholders of a case: {@code <CONNECTION>} is a whole
 * {@code connection} block, and {@code <HOST>}, {@code <PORT>}, {@code <HOME>} and {@code <KEY>} are its parts.
 */
record Login(String host, int port, Path home, Path key, Path hostKey) {
    static final String USER = "deploy";

    /** Writes the files of a configuration, and returns their folder. */
    Path write(Path folder, Map<String, String> files) {
        files.forEach((name, text) -> Samples.write(folder, name, fill(text)));
        return folder;
    }

    // The default script_path is under /tmp, which is outside the test's folder.
    private String fill(String text) {
        return text.replace("<CONNECTION>", """
                        connection {
                            host        = "<HOST>"
                            port        = <PORT>
                            user        = "%s"
                            private_key = file("<KEY>")
                            host_key    = file("%s")
                            agent       = false
                            timeout     = "1m"
                            script_path = "<HOME>/terraform_%%RAND%%.sh"
                          }""".formatted(USER, hostKey))
                .replace("<HOST>", host)
                .replace("<PORT>", String.valueOf(port))
                .replace("<HOME>", home.toString())
                .replace("<KEY>", key.toString());
    }
}
