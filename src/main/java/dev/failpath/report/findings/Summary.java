package dev.failpath.report.findings;

import dev.failpath.check.CheckResult;
import dev.failpath.report.Terminal;
import dev.failpath.rule.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The last line of a report for people. */
public final class Summary {
    private Summary() {}

    public static String of(CheckResult result, boolean coloured) {
        CheckResult.Counts counts = result.counts();
        List<String> found = Stream.of(Severity.ERROR, Severity.WARNING, Severity.NOTE)
                .filter(severity -> result.count(severity) > 0)
                .map(severity -> Terminal.paint(
                        coloured, TextReport.colourOf(severity), counted(result.count(severity), severity.label())))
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
        long others = counts.scripts().all() + counts.pipelines();
        if (found.isEmpty() && counts.provisioners().all() + others == 0) {
            return "No provisioners, scripts or pipelines to check." + unreadModules + baseline;
        }
        List<String> checked = new ArrayList<>();
        if (counts.provisioners().all() > 0 || others == 0) {
            checked.add(counted(counts.provisioners(), "provisioner"));
        }
        if (counts.scripts().all() > 0) {
            checked.add(counted(counts.scripts(), "script"));
        }
        if (counts.pipelines() > 0) {
            checked.add(counted(counts.pipelines(), "pipeline"));
        }
        return "Checked " + String.join(" and ", checked).replaceFirst(" and (?=.* and )", ", ") + " in "
                + counted(counts.files(), "file") + ": "
                + (found.isEmpty()
                        ? counts.inRevision() > 0 ? "no new findings" : "no findings"
                        : String.join(", ", found))
                + "." + unreadModules + baseline
                + (counts.inRevision() == 0 ? "" : " --new-only hides " + counts.inRevision() + ".");
    }

    private static String counted(CheckResult.HostCount hosts, String noun) {
        return counted(hosts.all(), noun) + (hosts.unread() > 0 ? " (" + hosts.unread() + " unread)" : "");
    }

    public static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : noun.endsWith("x") ? "es" : "s");
    }
}
