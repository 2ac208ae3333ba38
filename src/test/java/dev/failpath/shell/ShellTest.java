package dev.failpath.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.failpath.Samples;
import dev.failpath.source.SyntaxException;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** bash itself says which scripts are valid. */
class ShellTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "echo done fi }",
                "a=b c=(1 2) d",
                "x=$(case $y in a) echo 1;; (b|c) ;; esac)",
                "cat <<A <<-'B'\n$x\nA\n\ty\n\tB\n",
                "f() { :; }; function g { :; }; function h() ( : )",
                "for ((i=0;i<3;i++)); do :; done",
                "for x; do :; done",
                "[[ $a =~ ^(b|c)$ && ! ( -f x || a < b ) ]]",
                "echo `a \\`b\\`` $((1 << 2)) $((a) | b)",
                "a &&\n b |\n c # d",
                "echo ${a:-\"}\"} ${#b[@]} ${c//\\//_} $'\\''",
                "while read x; do :; done < <(ls) 2>&1 &>f",
                "echo a#b \\\n c",
                "if a; then b; elif c; then d; else e; fi >f",
                "{ a; } && ( b ) &",
                "x=\"$(echo \")\")\"",
                "! a | b",
                "exec {fd}>f",
                "if a; then b",
                "echo \"a",
                "a | | b",
                "case a in",
                "do",
                "f() {",
                "a && ",
                "echo $(a",
                "( a",
                "echo 'a",
                "fi"
            })
    void agreesWithBashOnWhatParses(String script) {
        boolean valid = Samples.exec(Path.of("."), "bash", "-n", "-c", script).status() == 0;

        assertThat(catchThrowableOfType(SyntaxException.class, () -> Shell.parse(Samples.text(script))) == null)
                .isEqualTo(valid);
    }

    @Test
    void andAndOrBindAlikeFromTheLeft() {
        Node.And whole =
                (Node.And) Shell.parse(Samples.text("a || b && ! c | d")).commands();

        assertThat(whole.left()).isInstanceOf(Node.Or.class);
        assertThat(((Node.Not) whole.right()).operand()).isInstanceOf(Node.Pipeline.class);
    }

    @Property(seed = "1", tries = 2000)
    void anyTextParsesOrGetsAPlainMessage(@ForAll("fragments") List<String> fragments) {
        String script = String.join("", fragments);
        try {
            Shell.parse(Samples.text(script));
        } catch (SyntaxException broken) {
            assertThat(broken.problem().span().end())
                    .isBetween(broken.problem().span().start(), script.length());
            assertThat(broken.problem().message()).doesNotContainPattern("<EOF>|token|viable|mismatched");
        }
    }

    @Provide
    Arbitrary<List<String>> fragments() {
        return Arbitraries.of(
                        "a", "a=", " ", "\n", ";", ";;", "&", "|", "(", ")", "((", "))", "{ ", "}", "$", "${", "$(",
                        "`", "\"", "'", "\\", "<<E", "E\n", "<", ">", "[", "]", "[[ ", " ]]", "if ", "then ", "fi",
                        "for ", " in ", "do ", "done", "case ", "esac", "#")
                .list()
                .ofMaxSize(12);
    }
}
