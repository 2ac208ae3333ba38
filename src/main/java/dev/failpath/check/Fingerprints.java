package dev.failpath.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.failpath.rule.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** Gives each finding an identity from its rule, file, resource and text, and its number among equal ones. */
final class Fingerprints {
    private Fingerprints() {}

    /** The findings are in order of place. */
    static List<Result.Entry> assign(List<Finding> findings, Path root) {
        Map<String, Integer> occurrences = new HashMap<>();
        List<Result.Entry> entries = new ArrayList<>();
        for (Finding finding : findings) {
            Path file = finding.span().file().path();
            // A shared script keeps its identity when its users change.
            String address = finding.provisioners().stream()
                    .filter(provisioner -> provisioner.header().file().path().equals(file))
                    .map(provisioner -> provisioner.address())
                    .findFirst()
                    .orElse(finding.subject());
            String identity = String.join(
                    "\n",
                    finding.rule(),
                    root.relativize(file).toString().replace('\\', '/'),
                    address,
                    finding.span().text().replaceAll("\\s+", ""));
            entries.add(new Result.Entry(
                    finding, root, digest(identity + "\n" + occurrences.merge(identity, 1, Integer::sum))));
        }
        return entries;
    }

    /** Two checksums give 64 bits, without the start-up cost of the security providers. */
    private static String digest(String identity) {
        StringBuilder hex = new StringBuilder();
        for (Checksum sum : List.of(new CRC32(), new CRC32C())) {
            sum.update(identity.getBytes(UTF_8));
            hex.append(HexFormat.of().toHexDigits((int) sum.getValue()));
        }
        return hex.toString();
    }
}
