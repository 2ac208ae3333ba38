package dev.failpath.report.findings;

import dev.failpath.check.CheckResult;
import dev.failpath.rule.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The last line of a report for people. */
public final class Summary {
    private Summary() {}

    static String of(CheckResult result, BiFunction<Severity, String, String> paint) {
        CheckResult.Counts counts = result.counts();
        List<String> found = Stream.of(Severity.ERROR, Severity.WARNING, Severity.NOTE)
                .filter(severity -> result.count(severity) > 0)
                .map(severity -> paint.apply(severity, counted(result.count(severity), severity.label())))
                .toList();
        String baseline = counts.baselined() + counts.staleEntries() == 0
                ? ""
                : " The baseline hides " + counts.baselined()
                        + (counts.staleEntries() == 0
                                ? "."
                                : "; " + counts.staleEntries() + " of its entries "
                                        + (counts.staleEntries() == 1 ? "is" : "are")
                                        + " fixed and can go, with --write-baseline.");
        String unreadModules = counts.unreadModules() == 0
                ? ""
                : " " + counted(counts.unreadModules(), "called module")
                        + (counts.unreadModules() == 1 ? " was" : " were") + " not read (remote, missing or empty).";
        if (found.isEmpty() && counts.hosts() + counts.pipelines() == 0) {
            return "No provisioners or pipelines to check." + unreadModules + baseline;
        }
        List<String> checked = new ArrayList<>();
        if (counts.hosts() > 0 || counts.pipelines() == 0) {
            checked.add(counted(counts.hosts(), "provisioner")
                    + (counts.unread() > 0 ? " (" + counts.unread() + " unread)" : ""));
        }
        if (counts.pipelines() > 0) {
            checked.add(counted(counts.pipelines(), "pipeline"));
        }
        return "Checked " + String.join(" and ", checked) + " in " + counted(counts.files(), "file") + ": "
                + (found.isEmpty() ? "no findings" : String.join(", ", found)) + "." + unreadModules + baseline;
    }

    public static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : noun.endsWith("x") ? "es" : "s");
    }
}
