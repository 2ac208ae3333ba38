package dev.failpath.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.check.baseline.FindingIdentity;
import dev.failpath.command.CommandTable;
import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.FailureTerms;
import dev.failpath.consequence.RerunSearch;
import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.flow.ScriptedStep;
import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.host.FailurePolicy;
import dev.failpath.host.HostDeclaration;
import dev.failpath.host.HostKind;
import dev.failpath.host.RerunPolicy;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.host.ScriptEditor;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.rule.script.ScriptRule;
import dev.failpath.source.Edit;
import dev.failpath.source.Note;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Runs the script rules on a host that has nothing to do with Terraform. It is also the smallest host that there can be. */
class ScriptHostTest {
    private static final SourceFile JOB = new SourceFile(Path.of("jobs.txt"), "nightly: run backup.sh");
    private static final SourceFile SCRIPT =
            new SourceFile(Path.of("backup.sh"), "#!/bin/sh\nuseradd backup\nhelm upgrade a b\necho done\n");

    /** A job that runs one script file. */
    private record Job(ScriptAnalysis analysis) implements ScriptHost, HostDeclaration, FailurePolicy, ScriptEditor {
        static Job running(SourceFile script) {
            List<MachineAction> actions = List.of(new MachineAction.Run(new Launch(
                    new Launch.Executable(Text.written(script.whole())),
                    Map.of(),
                    Text.of(".", JOB.whole()),
                    path -> null,
                    JOB.whole())));
            PhaseRunner runner = new PhaseRunner(
                    new ScriptAnalyser(CommandTable.builtIn()),
                    List.of(new ScriptedStep(actions, ScriptedStep.Machine.LOCAL, false)));
            ScriptAnalysis.Reruns reruns =
                    new ScriptAnalysis.Reruns(RerunSearch.run(runner).problems(), Map.of(), Consequence.RECOVERS);
            return new Job(new ScriptAnalysis(
                    runner.traces().get(0), reruns, List.of(), ScriptAnalysis.NewTargets.NONE, false, Map::of));
        }

        @Override
        public HostDeclaration declaration() {
            return this;
        }

        @Override
        public Span owner() {
            return header();
        }

        @Override
        public FailurePolicy failurePolicy() {
            return this;
        }

        @Override
        public RerunPolicy rerunPolicy() {
            return new RerunPolicy(true, new Note(header(), "The next night runs it again"), null);
        }

        @Override
        public ScriptEditor editor() {
            return this;
        }

        @Override
        public boolean runsOverConnection() {
            return false;
        }

        @Override
        public boolean hasOtherWork() {
            return false;
        }

        @Override
        public HostKind hostKind() {
            return HostKind.HARNESS;
        }

        @Override
        public String kind() {
            return "job";
        }

        @Override
        public String address() {
            return "nightly";
        }

        @Override
        public int index() {
            return 1;
        }

        @Override
        public Span header() {
            return JOB.whole();
        }

        @Override
        public Span span() {
            return header();
        }

        @Override
        public List<Span> argumentSpans() {
            return List.of(header());
        }

        @Override
        public List<Span> scriptArgumentNames() {
            return List.of(header());
        }

        @Override
        public Setting errorsIgnoredBy() {
            return null;
        }

        @Override
        public Setting retriesAskedBy() {
            return null;
        }

        @Override
        public FailureTerms terms() {
            return new FailureTerms(false, false, FailureTerms.Rerun.CHEAP);
        }

        @Override
        public String runName() {
            return "night";
        }

        @Override
        public Note afterFailure() {
            return new Note(header(), "The job fails");
        }

        @Override
        public Note afterFalseSuccess() {
            return new Note(header(), "The job is marked as done");
        }

        @Override
        public Note afterHang() {
            return new Note(header(), "The job never ends");
        }

        @Override
        public boolean holds(Span text) {
            return false;
        }

        @Override
        public Optional<Edit> addFirstLine(Span command, String line) {
            return Optional.empty();
        }

        @Override
        public boolean choosesShellAt(ScriptLocation location) {
            return false;
        }

        @Override
        public Optional<Edit> switchToBash() {
            return Optional.empty();
        }

        @Override
        public Optional<String> bashAdvice() {
            return Optional.empty();
        }
    }

    private static List<Finding> findings() {
        Job job = Job.running(SCRIPT);
        List<Finding> findings = new ArrayList<>();
        Rules.ofKind(ScriptRule.class, Rules.ALL).forEach(rule -> rule.visitHost(job, findings::add));
        return findings;
    }

    @Test
    void theFailurePathIsInTheHostsOwnWords() {
        Finding finding = findings().stream()
                .filter(each -> each.rule().equals("masked-failure"))
                .findFirst()
                .orElseThrow();

        assertThat(finding.path())
                .extracting(Note::message)
                .startsWith("`nightly` runs this job")
                .endsWith("The job is marked as done");
    }

    @Test
    void aScriptFileIsFixedAsForAnyHost() {
        Fix fix = findings().stream()
                .filter(each ->
                        each.rule().equals("masked-failure") && each.span().line() == 3)
                .findFirst()
                .orElseThrow()
                .fix();

        assertThat(Edit.apply(SCRIPT, fix.edits())).contains("helm upgrade a b || exit 1\n");
    }

    @Test
    void theBaselineKnowsAFindingInTheHostByItsAddress() {
        Finding finding =
                Finding.of(Rules.named("masked-failure"), JOB.whole(), "", "").inHost(Job.running(SCRIPT));

        assertThat(FindingIdentity.of(finding, Path.of(""), Map.of()).address()).isEqualTo("nightly");
    }
}
