package dev.failpath.terraform.provision;

import dev.failpath.eval.value.Unknowns;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.ValueOrigin;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The machine that a provisioner's connection leads to, as far as the configuration shows.
 *
 * @param address the value of {@code host}, with the resource's own address in place of {@code self}
 * @param isLiteral the address is known, and not empty
 * @param owner the resource instance that the address is an attribute of, if there is one
 */
public record ConnectionTarget(
        String address, boolean isLiteral, @Nullable Owner owner, Route route) {
    /** The arguments of a connection that decide its target. */
    static final List<String> ARGUMENTS = List.of("host", "port", "bastion_host");

    /** Whether two connections lead to one machine. */
    enum Relation {
        SAME,
        UNKNOWN,
        DIFFERENT
    }

    /**
     * One instance of a resource.
     *
     * @param key the instance's index or key, or empty for a resource with one instance
     * @param isKeySure false for an unknown key, and for an index of {@code element}, which wraps around
     */
    public record Owner(String type, String address, String key, boolean isKeySure) {}

    /** The values of {@code port} and {@code bastion_host}. */
    public record Route(String port, String bastion) {}

    public static ConnectionTarget of(Resource resource, Provisioner provisioner, InstanceScope scope) {
        Value host = valueOf(resource.connectionArgument(provisioner, "host"), scope);
        Value port = valueOf(resource.connectionArgument(provisioner, "port"), scope);
        Value bastion = valueOf(resource.connectionArgument(provisioner, "bastion_host"), scope);
        Route route = new Route(
                port instanceof Value.Null ? "22" : Values.show(port).replace("\"", ""), Values.show(bastion));
        if (host instanceof Value.Str string && string.text().isKnown()) {
            return new ConnectionTarget(
                    Values.show(host).toLowerCase(Locale.ROOT), !string.text().isEmpty(), null, route);
        }
        Value address = Unknowns.replaceSelf(host, () -> scope.holeFor(resource));
        return new ConnectionTarget(Values.show(address), false, ownerOf(address), route);
    }

    private static Value valueOf(@Nullable Expr argument, InstanceScope scope) {
        return Objects.requireNonNullElse(ModuleScope.valueOf(argument, scope), new Value.Null());
    }

    /**
     * Finds {@code aws_instance.web[0]} in each of {@code aws_instance.web[0].public_ip}, {@code
     * aws_instance.web.*.public_ip[0]} and {@code element(aws_instance.web[*].public_ip, 0)}.
     */
    private static @Nullable Owner ownerOf(Value address) {
        Hole.Origin origin = Unknowns.originOf(address);
        if (origin instanceof ValueOrigin.Call call
                && call.function().equals("element")
                && call.arguments().size() == 2) {
            return ownerInSplat(call.arguments().get(0), call.arguments().get(1), false);
        }
        Hole.Origin object = objectOf(address);
        if (object instanceof ValueOrigin.Resource resource) {
            Text key = resource.key();
            return new Owner(
                    resource.type(), resource.address(), key == null ? "" : key.show(), key == null || key.isKnown());
        }
        if (object instanceof ValueOrigin.Index instance) {
            return instanceOf(Unknowns.originOf(instance.collection()), instance.key(), Values.isKnown(instance.key()));
        }
        return origin instanceof ValueOrigin.Index index ? ownerInSplat(index.collection(), index.key(), true) : null;
    }

    private static @Nullable Owner ownerInSplat(Value addresses, Value index, boolean isKeySure) {
        return objectOf(addresses) instanceof ValueOrigin.Splat splat && index instanceof Value.Num
                ? instanceOf(splat.collection().origin(), index, isKeySure)
                : null;
    }

    private static @Nullable Owner instanceOf(Hole.Origin collection, Value key, boolean isKeySure) {
        return collection instanceof ValueOrigin.Resource resource && resource.key() == null
                ? new Owner(resource.type(), resource.address(), Values.show(key), isKeySure)
                : null;
    }

    /**
     * The origin of the object that a traversal reads its first attribute from: of {@code a[0]} in {@code
     * a[0].network[1].ip}. Null if the value is no attribute.
     */
    private static Hole.@Nullable Origin objectOf(Value traversal) {
        Hole.Origin object = null;
        Hole.Origin part = Unknowns.originOf(traversal);
        while (true) {
            if (part instanceof ValueOrigin.Attribute attribute) {
                part = attribute.object().origin();
                object = part;
            } else if (part instanceof ValueOrigin.Index index) {
                part = Unknowns.originOf(index.collection());
            } else {
                return object;
            }
        }
    }

    /** Another port or bastion may lead to another machine behind the same address, or be a second way to the same machine. */
    Relation relationTo(ConnectionTarget other) {
        Relation byAddress = relationByAddress(other);
        return byAddress == Relation.SAME && !route.equals(other.route) ? Relation.UNKNOWN : byAddress;
    }

    private Relation relationByAddress(ConnectionTarget other) {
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
            // A resource that is no machine, such as an `aws_eip`, may hold the address of any machine.
            return ProviderData.isMachineType(owner.type()) && ProviderData.isMachineType(theirs.type())
                    ? Relation.DIFFERENT
                    : Relation.UNKNOWN;
        }
        if (!owner.address().equals(theirs.address())) {
            return Relation.DIFFERENT;
        }
        if (owner.key().equals(theirs.key())) {
            return Relation.SAME;
        }
        return owner.isKeySure() && theirs.isKeySure() ? Relation.DIFFERENT : Relation.UNKNOWN;
    }
}
