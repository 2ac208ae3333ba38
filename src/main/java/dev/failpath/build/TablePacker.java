package dev.failpath.build;

import dev.failpath.command.PackedTables;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Text;
import dev.failpath.yaml.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;

/** Packs the command tables of one folder into the classes of another. */
public final class TablePacker {
    private static final Method BUNDLED = Method.getMethod("String[] bundled()");

    private TablePacker() {}

    public static void main(String[] arguments) throws IOException {
        List<String> entries = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of(arguments[0]))) {
            for (Path file : files.filter(each -> each.toString().endsWith(".yaml"))
                    .sorted()
                    .toList()) {
                Text table = Text.written(new SourceFile(file, Files.readString(file)).whole());
                entries.addAll(PackedTables.pack(YamlReader.documentsOf(table).get(0)));
            }
        }
        Path file = Path.of(arguments[1], Type.getInternalName(PackedTables.class) + ".class");
        ClassNode tables = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(tables, 0);
        tables.methods.removeIf(method -> method.name.equals(BUNDLED.getName()));
        returnAll(entries, new GeneratorAdapter(Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC, BUNDLED, null, null, tables));
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        tables.accept(writer);
        Files.write(file, writer.toByteArray());
    }

    private static void returnAll(List<String> entries, GeneratorAdapter code) {
        Type string = Type.getType(String.class);
        code.push(entries.size());
        code.newArray(string);
        for (int i = 0; i < entries.size(); i++) {
            code.dup();
            code.push(i);
            code.push(entries.get(i));
            code.arrayStore(string);
        }
        code.returnValue();
    }
}
