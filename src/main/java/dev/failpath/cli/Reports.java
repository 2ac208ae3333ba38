package dev.failpath.cli;

import dev.failpath.check.CheckResult;
import dev.failpath.project.options.UsageException;
import dev.failpath.report.findings.ConciseReport;
import dev.failpath.report.findings.GithubReport;
import dev.failpath.report.findings.GitlabReport;
import dev.failpath.report.findings.JsonReport;
import dev.failpath.report.findings.JsonStatisticsReport;
import dev.failpath.report.findings.JunitReport;
import dev.failpath.report.findings.Report;
import dev.failpath.report.findings.SarifReport;
import dev.failpath.report.findings.StatisticsReport;
import dev.failpath.report.findings.Summary;
import dev.failpath.report.findings.TextReport;
import dev.failpath.source.AtomicFiles;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The reports that a run is asked for: one on the standard output, and others in files.
 *
 * @param onlyCounts the standard output gets the statistics in place of the findings
 */
record Reports(
        String format,
        Map<Path, String> files,
        boolean verbose,
        boolean onlyCounts,
        Path workingFolder,
        Console console) {
    static final List<String> FORMATS = List.of("text", "concise", "json", "sarif", "github", "gitlab", "junit");

    static Reports of(Arguments arguments, Path workingFolder, Console console) {
        Map<Path, String> files = new LinkedHashMap<>();
        for (String report : arguments.values("--report")) {
            List<String> parts = List.of(report.split("=", 2));
            UsageException.unless(
                    parts.size() == 2
                            && FORMATS.contains(parts.get(0))
                            && !parts.get(1).isEmpty(),
                    "--report takes FORMAT=FILE, with one of " + String.join(", ", FORMATS));
            UsageException.unless(
                    files.put(Path.of(parts.get(1)), parts.get(0)) == null,
                    "--report names " + parts.get(1) + " twice");
        }
        String format = arguments.choice("--format", FORMATS, "text");
        UsageException.unless(
                !arguments.has("--statistics")
                        || List.of("text", "concise", "json").contains(format),
                "--statistics is text or json; for the findings as " + format + ", add --report " + format + "=FILE");
        return new Reports(
                format, files, arguments.has("--verbose"), arguments.has("--statistics"), workingFolder, console);
    }

    boolean carriesEdits() {
        return format.equals("sarif") || files.containsValue("sarif");
    }

    /** Returns false if a report could not be written. The other reports are written all the same. */
    boolean writeFiles(CheckResult result) throws IOException {
        boolean written = true;
        for (Map.Entry<Path, String> file : files.entrySet()) {
            StringWriter text = new StringWriter();
            named(file.getValue(), false).write(result, text);
            written &= save(file.getKey(), text.toString());
        }
        return written;
    }

    /** {@code out} is the standard output, unless that carries a fixed file. */
    void print(CheckResult result, Writer out, boolean coloured) throws IOException {
        Report report = !onlyCounts
                ? named(format, coloured)
                : format.equals("json") ? new JsonStatisticsReport() : new StatisticsReport(coloured);
        report.write(result, out);
        out.flush();
        if (report instanceof ConciseReport) {
            console.err().println(Summary.of(result, false));
        }
    }

    boolean save(Path file, String text) {
        return save(file, text, workingFolder, console);
    }

    /** Writes a file and the folders above it. Returns false, and says why, if that fails. */
    static boolean save(Path file, String text, Path workingFolder, Console console) {
        try {
            Path path = workingFolder.resolve(file);
            if (!Files.isDirectory(path.resolveSibling(""))) {
                Files.createDirectories(path.resolveSibling(""));
            }
            AtomicFiles.write(path, text);
            return true;
        } catch (IOException unwritable) {
            console.printError("cannot write " + file + ": " + AtomicFiles.reasonOf(unwritable));
            return false;
        }
    }

    private Report named(String name, boolean coloured) {
        return switch (name) {
            case "concise" -> new ConciseReport(workingFolder, coloured);
            case "json" -> new JsonReport(workingFolder);
            case "sarif" -> new SarifReport(Commands.version(), console::printError);
            case "github" -> new GithubReport();
            case "gitlab" -> new GitlabReport();
            case "junit" -> new JunitReport();
            default -> new TextReport(workingFolder, coloured, verbose);
        };
    }
}
