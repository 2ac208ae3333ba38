package dev.failpath.check.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.failpath.host.HostDeclaration;
import dev.failpath.rule.Finding;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.source.Span;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/**
 * Identifies a finding while lines move and files are reformatted. Baselines store it, so it must never change.
 *
 * @param file the path from the project root
 * @param address the address of its host or pipeline step; empty in a script file, which keeps its identity when its
 *     users change
 * @param textDigest a digest of the offending text, without white space, double quotes and backslashes
 */
public record FindingIdentity(String file, String rule, String address, String textDigest)
        implements Comparable<FindingIdentity> {
    private static final Pattern LAYOUT = Pattern.compile("[\\s\"\\\\]+");
    private static final Comparator<FindingIdentity> ORDER = Comparator.comparing(FindingIdentity::file)
            .thenComparing(FindingIdentity::rule)
            .thenComparing(FindingIdentity::address)
            .thenComparing(FindingIdentity::textDigest);

    public static FindingIdentity of(Finding finding, Path root, Map<Span, String> steps) {
        Span span = finding.span();
        String address = finding.hosts().stream()
                .filter(host -> host.header().file().equals(span.file()))
                .map(HostDeclaration::address)
                .findFirst()
                .orElse(steps.getOrDefault(span, finding.subject()));
        return new FindingIdentity(
                root.relativize(span.file().path()).toString().replace('\\', '/'),
                finding.rule(),
                address,
                digest(LAYOUT.matcher(span.text()).replaceAll("")));
    }

    /** Returns the fingerprint for reports. {@code occurrence} counts the findings with this identity, from 1. */
    public String fingerprint(int occurrence) {
        return digest(String.join("\n", rule, file, address, textDigest, String.valueOf(occurrence)));
    }

    FindingIdentity inFile(String other) {
        return new FindingIdentity(other, rule, address, textDigest);
    }

    /** Returns this identity, and the one that it has under the rule whose place its own rule takes. */
    Stream<FindingIdentity> withReplaced() {
        return Stream.concat(
                Stream.of(this),
                Rules.named(rule).takesPlaceOf().stream()
                        .map(other -> new FindingIdentity(file, other, address, textDigest)));
    }

    /** Two checksums give 64 bits, without the start-up cost of the security providers. */
    private static String digest(String text) {
        StringBuilder hex = new StringBuilder();
        for (Checksum sum : List.of(new CRC32(), new CRC32C())) {
            sum.update(text.getBytes(UTF_8));
            hex.append(HexFormat.of().toHexDigits((int) sum.getValue()));
        }
        return hex.toString();
    }

    @Override
    public int compareTo(FindingIdentity other) {
        return ORDER.compare(this, other);
    }
}
