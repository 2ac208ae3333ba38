package dev.failpath.yaml;

import dev.failpath.source.Bundled;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Text;
import java.nio.file.Path;

/** Reads a data file of {@code rules/} from the class path. */
public final class BundledYaml {
    private BundledYaml() {}

    /** Parses the one document of a file such as {@code rules/providers.yaml}. */
    public static Yaml read(String name) {
        SourceFile file = new SourceFile(Path.of(name), Bundled.read(name));
        return YamlReader.documentsOf(Text.written(file.whole())).get(0);
    }
}
