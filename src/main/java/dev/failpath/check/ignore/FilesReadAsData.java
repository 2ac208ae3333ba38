package dev.failpath.check.ignore;

import dev.failpath.command.Glob;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.BlockShape;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.hcl.Reference;
import dev.failpath.project.Project;
import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.UnreadableException;
import dev.failpath.terraform.config.Engine;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells whether Terraform may read a file's bytes, as {@code filemd5("image.pkr.hcl")} does. Even a comment in such a file
 * changes the plan. Paths are taken as they are written, with a wildcard for each part that is computed.
 */
final class FilesReadAsData {
    private static final Pattern READS_FILES =
            Pattern.compile("file\\w*\\s*\\(|source_(dir|file|path)|local_file|\"file\"|_object|_blob");
    private static final Pattern PATH_END =
            Pattern.compile("(?:[^/\\s]*[%~][^/\\s]*+/|\\.{0,2}/)*+([^*?\\[\\n]{1,200}\\.\\w+)");
    private static final String ANY = "*";

    /** Patterns of whole paths, in which a wildcard also matches slashes. */
    private final Set<String> patterns = new HashSet<>();

    private FilesReadAsData() {}

    static FilesReadAsData in(Project project) {
        FilesReadAsData read = new FilesReadAsData();
        Map<Path, List<SourceFile>> modules = new HashMap<>();
        project.scope()
                .allConfigurationFiles()
                .forEach(path -> project.tree()
                        .find(path)
                        .ifPresent(file -> modules.computeIfAbsent(path.resolveSibling(""), unused -> new ArrayList<>())
                                .add(file)));
        modules.forEach((folder, files) -> {
            if (files.stream().anyMatch(file -> READS_FILES.matcher(file.text()).find())) {
                read.addModule(folder, files, variableFilesIn(folder, project.tree()));
            }
        });
        return read;
    }

    boolean contains(Path file) {
        String path = file.toString().replace('\\', '/');
        return patterns.stream().anyMatch(pattern -> Glob.matches(pattern, path));
    }

    private static List<SourceFile> variableFilesIn(Path folder, FileTree tree) {
        try {
            return tree.list(folder).stream()
                    .filter(Engine::isVariableFile)
                    .flatMap(path -> tree.find(path).stream())
                    .toList();
        } catch (UnreadableException unlisted) {
            return List.of();
        }
    }

    private void addModule(Path folder, List<SourceFile> files, List<SourceFile> variableFiles) {
        List<Attribute> arguments = new ArrayList<>();
        Map<String, Expr> named = new HashMap<>();
        for (SourceFile file :
                Stream.concat(files.stream(), variableFiles.stream()).toList()) {
            try {
                Body body = Hcl.parseFile(file, BlockShape.CONSTANTS);
                addArguments(body, false, arguments);
                body.blocks("locals")
                        .forEach(locals -> locals.body()
                                .attributes()
                                .forEach(local -> named.put("local." + local.name(), local.value())));
                body.blocks("variable")
                        .forEach(variable -> Optional.ofNullable(variable.body().value("default"))
                                .ifPresent(value -> named.put("var." + String.join(".", variable.labels()), value)));
            } catch (SyntaxException broken) {
                // Terraform cannot plan a module with such a file.
            }
        }
        PathReader paths = new PathReader(folder.toString().replace('\\', '/').replace('[', '?'), named);
        List<Expr> parts = new ArrayList<>();
        for (Attribute argument : arguments) {
            switch (argument.name()) {
                case "source_dir" -> add(paths.of(argument.value()), "/*");
                case "source_file", "filename" -> add(paths.of(argument.value()), "");
                case "source", "source_path" -> {
                    add(paths.of(argument.value()), "");
                    add(paths.of(argument.value()), "/*");
                }
                default -> {}
            }
            Reference.forEachPart(argument.value(), parts::add);
        }
        boolean areAllKnown = true;
        for (Expr part : parts) {
            if (part instanceof Expr.Call call && !call.arguments().isEmpty()) {
                areAllKnown &= addCall(call, paths);
            }
        }
        if (!areAllKnown) {
            parts.forEach(this::addIfFileName);
        }
    }

    /** Any string may be the end of a path that is computed, as in {@code filemd5(format("%s/image.pkr.hcl", path.module))}. */
    private void addIfFileName(Expr part) {
        if (part instanceof Expr.StringLiteral literal) {
            Matcher name = PATH_END.matcher(literal.text().chars());
            if (name.matches()) {
                patterns.add("*/" + name.group(1));
            }
        }
    }

    /** The {@code source} of a module is code, where that of a {@code file} provisioner or a bucket's object is an upload. */
    private static void addArguments(Body body, boolean isCall, List<Attribute> arguments) {
        body.attributes().stream()
                .filter(argument -> !(isCall && argument.name().equals("source")))
                .forEach(arguments::add);
        body.blocks().forEach(block -> addArguments(block.body(), block.type().equals("module"), arguments));
    }

    /** Returns false if the call reads a file whose name is not known. */
    private boolean addCall(Expr.Call call, PathReader paths) {
        String name = call.function();
        if (name.equals("fileset") && call.arguments().size() == 2) {
            String glob = paths.textOf(call.arguments().get(1), 0).replaceAll("\\*\\*/?|\\{.*}", ANY);
            add(paths.of(call.arguments().get(0)), "/" + glob);
        } else if ((name.startsWith("file") && !name.equals("fileexists")) || name.equals("templatefile")) {
            // The files of a path such as "${path.module}/${each.key}" are known only by the fileset that lists them.
            Optional<String> path = paths.of(call.arguments().get(0)).filter(known -> !known.endsWith(ANY));
            path.ifPresent(patterns::add);
            // In filemd5(var.image), a variable file may replace the default that was just added.
            return path.isPresent() && !call.arguments().get(0).span().text().startsWith("var.");
        }
        return true;
    }

    private void add(Optional<String> path, String ending) {
        path.filter(known -> !known.endsWith(ANY)).ifPresent(known -> patterns.add(known + ending));
    }

    /** Spells the paths of one module. {@code named} has its locals, and the defaults of its variables. */
    private record PathReader(String folder, Map<String, Expr> named) {
        private static final int DEEPEST = 3;

        Optional<String> of(Expr path) {
            String text = textOf(path, 0);
            if (text.isEmpty()) {
                // A variable's default of "" stands for no file, and not for the module's folder.
                return Optional.empty();
            }
            if (text.startsWith(ANY)) {
                return Optional.of(text.replaceFirst("^\\*(/\\.\\.?(?=/))+", ANY));
            }
            try {
                return Optional.of(
                        Path.of(folder).resolve(text).normalize().toString().replace('\\', '/'));
            } catch (InvalidPathException noPath) {
                return Optional.empty();
            }
        }

        String textOf(Expr part, int depth) {
            if (part instanceof Expr.StringLiteral literal) {
                return literal.text().chars();
            } else if (part instanceof Expr.Template template) {
                return template.parts().stream()
                        .map(each -> textOf(each, depth))
                        .collect(Collectors.joining());
            } else if (part instanceof Expr.Interpolation interpolation) {
                return textOf(interpolation.value(), depth);
            } else if (part instanceof Expr.Call call
                    && call.function().equals("abspath")
                    && call.arguments().size() == 1) {
                return textOf(call.arguments().get(0), depth);
            }
            String name = part.span().text();
            Expr value = named.get(name);
            return name.startsWith("path.")
                    ? folder
                    : value != null && depth < DEEPEST ? textOf(value, depth + 1) : ANY;
        }
    }
}
