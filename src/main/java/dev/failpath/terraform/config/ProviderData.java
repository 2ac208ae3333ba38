package dev.failpath.terraform.config;

import dev.failpath.command.Glob;
import dev.failpath.source.Lazy;
import dev.failpath.yaml.BundledYaml;
import dev.failpath.yaml.Yaml;
import java.util.List;
import java.util.Set;

/** What failpath knows of providers and machine images: the lists of {@code rules/providers.yaml}, read on first use. */
public final class ProviderData {
    private static final Lazy<Lists> LISTS = new Lazy<>(ProviderData::read);

    private record Lists(
            List<String> machineTypes,
            List<String> typesWithoutCloudInit,
            List<String> localTypes,
            List<String> addressTypes,
            List<String> addressAttributes,
            Set<String> fileReadingTypes,
            Set<String> expiringAttributes,
            Set<String> sensitiveAttributes,
            List<String> triggerArguments,
            Set<String> loginsWhereShIsBash,
            Set<String> backendStateArguments) {}

    private ProviderData() {}

    /** Reads the lists ahead of their first use. */
    public static void preload() {
        LISTS.get();
    }

    /** Whether a resource type, such as {@code aws_instance}, is a virtual or physical machine. */
    public static boolean isMachineType(String type) {
        return LISTS.get().machineTypes().stream().anyMatch(pattern -> Glob.matches(pattern, type));
    }

    /** Whether the usual images of a machine type run cloud-init at the first boot, even without a boot script. */
    public static boolean runsCloudInit(String type) {
        return LISTS.get().typesWithoutCloudInit().stream().noneMatch(pattern -> Glob.matches(pattern, type));
    }

    /** Whether a resource type, such as {@code local_file}, makes no infrastructure, so that replacing it costs nothing. */
    public static boolean isLocalType(String type) {
        return LISTS.get().localTypes().stream().anyMatch(pattern -> Glob.matches(pattern, type));
    }

    /** Whether a resource or data source type, such as {@code aws_eip}, is an address of a machine, or attaches one to it. */
    public static boolean isAddressType(String type) {
        return LISTS.get().addressTypes().stream().anyMatch(pattern -> Glob.matches(pattern, type));
    }

    /** Whether an attribute of a machine or of an address, such as {@code public_ip}, says where to connect. */
    public static boolean isAddressAttribute(String attribute) {
        return LISTS.get().addressAttributes().stream().anyMatch(pattern -> Glob.matches(pattern, attribute));
    }

    /** Whether the attributes of a type, such as {@code archive_file}, may follow from local files that no function reads. */
    public static boolean readsFiles(String type) {
        return LISTS.get().fileReadingTypes().contains(type);
    }

    /** Whether an attribute of a data source type is a credential that expires within hours. */
    public static boolean expires(String type, String attribute) {
        return LISTS.get().expiringAttributes().contains(type + "." + attribute);
    }

    /** Whether providers are known to mark this attribute of a resource or data source type as sensitive. */
    public static boolean isSensitive(String type, String attribute) {
        Set<String> sensitive = LISTS.get().sensitiveAttributes();
        return sensitive.contains(attribute) || sensitive.contains(type + "." + attribute);
    }

    /** The arguments that exist to force the replacement of their resource, such as {@code triggers}. */
    public static List<String> triggerArguments() {
        return LISTS.get().triggerArguments();
    }

    /** The default login names of the machine images whose {@code /bin/sh} is bash, such as {@code ec2-user}. */
    public static Set<String> loginsWhereShIsBash() {
        return LISTS.get().loginsWhereShIsBash();
    }

    /** Whether a backend has an argument of this name to say where the state is, such as {@code bucket}. */
    public static boolean locatesState(String argument) {
        return LISTS.get().backendStateArguments().contains(argument);
    }

    private static Lists read() {
        Yaml file = BundledYaml.read("rules/providers.yaml");
        return new Lists(
                entries(file, "machine_types"),
                entries(file, "types_without_cloud_init"),
                entries(file, "local_types"),
                entries(file, "address_types"),
                entries(file, "address_attributes"),
                Set.copyOf(entries(file, "file_reading_types")),
                Set.copyOf(entries(file, "expiring_attributes")),
                Set.copyOf(entries(file, "sensitive_attributes")),
                entries(file, "trigger_arguments"),
                Set.copyOf(entries(file, "logins_where_sh_is_bash")),
                Set.copyOf(entries(file, "backend_state_arguments")));
    }

    private static List<String> entries(Yaml file, String list) {
        return file.get(list).items().stream().map(Yaml::text).toList();
    }
}
