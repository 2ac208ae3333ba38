package dev.failpath.cloudinit;

import dev.failpath.source.Text;
import dev.failpath.yaml.RawYaml;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code write_files}.
 *
 * @param content null if it is not known, as for text that is appended or downloaded
 * @param mayBeExecutable its mode has an execute bit, or is unknown
 */
public record WrittenFile(Text path, @Nullable Text content, boolean mayBeExecutable) {
    private static final int EXECUTE_BITS = 0b001_001_001;

    static Optional<WrittenFile> of(RawYaml entry) {
        if (!(YamlValues.member(entry, "path") instanceof RawYaml.Scalar path)) {
            return Optional.empty();
        }
        boolean isAppended = YamlValues.isTrue(YamlValues.member(entry, "append"));
        return Optional.of(new WrittenFile(
                path.text(),
                isAppended ? null : contentOf(entry),
                mayBeExecutable(YamlValues.member(entry, "permissions"))));
    }

    private static @Nullable Text contentOf(RawYaml entry) {
        if (!(YamlValues.member(entry, "content") instanceof RawYaml.Scalar content)
                || YamlValues.member(entry, "source") != null) {
            return null;
        }
        RawYaml encoding = YamlValues.member(entry, "encoding");
        boolean isPlain = !content.tag().endsWith(":binary")
                && (YamlValues.isNull(encoding) || YamlValues.charsOf(encoding).equals("text/plain"));
        Text text = isPlain
                ? content.text()
                : EncodedText.in(content.text()).map(EncodedText::plain).orElse(null);
        return text == null || text.stripTrailing().onlyHole() != null ? null : text;
    }

    /** A mode in quotes is octal. Without them YAML reads {@code 0644} as octal too, but {@code 644} as decimal. */
    private static boolean mayBeExecutable(@Nullable RawYaml mode) {
        if (mode == null || YamlValues.isNull(mode)) {
            return false;
        }
        String digits = YamlValues.charsOf(mode).replaceFirst("^0o", "0");
        boolean isDecimal = YamlValues.isNumber(mode) && !digits.startsWith("0");
        return !digits.matches(isDecimal ? "\\d{1,5}" : "[0-7]{1,6}")
                || (Integer.parseInt(digits, isDecimal ? 10 : 8) & EXECUTE_BITS) != 0;
    }
}
