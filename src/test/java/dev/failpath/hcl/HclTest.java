package dev.failpath.hcl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.failpath.source.FileProblem;
import dev.failpath.source.SourceFile;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HclTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "a = 1",
                "\uFEFFa = 1\r\n",
                "for = 1\nin = for\nif = a.for\n",
                "a-1 = größe",
                "b x \"y\" { a = 1 }",
                "b {}",
                "a = (1 +\n 2)",
                "a = [\n{ b = 1\nc : 2, },\n]",
                "a = {\n # c\n for k, v in m :\n k => v... if v\n}",
                "a = provider::p::f(x...)",
                "a = x.*.y[0].1",
                "a = <<A\n${<<B\nx\nB\n}\n  A\n",
                "a = 1 /* c\n */ + 2 // d",
                "a = \"${ { b = \"}\" }.b }\"",
                "_ {\n}"
            })
    void accepts(String text) {
        assertThat(catchThrowableOfType(SyntaxException.class, () -> parse(text)))
                .isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '´', textBlock = """
            a = "${X:-y}" => 1:6 => $${X:-y}
            a = <<E¶echo ${#list[@]}¶E => 2:6 => $${#list[@]}
            b {¶a = <<E¶echo ${#x[@]}¶E¶}¶ => 3:6 => $${#x[@]}
            a = "curl -w %{http_code}" => 1:14 => %%{http_code}
            a = "grep a\\.b" => 1:12 => double it
            a = "one¶two" => 1:5 => does not end on its line
            a = 'b' => 1:5 => no single-quoted strings
            a = “b” => 1:5 => typographic quote
            a = ["b"¶"c"] => 2:1 => comma is missing
            a = "say "hi"" => 1:11 => To keep a quote inside
            b {¶a = 1 => 1:3 => never closed
            a = <<EOT¶text¶EOT x => 1:5 => heredoc is never closed
            a = <<-EOT ¶EOT => 1:5 => not even a blank
            a = 1\rb = 2 => 1:6 => lone carriage return
            a =¶1 => 1:3 => has no value
            b {¶a = c ? f(1)¶: 2¶} => 2:12 => ends too early
            b { a = f(1)¶} => 1:12 => must end on that line
            a = 1¶a = 2 => 2:1 => set twice
            a = 1¶} => 2:1 => closes nothing
            a = "%{ if b }c" => 1:6 => endif
            a = b.0.1 => 1:6 => brackets
            a = "😀" ; => 1:10 => new line
            """)
    void namesTheSyntaxErrorAndItsRemedy(String text, String place, String words) {
        FileProblem problem = catchThrowableOfType(SyntaxException.class, () -> parse(text.replace('¶', '\n')))
                .problem();

        assertThat(problem.span().line() + ":" + problem.span().column()).isEqualTo(place);
        assertThat(problem.message() + " " + problem.help()).contains(words);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            1 - 2 - 3 => ((1 - 2) - 3)
            1 + 2 * 3 % 4 - 5 => ((1 + ((2 * 3) % 4)) - 5)
            a || b && c == d < e + 1 => (a || (b && (c == (d < (e + 1)))))
            1 * 2 + 3 >= 4 != a && b || c => ((((((1 * 2) + 3) >= 4) != a) && b) || c)
            !a.b == -c[0] * 2 => (!a.b == (-c[0] * 2))
            """)
    void operatorsGroupByRankAndThenFromTheLeft(String text, String grouped) {
        assertThat(groupsOf(parse("x = " + text).attributes().get(0).value())).isEqualTo(grouped);
    }

    private static String groupsOf(Expr expression) {
        if (expression instanceof Expr.Binary pair) {
            String operator = pair.span()
                    .file()
                    .text()
                    .substring(pair.left().span().end(), pair.right().span().start());
            return "(" + groupsOf(pair.left()) + operator + groupsOf(pair.right()) + ")";
        }
        return expression.span().text();
    }

    @Test
    void eachCharacterKnowsWhereItWasWritten() {
        Body body = parse("a = \"x\\n\\\"\\u00e9$${mark\"\nb = <<-E\n    one\n      mark\n  E\n");

        for (Attribute attribute : body.attributes()) {
            Text text = ((Expr.StringLiteral) attribute.value()).text();
            int at = text.chars().indexOf("mark");
            assertThat(text.spanOf(at, at + 4).text()).isEqualTo("mark");
        }
    }

    @Property(seed = "1", tries = 2000)
    void anyTextParsesOrGetsAPlainMessage(@ForAll("fragments") List<String> fragments) {
        String text = String.join("", fragments);
        try {
            parse(text);
        } catch (SyntaxException broken) {
            assertThat(broken.problem().span().end())
                    .isBetween(broken.problem().span().start(), text.length());
            assertThat(broken.problem().message()).doesNotContainPattern("<EOF>|token|viable|mismatched|``");
        }
    }

    @Provide
    Arbitrary<List<String>> fragments() {
        return Arbitraries.of(
                        "a", "a = ", "b ", "1", " ", "\n", "\r\n", "{", "}", "[", "]", "(", ")", "\"", "${", "%{", "~}",
                        "<<E\n", "E\n", "for ", " in ", ":", "?", ",", ".", "*", "\\", "#", "/*", "if ", "endif", "=>",
                        "...", "😀")
                .list()
                .ofMaxSize(14);
    }

    private static Body parse(String text) {
        return Hcl.parseFile(new SourceFile(Path.of("main.tf"), text), BlockShape.CONSTANTS);
    }
}
