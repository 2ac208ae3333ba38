package dev.failpath.build;

import dev.failpath.command.PackedTables;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Text;
import dev.failpath.yaml.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Packs the command tables of one folder into the classes of another. */
public final class TablePacker {
    private TablePacker() {}

    public static void main(String[] arguments) throws IOException {
        StringBuilder packed = new StringBuilder();
        try (Stream<Path> files = Files.list(Path.of(arguments[0]))) {
            for (Path file : files.filter(each -> each.toString().endsWith(".yaml"))
                    .sorted()
                    .toList()) {
                Text table = Text.written(new SourceFile(file, Files.readString(file)).whole());
                packed.append(PackedTables.pack(YamlReader.documentsOf(table).get(0)));
            }
        }
        Files.writeString(Path.of(arguments[1], PackedTables.RESOURCE), packed);
    }
}
