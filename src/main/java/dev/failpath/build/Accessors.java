package dev.failpath.build;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Turns a call of a method that only returns a final field into a read of that field. */
final class Accessors {
    private final Map<List<String>, FieldNode> fields = new HashMap<>();

    /** No subclass can change what a method of a final class does. */
    void learn(ClassNode owner) {
        for (MethodNode method : (owner.access & Opcodes.ACC_FINAL) != 0 ? owner.methods : List.<MethodNode>of()) {
            List<AbstractInsnNode> code = Arrays.stream(method.instructions.toArray())
                    .filter(instruction -> instruction.getOpcode() >= 0)
                    .toList();
            if (method.desc.startsWith("()")
                    && code.size() == 3
                    && code.get(0).getOpcode() == Opcodes.ALOAD
                    && code.get(1) instanceof FieldInsnNode read
                    && read.getOpcode() == Opcodes.GETFIELD) {
                owner.fields.stream()
                        .filter(field -> field.name.equals(read.name) && (field.access & Opcodes.ACC_FINAL) != 0)
                        .forEach(field -> fields.put(List.of(owner.name, method.name, method.desc), field));
            }
        }
    }

    void inlineInto(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof MethodInsnNode call) {
                FieldNode field = fields.get(List.of(call.owner, call.name, call.desc));
                if (field != null) {
                    field.access = (field.access & ~Opcodes.ACC_PRIVATE) | Opcodes.ACC_PUBLIC;
                    method.instructions.set(
                            call, new FieldInsnNode(Opcodes.GETFIELD, call.owner, field.name, field.desc));
                }
            }
        }
    }
}
