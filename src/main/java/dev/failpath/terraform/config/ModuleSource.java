package dev.failpath.terraform.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.failpath.source.PosixPaths;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A remote {@code source} in a form in which its spellings are equal. The engine expands shorthands before it records
 * a source, so {@code github.com/acme/net//vpc} is in the manifest as {@code git::https://github.com/acme/net.git//vpc}.
 *
 * @param address the package, with its getter and scheme, or else its address in a registry
 * @param folder the names after {@code //}
 * @param query the decoded arguments after {@code ?}
 */
record ModuleSource(String address, List<String> folder, Set<String> query) {
    private static final Pattern PARTS =
            Pattern.compile("(?s)(\\w+::)?((?:[\\w+.-]+://)?+.*?)(?://([^?]*))?(?:\\?(.*))?");
    private static final Pattern HOSTED_GIT =
            Pattern.compile("((?:github\\.com|bitbucket\\.org)/[^/]+/[^/]+?)(?:\\.git)?(/.*)?");
    private static final Pattern SCP = Pattern.compile("([^@/:]+@[^/:]+):/?(.+)");
    private static final Pattern S3 = Pattern.compile("(?:([^./]+)\\.)?(s3[^/]*\\.amazonaws\\.com)/(.*)");
    private static final Pattern REGISTRY = Pattern.compile("(?:([^/]+)/)?([\\w-]+/[\\w-]+/\\w+)");
    private static final Set<String> DEFAULT_REGISTRIES = Set.of("registry.terraform.io", "registry.opentofu.org");

    static ModuleSource of(String written) {
        Matcher parts = PARTS.matcher(written);
        if (!parts.matches()) {
            return new ModuleSource(written, List.of(), Set.of());
        }
        String getter = Objects.toString(parts.group(1), "");
        String folder = Objects.toString(parts.group(3), "");
        Matcher hosted = HOSTED_GIT.matcher(parts.group(2));
        boolean isHosted = hosted.matches();
        return new ModuleSource(
                isHosted ? "git::https://" + hosted.group(1) + ".git" : expanded(getter, parts.group(2)),
                Stream.of(PosixPaths.clean(
                                        "./" + (isHosted ? Objects.toString(hosted.group(2), "") : "") + "/" + folder)
                                .split("/", -1))
                        .filter(name -> !name.isEmpty() && !name.equals("."))
                        .toList(),
                Stream.of(Objects.toString(parts.group(4), "").split("&", -1))
                        .map(ModuleSource::decoded)
                        .collect(Collectors.toSet()));
    }

    private static String expanded(String getter, String location) {
        if (location.contains("://")) {
            return getter + location;
        }
        if (location.startsWith("/")) {
            return getter + "file://" + location;
        }
        Matcher scp = SCP.matcher(location);
        if (scp.matches()) {
            return (getter.isEmpty() ? "git::" : getter) + "ssh://" + scp.group(1) + "/" + scp.group(2);
        }
        Matcher s3 = S3.matcher(location);
        if (s3.matches()) {
            return "s3::https://" + s3.group(2) + "/" + (s3.group(1) == null ? "" : s3.group(1) + "/") + s3.group(3);
        }
        if (location.startsWith("www.googleapis.com/")) {
            return "gcs::https://" + location;
        }
        Matcher registry = REGISTRY.matcher(location);
        if (getter.isEmpty() && registry.matches() && registry.group(1) != null) {
            String host = registry.group(1).toLowerCase(Locale.ROOT);
            return (DEFAULT_REGISTRIES.contains(host) ? "" : host + "/") + registry.group(2);
        }
        return getter + location;
    }

    /** The engine writes {@code ref=fix/a} as {@code ref=fix%2Fa} in some sources. */
    private static String decoded(String argument) {
        try {
            return URLDecoder.decode(argument, UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return argument;
        }
    }
}
