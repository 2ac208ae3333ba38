package dev.failpath.terraform;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One module in the tree of calls under a root. A module that is called twice has two sites. */
final class Site {

    private final Placement placement;
    private final @Nullable Site caller;
    private final Function<Path, ModuleConfig> modules;
    private final Map<String, Optional<Site>> callees = new HashMap<>();
    private final int depth;

    private Site(Placement placement, @Nullable Site caller, Function<Path, ModuleConfig> modules) {
        this.placement = placement;
        this.caller = caller;
        this.modules = modules;
        this.depth = caller == null ? 0 : caller.depth + 1;
    }

    /** Other modules are loaded only when a reference leads into them. */
    static Site of(Placement placement, Function<Path, ModuleConfig> modules) {
        return allOf(List.of(placement), modules).get(0);
    }

    /** Placements under one caller share its site, so its part of the graph is walked once. */
    static List<Site> allOf(List<Placement> placements, Function<Path, ModuleConfig> modules) {
        IdentityHashMap<Placement, Site> known = new IdentityHashMap<>();
        return placements.stream()
                .map(placement -> of(placement, modules, known))
                .toList();
    }

    private static Site of(
            Placement placement, Function<Path, ModuleConfig> modules, IdentityHashMap<Placement, Site> known) {
        Site site = known.get(placement);
        if (site == null) {
            Site caller = placement instanceof Placement.Called called ? of(called.caller(), modules, known) : null;
            site = new Site(placement, caller, modules);
            if (caller != null) {
                caller.callees.put(site.address(), Optional.of(site));
            }
            known.put(placement, site);
        }
        return site;
    }

    Placement placement() {
        return placement;
    }

    ModuleConfig module() {
        return placement.module();
    }

    /** How addresses in it start, without instance keys: empty, or such as {@code module.app.}. */
    String prefix() {
        return caller == null ? "" : caller.prefix() + address() + ".";
    }

    /** That of its call, in the caller. */
    String address() {
        return placement instanceof Placement.Called called ? called.address() : "";
    }

    @Nullable
    Site caller() {
        return caller;
    }

    /** Empty for a module that is not in the project. */
    Optional<Site> callee(String address) {
        if (!address.startsWith("module.")) {
            return Optional.empty();
        }
        return callees.computeIfAbsent(
                address,
                unused -> module().calleeOf(address)
                        .filter(folder -> depth < Placement.DEEPEST)
                        .map(folder -> new Site(
                                new Placement.Called(modules.apply(folder), placement, address), this, modules)));
    }
}
