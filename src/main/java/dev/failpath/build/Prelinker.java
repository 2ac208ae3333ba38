package dev.failpath.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Does at build time what the JVM would do on every start: it turns lambdas, and the {@code equals} and {@code hashCode}
 * of records, into plain code, and inlines accessors. They behave as before, and the tests run on the result.
 */
public final class Prelinker {
    private final Map<String, ClassNode> classes = new TreeMap<>();

    private Prelinker() {}

    /** Rewrites the classes in a folder. A second run changes nothing. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        Prelinker linker = new Prelinker();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".class")).toList()) {
                ClassNode node = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(node, 0);
                linker.classes.put(node.name, node);
            }
        }
        List.copyOf(linker.classes.values()).forEach(linker::link);
        Accessors accessors = new Accessors();
        linker.classes.values().forEach(accessors::learn);
        linker.classes.values().forEach(node -> node.methods.forEach(accessors::inlineInto));
        for (ClassNode node : linker.classes.values()) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            node.accept(writer);
            Files.write(folder.resolve(node.name + ".class"), writer.toByteArray());
        }
    }

    private void link(ClassNode owner) {
        int lambdas = 0;
        for (MethodNode method : owner.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (!(instruction instanceof InvokeDynamicInsnNode site)) {
                    continue;
                }
                if (site.bsm.getName().equals("metafactory")) {
                    LambdaClass lambda = new LambdaClass(owner.name + "$$Lambda" + lambdas++, site);
                    ClassNode host = Objects.requireNonNull(
                            classes.get(Objects.requireNonNullElse(owner.nestHostClass, owner.name)));
                    // As a member of the nest it may call the private method that holds the lambda's body.
                    host.visitNestMember(lambda.name());
                    classes.put(lambda.name(), lambda.inNestOf(host));
                    method.instructions.set(site, lambda.creation());
                } else if (site.bsm.getOwner().endsWith("/ObjectMethods") && !site.name.equals("toString")) {
                    RecordMethods.rewrite(owner, method);
                }
            }
        }
    }
}
