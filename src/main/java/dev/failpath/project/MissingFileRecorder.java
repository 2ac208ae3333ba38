package dev.failpath.project;

import dev.failpath.host.FoundHosts;
import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import dev.failpath.source.UnreadableException;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.script.ModuleHosts;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Records the missing files that a module's provisioners try to read. That shows which modules used a deleted script.
 */
final class MissingFileRecorder implements FileTree {
    private final FileTree tree;
    private final Set<Path> missed = ConcurrentHashMap.newKeySet();

    private MissingFileRecorder(FileTree tree) {
        this.tree = tree;
    }

    static Set<Path> of(Path folder, Project project) {
        MissingFileRecorder recorder = new MissingFileRecorder(project.tree());
        ModuleConfig module = project.module(folder).withTree(recorder);
        List<CallChain> chains = project.callChains(folder).stream()
                .<CallChain>map(chain -> chain instanceof CallChain.Called called
                        ? new CallChain.Called(module, called.caller(), called.address())
                        : new CallChain.Root(module, ((CallChain.Root) chain).inputs()))
                .toList();
        // The analysis is run only for the files that it asks for.
        ModuleHosts unused = ModuleHosts.of(ModuleAnalysis.of(module, chains, project::module));
        project.scope().formatsIn(folder).forEach(format -> {
            FoundHosts unusedHosts =
                    format.read(folder, recorder, project.configuration().commands());
        });
        return recorder.missed;
    }

    @Override
    public Path root() {
        return tree.root();
    }

    @Override
    public SourceFile read(Path file) throws UnreadableException {
        try {
            return tree.read(file);
        } catch (UnreadableException unreadable) {
            missed.add(file.normalize());
            throw unreadable;
        }
    }

    @Override
    public Optional<Path> locate(Path path) {
        return tree.locate(path);
    }

    @Override
    public List<Path> list(Path folder) throws UnreadableException {
        return tree.list(folder);
    }
}
