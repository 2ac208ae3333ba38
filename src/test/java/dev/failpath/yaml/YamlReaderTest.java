package dev.failpath.yaml;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.failpath.Samples;
import dev.failpath.source.SyntaxException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class YamlReaderTest {
    @ParameterizedTest
    @ValueSource(strings = {"a: \"\\UFFFFFFFF\"", "a: \"😀\\U80000000\"", "a: \"\\x"})
    void anEscapeThatNamesNoCharacterIsASyntaxErrorAtItsBackslash(String yaml) {
        assertThatExceptionOfType(SyntaxException.class)
                .isThrownBy(() -> YamlReader.documentsOf(Samples.text(yaml)))
                .extracting(broken -> broken.problem().span().start())
                .isEqualTo(yaml.indexOf('\\'));
    }
}
