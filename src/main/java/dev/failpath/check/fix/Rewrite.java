package dev.failpath.check.fix;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.failpath.hcl.FmtAlignment;
import dev.failpath.source.AtomicFiles;
import dev.failpath.source.Edit;
import dev.failpath.source.EditSet;
import dev.failpath.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;

/** A file before and after its fixes. */
public record Rewrite(SourceFile before, SourceFile after) {
    /** Splits the text into lines that keep their line ends. */
    public static List<String> linesOf(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split("(?<=\n)", 0));
    }

    /** Makes the edits, which must not clash, and aligns the files again. Nothing is saved. */
    public static List<Rewrite> allOf(List<Edit> all) {
        EditSet edits = new EditSet();
        edits.addAll(all);
        return edits.files().stream()
                .map(file -> new Rewrite(file, edits.applyTo(file)).aligned())
                .toList();
    }

    /** If the file was aligned as {@code terraform fmt} does it, this aligns the fixed text again. */
    Rewrite aligned() {
        boolean isNative = before.path().toString().matches("(?s).*\\.(tf|tofu|tfvars|hcl)");
        return isNative && FmtAlignment.of(before).equals(before.text())
                ? new Rewrite(before, after.withText(FmtAlignment.of(after)))
                : this;
    }

    /** Writes the fixed text. It throws, and writes nothing, if the file has changed since it was read. */
    public void save() throws IOException {
        if (!Arrays.equals(
                Files.readAllBytes(before.path()), before.textOnDisk().getBytes(UTF_8))) {
            throw new IOException("it has changed since it was read");
        }
        AtomicFiles.write(before.path(), after.textOnDisk());
    }
}
