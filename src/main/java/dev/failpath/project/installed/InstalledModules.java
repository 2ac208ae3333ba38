package dev.failpath.project.installed;

import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleManifest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The installed modules under some roots, and the calls in the user's own code that lead to them. */
public final class InstalledModules {
    private static final int MOST_CHAINS = 2000;

    private final Modules modules;
    private final Manifests manifests;
    private final Map<Path, Map<InstalledCall, List<CallChain>>> chains = new TreeMap<>();
    private final Map<Path, Map<String, Installation>> byCaller = new HashMap<>();
    private final Map<Path, InstalledCall> byDownload = new HashMap<>();

    /** How the project reads its modules. */
    public interface Modules {
        ModuleConfig module(Path folder);

        CallChain.Root asRoot(Path folder);

        /** False if a text search finds neither a provisioner nor a module call, so that parsing can be spared. */
        boolean isWorthParsing(Path folder);

        /** Whether the run checks this folder, or one in it, as the user's own code. */
        boolean isSelectedUnder(Path folder);

        boolean isCalled(Path folder);
    }

    /**
     * What one call has installed, under all roots.
     *
     * @param roots the folders of the roots that have it
     * @param folders its module, and the modules that this calls
     * @param unreadCalls the calls in those modules that could not be followed, each by its source and address, which
     *     the copies under several roots share
     */
    public record Installation(InstalledCall call, Set<Path> roots, Set<Path> folders, Set<String> unreadCalls) {}

    private InstalledModules(Modules modules, Manifests manifests) {
        this.modules = modules;
        this.manifests = manifests;
    }

    /** Follows the calls of each of these modules that has a manifest. */
    public static InstalledModules under(Collection<Path> roots, Modules modules, Manifests manifests) {
        InstalledModules installed = new InstalledModules(modules, manifests);
        for (Path root : roots) {
            if (!manifests.areShared() || !modules.isCalled(root)) {
                manifests.of(root).ifPresent(manifest -> installed.followOwn(modules.asRoot(root), manifest, 0));
            }
        }
        return installed;
    }

    /** The calls in a module of the user's that are installed for at least one root, by address. */
    public Map<String, Installation> callsIn(Path caller) {
        return byCaller.getOrDefault(caller, Map.of());
    }

    /** The chains that lead to an installed module, by the user's call in them. Empty for any other folder. */
    public Map<InstalledCall, List<CallChain>> chainsTo(Path folder) {
        return chains.getOrDefault(folder, Map.of());
    }

    /** The user's call for which the file was downloaded. Empty for a file of the user's own. */
    public Optional<InstalledCall> callOwning(Path file) {
        return byDownload.isEmpty()
                ? Optional.empty()
                : Stream.iterate(file, Objects::nonNull, Path::getParent)
                        .map(byDownload::get)
                        .filter(Objects::nonNull)
                        .findFirst();
    }

    /** A local call is followed only if the manifest lists something under it, which bounds the work by its size. */
    private void followOwn(CallChain chain, ModuleManifest manifest, int depth) {
        for (String address : depth < CallChain.DEEPEST ? callsOf(chain) : List.<String>of()) {
            Path folder = chain.calleeOf(address).orElse(null);
            if (folder != null && chain.module().callsRemote(address)) {
                Installation installation = byCaller.computeIfAbsent(
                                chain.module().folder(), unused -> new LinkedHashMap<>())
                        .computeIfAbsent(
                                address,
                                unused -> new Installation(
                                        InstalledCall.at(chain.module(), address),
                                        new HashSet<>(),
                                        new TreeSet<>(),
                                        new HashSet<>()));
                installation.roots().add(chain.root().module().folder());
                enter(folder, chain, address, installation, depth + 1);
            } else if (folder != null && manifest.hasCallsUnder(chain.keyOf(address))) {
                followOwn(new CallChain.Called(modules.module(folder), chain, address), manifest, depth + 1);
            }
        }
    }

    private void enter(Path folder, CallChain caller, String address, Installation installation, int depth) {
        if (caller.module().callsRemote(address)) {
            Path download =
                    manifests.downloadsOf(caller.root().module().folder()).resolve(caller.keyOf(address));
            caller.module()
                    .tree()
                    .locate(download)
                    .filter(real -> folder.startsWith(real) && !modules.isSelectedUnder(real))
                    .ifPresent(real -> byDownload.putIfAbsent(real, installation.call()));
        }
        installation.folders().add(folder);
        if (!modules.isWorthParsing(folder)) {
            return;
        }
        CallChain chain = new CallChain.Called(modules.module(folder), caller, address);
        chainsFor(folder, installation).add(chain);
        for (String inner : callsOf(chain)) {
            Path callee = chain.calleeOf(inner)
                    .filter(found -> depth < CallChain.DEEPEST && !isIn(chain, found))
                    .orElse(null);
            if (callee != null && chainsFor(callee, installation).size() < MOST_CHAINS) {
                enter(callee, chain, inner, installation, depth + 1);
            } else {
                installation.unreadCalls().add(chain.module().sourceOf(inner) + " as " + inner);
            }
        }
    }

    private List<CallChain> chainsFor(Path folder, Installation installation) {
        return chains.computeIfAbsent(folder, unused -> new LinkedHashMap<>())
                .computeIfAbsent(installation.call(), unused -> new ArrayList<>());
    }

    private static boolean isIn(CallChain chain, Path folder) {
        return chain.module().folder().equals(folder)
                || (chain instanceof CallChain.Called called && isIn(called.caller(), folder));
    }

    private static List<String> callsOf(CallChain chain) {
        return chain.module().declarations().keySet().stream()
                .filter(address -> AddressKind.of(address) == AddressKind.MODULE)
                .toList();
    }
}
