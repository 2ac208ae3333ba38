package dev.failpath.terraform.config;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.host.HostKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A block that starts a program without a shell: {@code data "external"}, or {@code local_command} as a data source or
 * an action.
 *
 * @param block the block as it was first written
 * @param body its body after overrides
 * @param isInCheck the data source belongs to a {@code check} block, so its errors are only warnings
 */
public record ProgramBlock(String address, Block block, Body body, boolean isInCheck) {
    private static final Set<String> TYPES = Set.of("data.external", "data.local_command", "action.local_command");

    public static List<ProgramBlock> allIn(ModuleConfig module) {
        Map<String, ProgramBlock> found = new LinkedHashMap<>();
        for (Block outer : module.topLevel()) {
            boolean isCheck = outer.type().equals("check");
            for (Block block : isCheck ? outer.body().blocks("data") : List.of(outer)) {
                if (block.labels().size() == 2
                        && TYPES.contains(block.type() + "." + block.labels().get(0))) {
                    String address = block.type() + "." + String.join(".", block.labels());
                    found.putIfAbsent(
                            address,
                            new ProgramBlock(
                                    address,
                                    block,
                                    module.declarations().getOrDefault(address, block.body()),
                                    isCheck));
                }
            }
        }
        return List.copyOf(found.values());
    }

    public HostKind kind() {
        return block.type().equals("action") ? HostKind.ACTION : HostKind.EXTERNAL;
    }

    public boolean isExternal() {
        return block.labels().get(0).equals("external");
    }

    /** The arguments that describe the program. An action keeps them in its {@code config} block. */
    public Body arguments() {
        Block config = body.block("config");
        return config == null ? body : config.body();
    }

    /** The arguments that give the program and its words, in order. */
    public List<Attribute> commandLine() {
        return (isExternal() ? Stream.of("program") : Stream.of("command", "arguments"))
                .flatMap(name -> Stream.ofNullable(arguments().attribute(name)))
                .toList();
    }

    /** The name of the argument that sets the working folder. */
    public String folderArgument() {
        return isExternal() ? "working_dir" : "working_directory";
    }
}
