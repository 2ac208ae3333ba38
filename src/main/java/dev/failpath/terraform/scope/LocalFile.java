package dev.failpath.terraform.scope;

import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Value;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Hole;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the configuration shows of the {@code local} provider's resources, which write a file where Terraform runs. */
public final class LocalFile {
    /** The attributes besides {@code filename}. An object that lacked one would make a reference to it an error. */
    private static final List<String> OTHER_ATTRIBUTES = List.of(
            "content",
            "content_base64",
            "content_base64sha256",
            "content_base64sha512",
            "content_md5",
            "content_sha1",
            "content_sha256",
            "content_sha512",
            "directory_permission",
            "file_permission",
            "id",
            "sensitive_content",
            "source");

    private LocalFile() {}

    public static boolean isResource(String type) {
        return type.equals("local_file") || type.equals("local_sensitive_file");
    }

    /** An expression for the file's text, from whichever argument gives it. */
    static @Nullable Expr contentOf(Body resource) {
        Expr source = resource.value("source");
        if (source != null) {
            return call("file", source);
        }
        if (resource.value("content_base64") instanceof Expr.Call encoded
                && encoded.arguments().size() == 1) {
            Expr argument = encoded.arguments().get(0);
            return switch (encoded.function()) {
                case "base64encode" -> argument;
                case "filebase64" -> call("file", argument);
                default -> null;
            };
        }
        Expr content = resource.value("content");
        return content != null ? content : resource.value("sensitive_content");
    }

    /** An expression for the text that the data source {@code local_file} reads. */
    static @Nullable Expr contentReadBy(Body dataSource) {
        Expr filename = dataSource.value("filename");
        return filename == null ? null : call("file", filename);
    }

    private static Expr call(String function, Expr argument) {
        return new Expr.Call(function, List.of(argument), false, argument.span());
    }

    /**
     * All the instances of a resource as one value, for {@code local_file.step[*].filename} or {@code for_each =
     * local_file.step}. Null if they are not known.
     */
    static @Nullable Value instances(String address, Body resource, ModuleScope module) {
        InstanceExpansion expansion = module.expansionOf(resource);
        if (expansion.size() == 0 || expansion.size() > InstanceExpansion.MOST_INSTANCES) {
            return null;
        }
        Value all = module.memoized(address + "[*]", () -> {
            try {
                return collect(address, resource, expansion, module);
            } catch (EvalException tooLarge) {
                return null;
            }
        });
        return all instanceof Value.Unknown ? null : all;
    }

    private static Value collect(String address, Body resource, InstanceExpansion expansion, ModuleScope module) {
        if (expansion.elements().isEmpty()) {
            return Value.tuple(IntStream.range(0, expansion.size())
                    .mapToObj(index -> instance(address, String.valueOf(index), resource, module))
                    .toList());
        }
        Map<String, Value> byKey = new HashMap<>();
        expansion.positions().keySet().forEach(key -> byKey.put(key, instance(address, key, resource, module)));
        return Value.object(byKey);
    }

    private static Value instance(String address, String key, Body resource, ModuleScope module) {
        Map<String, Value> attributes = new HashMap<>();
        for (String name : OTHER_ATTRIBUTES) {
            Hole hole = module.localHole(address + "[" + key + "]." + name);
            attributes.put(name, new Value.Unknown(ModuleScope.computed(address + "." + name, hole)));
        }
        Value filename = ModuleScope.valueOf(resource.value("filename"), InstanceScope.withKey(key, resource, module));
        attributes.put("filename", filename == null ? new Value.Null() : filename);
        return Value.object(attributes);
    }
}
