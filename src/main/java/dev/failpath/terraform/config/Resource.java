package dev.failpath.terraform.config;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A block that can hold provisioners: {@code resource} or {@code removed}. */
public record Resource(String address, Block block, List<Provisioner> provisioners) {

    /** The two resource types that make no infrastructure, and exist to hold provisioners. */
    private static final Set<String> PROVISIONER_CONTAINERS = Set.of("null_resource", "terraform_data");

    static Resource of(Block block) {
        String address = block.type().equals("removed") ? removedAddress(block) : String.join(".", block.labels());
        List<Provisioner> provisioners = new ArrayList<>();
        for (Block provisioner : block.body().blocks("provisioner")) {
            provisioners.add(new Provisioner(address, provisioners.size() + 1, provisioner));
        }
        return new Resource(address, block, provisioners);
    }

    private static String removedAddress(Block block) {
        Expr from = block.body().value("from");
        List<Reference> references = from == null ? List.of() : Reference.in(from);
        return references.isEmpty()
                ? "removed"
                : String.join(".", references.get(0).names());
    }

    public static boolean isProvisionerContainer(String type) {
        return PROVISIONER_CONTAINERS.contains(type);
    }

    public boolean isRemoved() {
        return block.type().equals("removed");
    }

    public String type() {
        int end = address.lastIndexOf('.');
        return end < 0 ? address : address.substring(address.lastIndexOf('.', end - 1) + 1, end);
    }

    public boolean isMachine() {
        return ProviderData.isMachineType(type());
    }

    public Body body() {
        return block.body();
    }

    public @Nullable Block connection() {
        return body().block("connection");
    }

    /** Whether every provisioner replaces this argument of the resource's connection with its own. */
    public boolean isOverriddenEverywhere(Attribute shared) {
        return provisioners.stream()
                .map(Provisioner::connection)
                .allMatch(own -> own != null && own.body().attribute(shared.name()) != null);
    }

    public List<Provisioner> cleanups() {
        return provisioners.stream().filter(Provisioner::atDestroy).toList();
    }

    public List<Provisioner> uploadsAtCreate() {
        return provisioners.stream()
                .filter(provisioner -> provisioner.type().equals(Provisioner.FILE) && !provisioner.atDestroy())
                .toList();
    }

    public boolean hasDestroyProvisioner() {
        return provisioners.stream().anyMatch(Provisioner::atDestroy);
    }

    /**
     * The value of a connection argument for a provisioner. The provisioner's own connection overrides the resource's,
     * argument by argument.
     */
    public @Nullable Expr connectionArgument(Provisioner provisioner, String name) {
        Block own = provisioner.connection();
        Block shared = connection();
        Expr value = own == null ? null : own.body().value(name);
        return value != null || shared == null ? value : shared.body().value(name);
    }

    /** Whether the provisioner runs on the very machine that the resource stands for, which a taint replaces. */
    public boolean runsOnOwnMachine(Provisioner provisioner) {
        Expr host = connectionArgument(provisioner, "host");
        return !provisioner.type().equals(Provisioner.LOCAL_EXEC)
                && !isProvisionerContainer(type())
                && (host == null
                        ? isMachine()
                        : Reference.in(host).stream()
                                .anyMatch(reference -> reference.root().equals("self")
                                        || address.equals(reference.root() + "." + reference.member())));
    }

    /**
     * Whether the provisioner may run a second time on the same machine. It cannot if it sets up the resource's own
     * machine, since a failure at create time replaces that machine.
     */
    public boolean mayRunAgainOnItsTarget(Provisioner provisioner) {
        return provisioner.atDestroy() || !runsOnOwnMachine(provisioner);
    }
}
