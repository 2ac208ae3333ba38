package dev.failpath.terraform.provision;

import dev.failpath.terraform.config.ProviderData;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Expr;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a provisioner's connection leads.
 *
 * @param address the value of {@code host}, with the resource's own address in place of {@code self}
 * @param owner the resource whose attribute the address is
 * @param route the port and the bastion
 */
record ConnectionTarget(
        String address, boolean isLiteral, @Nullable Owner owner, String route) {
    /** The arguments of a connection that decide it. */
    static final List<String> ARGUMENTS = List.of("host", "port", "bastion_host");

    private static final String RESOURCE = "(?<type>[a-z0-9]+_\\w+)\\.(?<name>[\\w-]+)";
    private static final Pattern ATTRIBUTE = Pattern.compile(RESOURCE + "(?:\\[(?<key>[^\\]*]*)])?\\.[\\w.\\[\\]-]+");
    private static final Pattern SPLAT =
            Pattern.compile("(?:element\\()?" + RESOURCE + "\\[\\*]\\.[\\w.\\[\\]-]+?(?:, |\\[)(?<key>\\d+)[)\\]]");
    private static final Pattern SELF = Pattern.compile("(?<![\\w.-])self\\.");

    enum Relation {
        SAME,
        UNKNOWN,
        DIFFERENT
    }

    /** @param isKeySure false for a hole, and for an index of {@code element}, which wraps around */
    record Owner(String type, String name, String key, boolean isKeySure, boolean isMachine) {}

    static ConnectionTarget of(Resource resource, Provisioner provisioner, InstanceScope scope) {
        Value host = valueOf(resource.connectionArgument(provisioner, "host"), scope);
        Value port = valueOf(resource.connectionArgument(provisioner, "port"), scope);
        Value bastion = valueOf(resource.connectionArgument(provisioner, "bastion_host"), scope);
        String route =
                (port instanceof Value.Null ? "22" : Values.show(port).replace("\"", "")) + " " + Values.show(bastion);
        String address = Values.show(host);
        if (host instanceof Value.Str string && string.text().isKnown()) {
            return new ConnectionTarget(
                    address.toLowerCase(Locale.ROOT), !string.text().isEmpty(), null, route);
        }
        Matcher self = SELF.matcher(address);
        if (self.find()) {
            address = self.replaceAll(Matcher.quoteReplacement(resource.address() + scope.keySuffix(resource) + "."));
        }
        return new ConnectionTarget(address, false, ownerOf(address), route);
    }

    private static Value valueOf(@Nullable Expr argument, InstanceScope scope) {
        return Objects.requireNonNullElse(ModuleScope.valueOf(argument, scope), new Value.Null());
    }

    /** The address is the name of a hole, such as {@code aws_instance.web[0].public_ip}. */
    private static @Nullable Owner ownerOf(String address) {
        for (Pattern form : List.of(ATTRIBUTE, SPLAT)) {
            Matcher parts = form.matcher(address);
            if (parts.matches()) {
                String key = Objects.requireNonNullElse(parts.group("key"), "");
                return new Owner(
                        parts.group("type"),
                        parts.group("name"),
                        key,
                        !key.contains("${") && !address.startsWith("element("),
                        ProviderData.isMachineType(parts.group("type")));
            }
        }
        return null;
    }

    /** Another port or bastion may lead to another machine behind the same address, or be a second way to the same one. */
    Relation to(ConnectionTarget other) {
        Relation byAddress = addressTo(other);
        return byAddress == Relation.SAME && !route.equals(other.route) ? Relation.UNKNOWN : byAddress;
    }

    private Relation addressTo(ConnectionTarget other) {
        if (address.equals(other.address)) {
            return Relation.SAME;
        }
        if (isLiteral && other.isLiteral) {
            return Relation.DIFFERENT;
        }
        Owner theirs = other.owner;
        if (owner == null || theirs == null) {
            return Relation.UNKNOWN;
        }
        if (!owner.type().equals(theirs.type())) {
            // An `aws_eip` is an address of some `aws_instance`.
            return owner.isMachine() && theirs.isMachine() ? Relation.DIFFERENT : Relation.UNKNOWN;
        }
        if (!owner.name().equals(theirs.name())) {
            return Relation.DIFFERENT;
        }
        if (owner.key().equals(theirs.key())) {
            return Relation.SAME;
        }
        return owner.isKeySure() && theirs.isKeySure() ? Relation.DIFFERENT : Relation.UNKNOWN;
    }
}
