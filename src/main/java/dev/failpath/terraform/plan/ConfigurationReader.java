package dev.failpath.terraform.plan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the managed resources and their provisioners from a plan's {@code configuration}. */
final class ConfigurationReader {
    private final JsonCursor json;
    private final Map<String, List<PlannedProvisioner>> resources = new LinkedHashMap<>();

    ConfigurationReader(JsonCursor json) {
        this.json = json;
    }

    Map<String, List<PlannedProvisioner>> read() throws IOException {
        json.member("root_module", () -> readModule(""));
        return resources;
    }

    private void readModule(String path) throws IOException {
        json.members(name -> {
            switch (name) {
                case "resources" -> json.items(() -> readResource(path));
                case "module_calls" ->
                    json.members(call -> json.member("module", () -> readModule(path + "module." + call + ".")));
                default -> json.skip();
            }
        });
    }

    private void readResource(String path) throws IOException {
        StringBuilder address = new StringBuilder();
        List<PlannedProvisioner> provisioners = new ArrayList<>();
        json.members(name -> {
            switch (name) {
                case "address" -> address.append(json.text());
                case "provisioners" -> provisioners.addAll(json.list(this::readProvisioner));
                default -> json.skip();
            }
        });
        ObjectAddress parsed = json.addressOf(path + address);
        if (parsed.isManaged()) {
            resources.put(parsed.path(), List.copyOf(provisioners));
        }
    }

    private PlannedProvisioner readProvisioner() throws IOException {
        StringBuilder type = new StringBuilder();
        Map<String, StoredValue> constants = new HashMap<>();
        json.members(name -> {
            switch (name) {
                case "type" -> type.append(json.text());
                case "expressions" ->
                    json.members(
                            argument -> json.member("constant_value", () -> constants.put(argument, json.value())));
                default -> json.skip();
            }
        });
        return new PlannedProvisioner(type.toString(), Map.copyOf(constants));
    }
}
