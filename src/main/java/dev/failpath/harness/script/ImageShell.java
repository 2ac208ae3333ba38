package dev.failpath.harness.script;

import dev.failpath.shell.Bashism;
import dev.failpath.source.Lazy;
import dev.failpath.source.PosixPaths;
import dev.failpath.yaml.BundledYaml;
import dev.failpath.yaml.Yaml;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What {@code /bin/sh} is for a Run step, by {@code rules/container-images.yaml}. */
enum ImageShell {
    BUSYBOX,
    BASH,
    DASH;

    private static final Supplier<Yaml> IMAGES = new Lazy<>(() -> BundledYaml.read("rules/container-images.yaml"));

    /** A step without an image runs on the build machine, which is taken to have Ubuntu unless it is a Mac. */
    static ImageShell of(StepScript script) {
        String image = script.setting("image").text();
        if (image.isEmpty()) {
            return script.step()
                            .writtenStage()
                            .get("spec", "platform", "os")
                            .text()
                            .equals("MacOS")
                    ? BASH
                    : DASH;
        }
        List<String> words = List.of(PosixPaths.baseName(image).split("[:@_.-]"));
        return Stream.of(values())
                .filter(shell -> listed(shell.name().toLowerCase(Locale.ROOT)).anyMatch(words::contains))
                .findFirst()
                .orElse(BUSYBOX);
    }

    boolean accepts(Bashism bashism) {
        return this == BASH || (this == BUSYBOX && listed("busybox-accepts").anyMatch(bashism.name()::equals));
    }

    private static Stream<String> listed(String key) {
        return IMAGES.get().get(key).items().stream().map(Yaml::text);
    }
}
