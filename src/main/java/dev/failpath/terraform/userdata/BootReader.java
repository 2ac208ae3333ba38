package dev.failpath.terraform.userdata;

import dev.failpath.cloudinit.BootDefect;
import dev.failpath.cloudinit.BootScript;
import dev.failpath.cloudinit.Part;
import dev.failpath.cloudinit.UserData;
import dev.failpath.cloudinit.UserDataReader;
import dev.failpath.command.CommandTable;
import dev.failpath.consequence.Consequence;
import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.value.Fallbacks;
import dev.failpath.eval.value.Value;
import dev.failpath.flow.trace.Unread;
import dev.failpath.hcl.Block;
import dev.failpath.host.HostDefect;
import dev.failpath.source.Limit;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.source.UnknownCause;
import dev.failpath.terraform.config.BootArgument;
import dev.failpath.terraform.config.BootArguments;
import dev.failpath.terraform.config.BootSite;
import dev.failpath.terraform.scope.ModuleScope;
import dev.failpath.terraform.scope.NestedBlocks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads what one boot argument makes a machine do, in a scope whose assumption skips encoding. */
public record BootReader(BootSite site, CommandTable commands) {
    /**
     * What one variant gives.
     *
     * @param refusals the faults for which the provider refuses the argument
     * @param calls the module calls whose outputs are a whole part of it, and were not evaluated
     */
    public record Reading(UserData data, List<HostDefect> refusals, List<String> calls) {}

    /** Returns one reading for each block that holds the argument, and none where it holds no script. */
    public List<Reading> read(Scope instance) {
        List<Scope> scopes = List.of(instance);
        for (Block block : site.blocks()) {
            scopes = scopes.stream()
                    .flatMap(scope -> NestedBlocks.scopesOf(block, scope).stream())
                    .toList();
        }
        return scopes.stream().flatMap(scope -> readIn(scope).stream()).toList();
    }

    private Optional<Reading> readIn(Scope scope) {
        Value other = ModuleScope.valueOf(site.body().value(site.argument().unless()), scope);
        if (!isAbsent(Encodings.textOf(other, site.name()))) {
            return Optional.empty();
        }
        if (site.argument().runner() == BootArgument.Runner.AZURE_EXTENSION) {
            return CustomScriptExtension.read(site, scope).map(data -> new Reading(data, List.of(), List.of()));
        }
        Value value = Evaluator.evaluate(site.value(), scope);
        for (String key : site.keys()) {
            value = value instanceof Value.Obj map ? map.members().get(key) : null;
        }
        Span at = site.value().span();
        // With the variable unset, `coalesce(var.user_data, file("default.sh"))` is its fallback.
        Value used = value != null && isAbsent(Encodings.textOf(value, at))
                ? Fallbacks.of(value).orElse(value)
                : value;
        Payload payload = Payload.of(Encodings.textOf(used, at));
        return isAbsent(payload.text())
                ? Optional.empty()
                : Optional.of(new Reading(dataOf(payload), refusalsOf(payload, scope), callsBehind(payload)));
    }

    private static List<String> callsBehind(Payload payload) {
        return payload.parts().stream()
                .flatMap(part -> causeOf(part.content()).stream())
                .filter(cause -> cause.kind() == UnknownCause.Kind.MODULE_OUTPUT)
                .map(UnknownCause::name)
                .toList();
    }

    /** Why a text is wholly unknown, if it is. */
    private static Optional<UnknownCause> causeOf(Text text) {
        return text.stripLeading().stripTrailing().onlyHole() == null
                ? Optional.empty()
                : UnknownCause.firstIn(text.holes());
    }

    /** A module that only passes on a variable which nobody sets has no script of its own. */
    static boolean isAbsent(Text text) {
        return text.chars().isBlank()
                || causeOf(text)
                        .filter(cause -> cause.kind() == UnknownCause.Kind.UNSET_VARIABLE
                                || cause.kind() == UnknownCause.Kind.NO_INSTANCES)
                        .isPresent();
    }

    private UserData dataOf(Payload payload) {
        Text text = payload.text();
        if (site.argument().runner() == BootArgument.Runner.WINDOWS) {
            return UserData.of(Unread.notShell("PowerShell or cmd", site.name()));
        }
        if (site.argument().runner() == BootArgument.Runner.DOWNLOAD) {
            return UserData.of(new Unread(
                    site.name(),
                    "the machine downloads it",
                    "Pass the script's text in place of its address, or add `# failpath-ignore: unread-script`."));
        }
        Optional<String> format = causeOf(text).flatMap(cause -> BootArguments.formatRenderedBy(cause.name()));
        if (format.isPresent()) {
            return UserData.of(Unread.notShell(format.get(), site.name()));
        }
        if (payload.isSure() && payload.isBase64() && site.argument().encoding() == BootArgument.Encoding.TEXT) {
            return UserData.of(new BootDefect(
                    site.name(),
                    name() + " takes plain text, so this Base64 never runs",
                    "Pass the text as it is. In a `cloudinit_config`, set `gzip` and `base64_encode` to false.",
                    "Nothing on the machine decodes it",
                    false));
        }
        if (site.argument().runner() == BootArgument.Runner.GOOGLE_AGENT) {
            return Limit.in(text).isPresent()
                    ? UserData.of(Unread.unknownScript(text, site.name()))
                    : UserData.of(new BootScript(BootScript.Stage.EVERY_BOOT, underBash(text)));
        }
        return UserDataReader.read(
                payload.parts().stream()
                        .filter(part -> !isAbsent(part.content()))
                        .map(BootReader::withByteOrderMark)
                        .toList(),
                commands);
    }

    /** {@code file} keeps a byte order mark, and gives the file as one piece. A template loses the mark, and has a piece for each line. */
    private static Part withByteOrderMark(Part part) {
        Span first = part.content().origin();
        boolean hasMark = first.file().hasByteOrderMark()
                && first.equals(first.file().whole())
                && first.text().strip().contains("\n");
        return hasMark
                ? part.with(Text.of("\uFEFF", new Span(first.file(), 0, 0)).plus(part.content()), part.mimeType())
                : part;
    }

    /** Google's agent trims the start of a script, and bash runs one that has no {@code #!} line. */
    private static Text underBash(Text text) {
        Text script = text.stripLeading();
        Span start = script.spanOf(0, 0);
        return script.chars().startsWith("#!") || script.stripTrailing().onlyHole() != null
                ? script
                : Text.of("#!/bin/bash\n", start).plus(script);
    }

    private List<HostDefect> refusalsOf(Payload payload, Scope scope) {
        BootArgument argument = site.argument();
        List<HostDefect> refusals = new ArrayList<>();
        if (payload.isSure() && !payload.isBase64() && argument.encoding() == BootArgument.Encoding.BASE64) {
            refusals.add(
                    refusal(name() + " takes Base64, and this is plain text", "Put `base64encode(...)` around it."));
        }
        Text rival =
                Encodings.textOf(ModuleScope.valueOf(site.body().value(argument.conflictsWith()), scope), site.name());
        if (Stream.of(rival, payload.text())
                        .noneMatch(text -> text.chars().replace(Text.HOLE, ' ').isBlank())
                && !rival.chars().equals(payload.text().chars())) {
            refusals.add(refusal(
                    name() + " and `" + argument.conflictsWith() + "` may not both be set",
                    "Join the two scripts in one of them."));
        }
        int size = argument.limit() == 0 ? 0 : payload.leastSize(argument.limitOf());
        if (size > argument.limit()) {
            boolean mayCompress = !payload.isGzipped() && argument.encoding() != BootArgument.Encoding.TEXT;
            refusals.add(refusal(
                    "This text has at least " + size + " bytes, and " + name() + " takes " + argument.limit(),
                    (mayCompress ? "Compress it with `base64gzip`, in an argument that takes Base64. Or move" : "Move")
                            + " its bulk into the image, or into a file that the machine downloads."));
        }
        return refusals;
    }

    private HostDefect refusal(String message, String help) {
        return new HostDefect(
                site.name(),
                message,
                help,
                Consequence.REJECTED,
                List.of(new Note(
                        site.name(), "The provider or its cloud refuses the resource, and the script never runs")));
    }

    private String name() {
        List<String> path = site.argument().path();
        return "`" + path.get(path.size() - 1) + "`";
    }
}
