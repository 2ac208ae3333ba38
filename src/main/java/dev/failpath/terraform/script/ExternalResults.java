package dev.failpath.terraform.script;

import dev.failpath.consequence.Consequence;
import dev.failpath.flow.trace.ScriptKind;
import dev.failpath.flow.trace.Trace;
import dev.failpath.hcl.Attribute;
import dev.failpath.host.HostDefect;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds the program of a {@code data "external"} to its protocol: all that it prints must be one JSON object of strings. */
final class ExternalResults {
    private ExternalResults() {}

    /** Adds a defect for each variant that is sure to print something else. {@code failure} says what follows then. */
    static ProgramAnalysis addedTo(ProgramAnalysis analysis, Note failure) {
        Trace trace = analysis.scripts().trace();
        Span argument = analysis.block().commandLine().stream()
                .map(Attribute::nameSpan)
                .findFirst()
                .orElse(failure.span());
        List<Trace.Script> scripts = trace.scripts().stream().distinct().toList();
        Map<Span, List<Trace.Script>> byCall = scripts.stream()
                .filter(script -> !script.location().callers().isEmpty() && script.kind() != ScriptKind.NESTED)
                .collect(Collectors.groupingBy(script -> script.location()
                        .callers()
                        .get(script.location().callers().size() - 1)));
        List<Trace.Script> own = scripts.stream()
                .filter(script -> script.location().callers().isEmpty() && script.kind() != ScriptKind.NESTED)
                .toList();
        Stream<List<ResultScanner>> ofScripts = own.stream().map(script -> StandardOutput.of(script, byCall));
        Stream<List<ResultScanner>> ofWords = analysis.commandLines().stream()
                .flatMap(words ->
                        PrintedText.ofWords(words.stream().map(Text::chars).toList()).stream())
                .map(text -> List.of(ResultScanner.START.after(text, argument)));
        Stream<HostDefect> faults = Stream.concat(ofScripts, ofWords)
                .flatMap(ends -> sureFault(ends, argument).stream())
                .distinct()
                .map(fault -> defectOf(fault, failure));
        ScriptAnalysis before = analysis.scripts();
        ScriptAnalysis revised = new ScriptAnalysis(
                EmptyResults.revise(trace, own),
                before.reruns(),
                before.printedSecrets(),
                before.newTargets(),
                before.shIsBash(),
                before.firstVariants());
        return new ProgramAnalysis(
                analysis.block(),
                revised,
                analysis.commandLines(),
                Stream.concat(analysis.defects().stream(), faults).toList());
    }

    /** If every path has a fault, returns that of the last command: the paths which differ have mostly joined by then. */
    private static Optional<ResultScanner.Fault> sureFault(List<ResultScanner> ends, Span argument) {
        List<ResultScanner.Fault> faults =
                ends.stream().flatMap(end -> end.faultAtEnd(argument).stream()).toList();
        return faults.size() < ends.size()
                ? Optional.empty()
                : faults.stream()
                        .max(Comparator.comparingInt(fault -> fault.command().equals(argument)
                                ? -1
                                : fault.command().start()));
    }

    private static HostDefect defectOf(ResultScanner.Fault fault, Note failure) {
        String message =
                switch (fault.kind()) {
                    case TEXT -> "This prints text on standard output, where Terraform takes only one JSON object";
                    case SECOND_OBJECT -> "This prints a second JSON object, and Terraform takes only one";
                    case NO_STRING ->
                        "This prints a value without quotes, and Terraform takes only strings in the result";
                    case NESTED ->
                        "This prints a list or an object as a value, and Terraform takes only strings in the result";
                    case MALFORMED -> "What this prints is not valid JSON";
                    case UNCLOSED -> "The program never closes the JSON object that it prints";
                    case NOTHING ->
                        "The program prints nothing on standard output, where Terraform needs a JSON object";
                };
        String help =
                switch (fault.kind()) {
                    case TEXT ->
                        "Send messages to standard error, with `>&2`. Print a result as `{\"name\": \"value\"}`.";
                    case SECOND_OBJECT -> "Put all the values into one object.";
                    case NO_STRING ->
                        "Put the value in double quotes, and convert it with `tonumber` or `tobool` in Terraform.";
                    case NESTED ->
                        "Encode the value as a string, as `jq`'s `tojson` does, and read it with `jsondecode` in Terraform.";
                    case MALFORMED, UNCLOSED ->
                        "Let `jq` write it, as in `jq -n --arg id \"$id\" '{id: $id}'`. The shell removes quotes that are not escaped.";
                    case NOTHING -> "Print the result at the end, or `echo '{}'` if there is none.";
                };
        return new HostDefect(
                fault.command(),
                message,
                help,
                Consequence.REJECTED,
                List.of(
                        new Note(
                                fault.command(),
                                "The program exits with status 0, and the provider cannot parse its output"),
                        failure));
    }
}
