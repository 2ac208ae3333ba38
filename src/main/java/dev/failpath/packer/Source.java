package dev.failpath.packer;

import dev.failpath.eval.Scope;
import dev.failpath.eval.value.Value;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.ProviderData;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * One of the sources that a build runs on. A type or a name may hold {@link Text#HOLE}.
 *
 * @param hasTerminal {@code ssh_pty} is set
 * @param shIsBash {@code /bin/sh} seems to be bash on the machine
 */
record Source(String type, String name, String communicator, boolean hasTerminal, boolean isMacOs, boolean shIsBash) {
    private static final Set<String> MAC_OS_BUILDERS =
            Set.of("veertu-anka-vm-clone", "veertu-anka-vm-create", "tart-cli", "macstadium-orka");

    /** The builders that have no SSH connection unless {@code communicator} asks for one. */
    private static final Set<String> WITHOUT_SSH =
            Set.of("docker", "podman", "lxc", "lxd", "incus", "amazon-chroot", "azure-chroot");

    private static final Pattern MAC_OS_GUEST = Pattern.compile("(?i)darwin|macos");
    private static final String UNKNOWN = String.valueOf(Text.HOLE);

    /** Returns the sources of a build: those in {@code sources}, and then its {@code source} blocks. There is at least one. */
    static List<Source> allOf(Block build, List<ExpandedBlock> blocks, Scope scope, TemplateFolder templates) {
        List<Source> sources = new ArrayList<>();
        Path file = build.header().file().path();
        Arguments none = new Arguments(new Body(List.of(), List.of()), scope);
        new Arguments(build.body(), scope)
                .texts("sources")
                .forEach(reference -> sources.add(of(reference.chars(), none, templates, file)));
        blocks.stream()
                .filter(each -> each.block().type().equals("source"))
                .forEach(each -> sources.add(of(each.label(), each.argumentsIn(scope), templates, file)));
        return sources.isEmpty() ? List.of(of(UNKNOWN, none, templates, file)) : sources;
    }

    private static Source of(String reference, Arguments own, TemplateFolder templates, Path file) {
        String address = reference.startsWith("source.") ? reference.substring("source.".length()) : reference;
        int dot = address.indexOf('.');
        String type = dot < 0 ? UNKNOWN : address.substring(0, dot);
        TemplateFolder.Declaration declaration = templates.find("source." + address, file);
        Arguments shared = declaration == null ? own : new Arguments(declaration.body(), own.scope());
        UnaryOperator<String> setting = name -> own.chars(name).isEmpty() ? shared.chars(name) : own.chars(name);
        String communicator = setting.apply("communicator");
        boolean isMacOs = MAC_OS_BUILDERS.contains(type)
                || MAC_OS_GUEST.matcher(setting.apply("guest_os_type")).find();
        return new Source(
                type,
                own.chars("name").isEmpty() ? address.substring(dot + 1) : own.chars("name"),
                !communicator.isEmpty() ? communicator : WITHOUT_SSH.contains(type) ? type : "ssh",
                setting.apply("ssh_pty").equals("true"),
                isMacOs,
                isMacOs || ProviderData.loginsWhereShIsBash().contains(setting.apply("ssh_username")));
    }

    /** The form that {@code only} and {@code except} take, such as {@code qemu.base}. */
    String address() {
        return type + "." + name;
    }

    boolean isKnown() {
        return !address().contains(UNKNOWN);
    }

    /** The value of {@code source} in a provisioner. */
    Value value() {
        return new Value.Namespace("source", (member, at) -> {
            String known = member.equals("type") ? type : member.equals("name") ? name : UNKNOWN;
            return known.contains(UNKNOWN) ? Value.unknown("source." + member) : new Value.Str(Text.of(known, at));
        });
    }
}
