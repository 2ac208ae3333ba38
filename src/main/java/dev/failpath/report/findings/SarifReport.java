package dev.failpath.report.findings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.contrastsecurity.sarif.ArtifactChange;
import com.contrastsecurity.sarif.ArtifactContent;
import com.contrastsecurity.sarif.ArtifactLocation;
import com.contrastsecurity.sarif.CodeFlow;
import com.contrastsecurity.sarif.Invocation;
import com.contrastsecurity.sarif.Location;
import com.contrastsecurity.sarif.Message;
import com.contrastsecurity.sarif.MultiformatMessageString;
import com.contrastsecurity.sarif.Notification;
import com.contrastsecurity.sarif.PartialFingerprints;
import com.contrastsecurity.sarif.PhysicalLocation;
import com.contrastsecurity.sarif.PropertyBag;
import com.contrastsecurity.sarif.Region;
import com.contrastsecurity.sarif.Replacement;
import com.contrastsecurity.sarif.ReportingConfiguration;
import com.contrastsecurity.sarif.ReportingDescriptor;
import com.contrastsecurity.sarif.Run;
import com.contrastsecurity.sarif.SarifSchema210;
import com.contrastsecurity.sarif.ThreadFlow;
import com.contrastsecurity.sarif.ThreadFlowLocation;
import com.contrastsecurity.sarif.Tool;
import com.contrastsecurity.sarif.ToolComponent;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.failpath.check.CheckResult;
import dev.failpath.report.FileNames;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Rule;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.source.Note;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** SARIF 2.1.0, in the form that GitHub's code scanning reads. */
public record SarifReport(String version, Consumer<String> warn) implements Report {
    private static final URI SCHEMA =
            URI.create("https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");

    /**
     * The key is our own, because GitHub's upload action computes {@code primaryLocationLineHash}, and warns if it
     * finds another value there.
     */
    private static final String FINGERPRINT_KEY = "failpath/v1";

    private static final int MOST_RELATED = 100;

    /** GitHub refuses a file with more results, or with more bytes after gzip. */
    private static final int MOST_RESULTS = 25_000;

    private static final int MOST_BYTES = 10_000_000;

    @Override
    public void write(CheckResult result, Writer out) throws IOException {
        for (int most = MOST_RESULTS; ; most = Math.min(most, result.entries().size()) * 3 / 4) {
            String cut = result.entries().size() <= most
                    ? ""
                    : "the SARIF report holds the worst " + most + " of "
                            + result.entries().size() + " findings, to stay within GitHub's limits";
            StringWriter text = new StringWriter();
            write(result, cut.isEmpty() ? result.entries() : result.worstFirst().subList(0, most), cut, text);
            if (fits(text.toString().getBytes(UTF_8))) {
                out.write(text.toString());
                if (!cut.isEmpty()) {
                    warn.accept(cut);
                }
                return;
            }
        }
    }

    private static boolean fits(byte[] report) throws IOException {
        if (report.length <= MOST_BYTES) {
            return true;
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(report);
        }
        return packed.size() <= MOST_BYTES;
    }

    private void write(CheckResult result, List<CheckResult.Entry> entries, String cut, Writer out) throws IOException {
        Set<ReportingDescriptor> rules = new LinkedHashSet<>();
        result.rules().forEach(rule -> rules.add(descriptor(rule)));
        List<String> ids = result.rules().stream().map(Rule::id).toList();
        Run run = new Run()
                .withTool(new Tool()
                        .withDriver(new ToolComponent()
                                .withName("failpath")
                                .withSemanticVersion(version)
                                .withRules(rules)))
                .withInvocations(List.of(new Invocation()
                        .withExecutionSuccessful(result.crashes().isEmpty())
                        .withToolExecutionNotifications(
                                cut.isEmpty()
                                        ? null
                                        : List.of(new Notification().withMessage(new Message().withText(cut + "."))))))
                .withColumnKind(Run.ColumnKind.UTF_16_CODE_UNITS)
                .withResults(entries.stream()
                        .map(entry -> result(entry)
                                .withRuleIndex(ids.indexOf(entry.finding().rule())))
                        .toList());
        JsonMapper.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                // The model leaves out a value that equals the schema's default, but readers need every level.
                .withConfigOverride(
                        com.contrastsecurity.sarif.Result.Level.class,
                        override -> override.setIncludeAsProperty(
                                JsonInclude.Value.construct(JsonInclude.Include.ALWAYS, null)))
                .build()
                .writerWithDefaultPrettyPrinter()
                .writeValue(
                        out,
                        new SarifSchema210()
                                .with$schema(SCHEMA)
                                .withVersion(SarifSchema210.Version._2_1_0)
                                .withRuns(List.of(run)));
        out.write('\n');
    }

    /** A page's first paragraph after its title says what the rule finds. */
    private static ReportingDescriptor descriptor(Rule rule) {
        String page = Rules.page(rule);
        String firstParagraph = page.split("\n\n", -1)[1].replace('\n', ' ');
        return new ReportingDescriptor()
                .withId(rule.id())
                .withShortDescription(new MultiformatMessageString().withText(rule.summary()))
                .withFullDescription(new MultiformatMessageString().withText(firstParagraph))
                .withHelp(new MultiformatMessageString().withText(page).withMarkdown(page))
                .withDefaultConfiguration(new ReportingConfiguration()
                        .withLevel(ReportingConfiguration.Level.fromValue(
                                rule.defaultSeverity().label())));
    }

    private static com.contrastsecurity.sarif.Result result(CheckResult.Entry entry) {
        Finding finding = entry.finding();
        StringBuilder text = new StringBuilder(literal(FindingText.inOneLine(finding)));
        Set<Location> related = new LinkedHashSet<>();
        for (Note note : finding.related().stream().limit(MOST_RELATED).toList()) {
            int id = related.size() + 1;
            related.add(location(note, entry.root()).withId(id));
            // GitHub shows a related location only where the message links to it.
            text.append(id == 1 ? " Also at " : ", ")
                    .append("[line %d](%d)".formatted(note.span().line(), id));
        }
        if (finding.related().size() > MOST_RELATED) {
            text.append(" and " + (finding.related().size() - MOST_RELATED) + " more");
        }
        List<ThreadFlowLocation> steps = finding.path().stream()
                .map(note -> new ThreadFlowLocation().withLocation(location(note, entry.root())))
                .toList();
        return new com.contrastsecurity.sarif.Result()
                .withRuleId(finding.rule())
                .withLevel(com.contrastsecurity.sarif.Result.Level.fromValue(
                        finding.severity().label()))
                .withMessage(new Message().withText(text + (related.isEmpty() ? "" : ".")))
                .withLocations(List.of(location(finding.span(), entry.root())))
                .withRelatedLocations(related.isEmpty() ? null : related)
                .withCodeFlows(
                        steps.isEmpty()
                                ? null
                                : List.of(
                                        new CodeFlow().withThreadFlows(List.of(new ThreadFlow().withLocations(steps)))))
                .withFixes(finding.fix() == null ? null : Set.of(fix(finding.fix(), entry.root())))
                .withProperties(propertiesOf(finding))
                .withPartialFingerprints(
                        new PartialFingerprints().withAdditionalProperty(FINGERPRINT_KEY, entry.fingerprint()));
    }

    private static @Nullable PropertyBag propertiesOf(Finding finding) {
        PropertyBag properties = new PropertyBag();
        if (finding.consequence() != null) {
            properties.setAdditionalProperty(
                    "consequence", finding.consequence().label());
        }
        if (!finding.environments().isEmpty()) {
            properties.setAdditionalProperty(
                    "environments",
                    finding.environments().stream()
                            .map(each -> new TreeMap<>(Map.of("name", each.name(), "root", each.root())))
                            .toList());
        }
        return properties.getAdditionalProperties().isEmpty() ? null : properties;
    }

    private static Location location(Note note, Path root) {
        return location(note.span(), root).withMessage(new Message().withText(literal(note.message() + ".")));
    }

    private static Location location(Span span, Path root) {
        return new Location()
                .withPhysicalLocation(new PhysicalLocation()
                        .withArtifactLocation(artifact(span, root))
                        .withRegion(region(span)));
    }

    private static com.contrastsecurity.sarif.Fix fix(Fix fix, Path root) {
        Map<SourceFile, List<Replacement>> byFile = new LinkedHashMap<>();
        fix.edits()
                .forEach(edit -> byFile.computeIfAbsent(edit.span().file(), unused -> new ArrayList<>())
                        .add(new Replacement()
                                .withDeletedRegion(region(edit.span()))
                                .withInsertedContent(new ArtifactContent().withText(edit.text()))));
        Set<ArtifactChange> changes = new LinkedHashSet<>();
        byFile.forEach((file, replacements) -> changes.add(new ArtifactChange()
                .withArtifactLocation(artifact(file.whole(), root))
                .withReplacements(replacements)));
        return new com.contrastsecurity.sarif.Fix()
                .withDescription(new Message()
                        .withText(literal(
                                "Fix: " + fix.title() + (fix.isSafe() ? "." : ". It is unsafe: " + fix.risk() + "."))))
                .withArtifactChanges(changes);
    }

    private static ArtifactLocation artifact(Span span, Path root) {
        return new ArtifactLocation()
                .withUri(URLEncoder.encode(FileNames.relative(root, span), UTF_8)
                        .replace("+", "%20")
                        .replace("%2F", "/"));
    }

    private static Region region(Span span) {
        return new Region()
                .withStartLine(span.line())
                .withStartColumn(span.column())
                .withEndLine(span.endLine())
                .withEndColumn(span.endColumn());
    }

    /** In a SARIF message, brackets make links and braces make placeholders. */
    private static String literal(String text) {
        return text.replaceAll("[\\[\\]\\\\]", "\\\\$0").replaceAll("[{}]", "$0$0");
    }
}
