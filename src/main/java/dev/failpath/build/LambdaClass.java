package dev.failpath.build;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The class that the JVM would make for one lambda or method reference. */
record LambdaClass(String name, InvokeDynamicInsnNode site) {
    private static final Type OBJECT = Type.getType(Object.class);
    private static final String FACTORY = "of";

    /** Takes what the site takes, so the code around it stays as it is. */
    MethodInsnNode creation() {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, name, FACTORY, site.desc);
    }

    ClassNode inNestOf(ClassNode host) {
        ClassNode node = new ClassNode();
        String[] implemented = {Type.getReturnType(site.desc).getInternalName()};
        node.visit(
                host.version,
                Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC,
                name,
                null,
                OBJECT.getInternalName(),
                implemented);
        node.visitNestHost(host.name);
        Type[] captured = Type.getArgumentTypes(site.desc);
        Method constructor = new Method("<init>", "()V");
        GeneratorAdapter code = new GeneratorAdapter(0, constructor, null, null, node);
        code.loadThis();
        code.invokeConstructor(OBJECT, constructor);
        code.returnValue();

        code = new GeneratorAdapter(Opcodes.ACC_STATIC, new Method(FACTORY, site.desc), null, null, node);
        code.newInstance(self());
        code.dup();
        code.invokeConstructor(self(), constructor);
        for (int i = 0; i < captured.length; i++) {
            node.visitField(0, "captured" + i, captured[i].getDescriptor(), null, null);
            code.dup();
            code.loadArg(i);
            code.putField(self(), "captured" + i, captured[i]);
        }
        code.returnValue();

        Method implementation = new Method(site.name, ((Type) site.bsmArgs[0]).getDescriptor());
        forward(new GeneratorAdapter(Opcodes.ACC_PUBLIC, implementation, null, null, node), captured);
        return node;
    }

    private void forward(GeneratorAdapter code, Type[] captured) {
        Handle target = (Handle) site.bsmArgs[1];
        Type[] specific = ((Type) site.bsmArgs[2]).getArgumentTypes();
        Type owner = Type.getObjectType(target.getOwner());
        List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
        boolean constructs = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
        if (constructs) {
            code.newInstance(owner);
            code.dup();
        } else if (target.getTag() != Opcodes.H_INVOKESTATIC) {
            parameters.add(0, owner);
        }
        for (int i = 0; i < captured.length; i++) {
            code.loadThis();
            code.getField(self(), "captured" + i, captured[i]);
        }
        for (int i = 0; i < specific.length; i++) {
            code.loadArg(i);
            convert(code.getArgumentTypes()[i], specific[i], code);
            convert(specific[i], parameters.get(captured.length + i), code);
        }
        int opcode =
                switch (target.getTag()) {
                    case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
                    case Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
                    default -> target.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
                };
        code.visitMethodInsn(opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
        if (code.getReturnType().getSort() != Type.VOID) {
            convert(constructs ? owner : Type.getReturnType(target.getDesc()), code.getReturnType(), code);
        }
        code.returnValue();
    }

    private static void convert(Type from, Type to, GeneratorAdapter code) {
        boolean fromPrimitive = from.getSort() < Type.ARRAY;
        if (from.equals(to)) {
            return;
        }
        if (!fromPrimitive && to.getSort() >= Type.ARRAY) {
            code.checkCast(to);
        } else if (!fromPrimitive) {
            code.unbox(to);
        } else if (to.getSort() < Type.ARRAY) {
            code.cast(from, to);
        } else {
            code.valueOf(from);
        }
    }

    private Type self() {
        return Type.getObjectType(name);
    }
}
