package dev.failpath.build;

import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.RecordComponentNode;

/** Writes out a record's {@code equals} and {@code hashCode}, with the results that the JVM's would give. */
final class RecordMethods {
    private static final Type OBJECTS = Type.getType(Objects.class);

    private RecordMethods() {}

    static void rewrite(ClassNode owner, MethodNode method) {
        method.instructions.clear();
        method.localVariables = null;
        GeneratorAdapter code = new GeneratorAdapter(method, method.access, method.name, method.desc);
        Type self = Type.getObjectType(owner.name);
        List<RecordComponentNode> components = Objects.requireNonNullElse(owner.recordComponents, List.of());
        if (method.name.equals("equals")) {
            writeEquals(self, components, code);
        } else {
            writeHashCode(self, components, code);
        }
    }

    private static void writeEquals(Type self, List<RecordComponentNode> components, GeneratorAdapter code) {
        Label differs = code.newLabel();
        code.loadArg(0);
        code.instanceOf(self);
        code.ifZCmp(GeneratorAdapter.EQ, differs);
        for (RecordComponentNode component : components) {
            code.loadThis();
            boolean isInt = load(self, component, code);
            code.loadArg(0);
            code.checkCast(self);
            load(self, component, code);
            if (isInt) {
                code.ifICmp(GeneratorAdapter.NE, differs);
            } else {
                code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
                code.ifZCmp(GeneratorAdapter.EQ, differs);
            }
        }
        code.push(true);
        code.returnValue();
        code.mark(differs);
        code.visitFrame(Opcodes.F_NEW, 2, new Object[] {self.getInternalName(), "java/lang/Object"}, 0, new Object[0]);
        code.push(false);
        code.returnValue();
    }

    private static void writeHashCode(Type self, List<RecordComponentNode> components, GeneratorAdapter code) {
        code.push(0);
        for (RecordComponentNode component : components) {
            code.push(31);
            code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
            code.loadThis();
            if (!load(self, component, code)) {
                code.invokeStatic(OBJECTS, Method.getMethod("int hashCode(Object)"));
            }
            code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
        }
        code.returnValue();
    }

    /** Returns true if it leaves an {@code int}. Any other primitive is boxed. */
    private static boolean load(Type self, RecordComponentNode component, GeneratorAdapter code) {
        Type type = Type.getType(component.descriptor);
        code.getField(self, component.name, type);
        if (!type.equals(Type.INT_TYPE)) {
            code.valueOf(type);
        }
        return type.equals(Type.INT_TYPE);
    }
}
