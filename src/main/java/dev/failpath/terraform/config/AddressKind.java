package dev.failpath.terraform.config;

/** What an address within a module names, as its first segment tells. */
public enum AddressKind {
    /** A managed resource, whose address starts with its type: {@code aws_instance.web}. */
    RESOURCE,
    DATA,
    EPHEMERAL,
    ACTION,
    MODULE,
    VARIABLE,
    LOCAL,
    OUTPUT,
    PROVIDER;

    public static AddressKind of(String address) {
        return switch (address.substring(0, Math.max(0, address.indexOf('.')))) {
            case "data" -> DATA;
            case "ephemeral" -> EPHEMERAL;
            case "action" -> ACTION;
            case "module" -> MODULE;
            case "var" -> VARIABLE;
            case "local" -> LOCAL;
            case "output" -> OUTPUT;
            case "provider" -> PROVIDER;
            default -> RESOURCE;
        };
    }
}
