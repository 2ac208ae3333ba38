package dev.failpath.terraform.validate;

import dev.failpath.terraform.config.Provisioner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The arguments that a built-in provisioner or a connection takes.
 *
 * @param exactlyOne the arguments of which exactly one must be set and not null
 */
record Schema(String owner, Map<String, Type> arguments, List<String> required, List<String> exactlyOne) {
    enum Type {
        STRING("a string"),
        NUMBER("a number"),
        BOOL("true or false"),
        LIST("a list of strings"),
        MAP("a map of strings");

        final String described;

        Type(String described) {
            this.described = described;
        }
    }

    static final List<String> PROVISIONER_TYPES =
            List.of(Provisioner.LOCAL_EXEC, Provisioner.REMOTE_EXEC, Provisioner.FILE);

    static final Schema CONNECTION = new Schema(
            "connection",
            typed(Map.of(
                    Type.STRING,
                    "host type user password timeout script_path target_platform private_key certificate host_key"
                            + " agent_identity proxy_scheme proxy_host proxy_user_name proxy_user_password bastion_host"
                            + " bastion_host_key bastion_user bastion_password bastion_private_key bastion_certificate cacert",
                    Type.NUMBER,
                    "port proxy_port bastion_port",
                    Type.BOOL,
                    "agent https insecure use_ntlm")),
            List.of("host"),
            List.of());

    static @Nullable Schema ofProvisioner(String type) {
        return switch (type) {
            case Provisioner.LOCAL_EXEC ->
                new Schema(
                        type,
                        typed(Map.of(
                                Type.STRING,
                                "command working_dir",
                                Type.LIST,
                                "interpreter",
                                Type.MAP,
                                "environment",
                                Type.BOOL,
                                "quiet")),
                        List.of("command"),
                        List.of());
            case Provisioner.REMOTE_EXEC ->
                new Schema(
                        type,
                        typed(Map.of(Type.STRING, "script", Type.LIST, "inline scripts")),
                        List.of(),
                        List.of("inline", "script", "scripts"));
            case Provisioner.FILE ->
                new Schema(
                        type,
                        typed(Map.of(Type.STRING, "destination source content")),
                        List.of("destination"),
                        List.of("source", "content"));
            default -> null;
        };
    }

    /** The schema for a provisioner's own connection, which may take {@code host} from the resource's connection. */
    Schema withNothingRequired() {
        return new Schema(owner, arguments, List.of(), exactlyOne);
    }

    private static Map<String, Type> typed(Map<Type, String> names) {
        Map<String, Type> types = new HashMap<>();
        names.forEach((type, list) -> List.of(list.split(" ")).forEach(name -> types.put(name, type)));
        return types;
    }
}
