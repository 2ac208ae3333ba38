package dev.failpath.terraform.plan;

import dev.failpath.hcl.Reference;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the objects of a state, in either of its two forms. */
final class StateReader {
    private final JsonCursor json;
    private final List<StoredObject> objects = new ArrayList<>();

    /** Dependencies are transitive, so a large state names each block many times. */
    private final Map<String, String> blockNames = new HashMap<>();

    /** The members of one object, which may come in any order. */
    private static final class Fields {
        String address = "";
        String key = "";

        @Nullable
        String deposedKey;

        boolean isTainted;
        boolean createsBeforeDestroy;
        List<String> dependencies = List.of();
        StoredValue attributes = StoredValue.Absent.NULL;
    }

    StateReader(JsonCursor json) {
        this.json = json;
    }

    StateFile state() {
        return new StateFile(List.copyOf(objects));
    }

    /** Reads the member {@code values} of what {@code show -json} prints. */
    void readShown() throws IOException {
        json.member("root_module", this::readModule);
    }

    private void readModule() throws IOException {
        json.members(name -> {
            switch (name) {
                case "resources" -> json.items(this::readShownObject);
                case "child_modules" -> json.items(this::readModule);
                default -> json.skip();
            }
        });
    }

    private void readShownObject() throws IOException {
        Fields object = readFields();
        objects.add(new StoredObject(
                json.addressOf(object.address),
                object.deposedKey,
                object.isTainted,
                object.dependencies,
                null,
                object.attributes));
    }

    /** Reads one item of {@code resources} in raw state. */
    void readRawResource() throws IOException {
        Map<String, String> header = new HashMap<>();
        List<Fields> instances = new ArrayList<>();
        json.members(name -> {
            if (name.equals("instances")) {
                instances.addAll(json.list(this::readFields));
            } else {
                header.put(name, json.text());
            }
        });
        String module = header.getOrDefault("module", "");
        String block = (module.isEmpty() ? "" : module + ".")
                + ("data".equals(header.get("mode")) ? "data." : "")
                + header.getOrDefault("type", "") + "." + header.getOrDefault("name", "");
        for (Fields object : instances) {
            objects.add(new StoredObject(
                    json.addressOf(block + object.key),
                    object.deposedKey,
                    object.isTainted,
                    object.dependencies,
                    object.createsBeforeDestroy,
                    unwrapped(object.attributes)));
        }
    }

    private Fields readFields() throws IOException {
        Fields object = new Fields();
        json.members(name -> {
            switch (name) {
                case "address" -> object.address = json.text();
                case "index_key" -> object.key = keyOf(json.value());
                case "deposed", "deposed_key" -> object.deposedKey = json.isNull() ? null : json.text();
                case "tainted" -> object.isTainted = json.isTrue();
                case "status" -> object.isTainted = json.text().equals("tainted");
                case "create_before_destroy" -> object.createsBeforeDestroy = json.isTrue();
                case "depends_on", "dependencies" ->
                    object.dependencies = json.list(() -> blockNames.computeIfAbsent(json.text(), Function.identity()));
                case "values", "attributes" -> object.attributes = json.attributes();
                default -> json.skip();
            }
        });
        return object;
    }

    private static String keyOf(StoredValue index) {
        if (!(index instanceof StoredValue.Scalar key)) {
            return "";
        }
        return key.kind() == StoredValue.Scalar.Kind.STRING ? Reference.keySuffix(key.text()) : "[" + key.text() + "]";
    }

    /** Raw state wraps an attribute of a dynamic type: {@code "input": {"value": "a", "type": "string"}}. */
    private static StoredValue unwrapped(StoredValue attributes) {
        Map<String, StoredValue> plain = new HashMap<>();
        for (String name : attributes.keys()) {
            StoredValue value = attributes.get(name);
            plain.put(name, isWrapped(value) ? value.get("value") : value);
        }
        return new StoredValue.Members(Map.copyOf(plain));
    }

    private static boolean isWrapped(StoredValue value) {
        return value.keys().equals(List.of("type", "value"))
                && (!(value.get("type") instanceof StoredValue.Scalar type)
                        || Set.of("string", "number", "bool", "dynamic").contains(type.text()));
    }
}
