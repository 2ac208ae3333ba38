package dev.failpath.command;

import dev.failpath.source.PosixPaths;
import dev.failpath.yaml.BundledYaml;
import dev.failpath.yaml.Yaml;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The naming habits of scripts and Unix systems, such as which files are logs. The values, and what each one decides,
 * are in {@code rules/script-conventions.yaml}.
 */
public final class Conventions {
    static final String FILE = "rules/script-conventions.yaml";

    private Conventions() {}

    /** Reads the file on first use, because a run without scripts never needs it. */
    private static final class Loaded {
        static final Yaml DATA = BundledYaml.read(FILE);
        static final Pattern ALARM_WORDS = pattern("alarm-words");
        static final Pattern ACCEPTANCE_WORDS = pattern("acceptance-words");
        static final Pattern MARKER_FILES = pattern("marker-files");
        static final Pattern LOG_FILES = pattern("log-files");
        static final Pattern BACKUP_SUFFIXES = pattern("backup-suffixes");
        static final Pattern OPTION_VARIABLES = pattern("option-variables");
        static final List<String> REPEATABLE_FILES = list("repeatable-files");
        static final List<String> SCRIPT_ENDINGS = list("script-endings");
        static final List<String> SHELL_SCRIPT_ENDINGS = list("shell-script-endings");
        static final List<String> LIKELY_SCRIPT_ENDINGS = list("likely-script-endings");
        static final List<String> TEMPLATE_ENDINGS = list("template-endings");
        static final List<String> SYSTEM_PATHS = list("system-paths");
        static final List<String> DEVICE_FOLDERS = list("device-folders");
        static final List<String> TEMPORARY_FOLDERS = list("temporary-folders");
        static final List<String> STANDARD_FOLDERS = list("standard-folders");
        static final List<String> PROGRAM_FOLDERS = list("program-folders");
        static final List<String> PACKAGE_FOLDERS = list("package-folders");
        static final List<String> UNIT_FOLDERS = list("unit-folders");
        static final List<String> PACKAGE_SOURCES = list("package-sources");
        static final List<String> PROFILE_FILES = list("profile-files");
        static final List<String> HOME_FOLDERS = list("home-folders");
        static final List<String> ROOT_FOLDERS = list("root-folders");
        static final List<String> SSH_SETTINGS = list("ssh-settings");

        static final List<String> HELP_OPTIONS = list("help-options");

        private static Pattern pattern(String key) {
            return Pattern.compile(String.join("|", list(key)), Pattern.CASE_INSENSITIVE);
        }

        private static List<String> list(String key) {
            return DATA.get(key).items().stream().map(Yaml::text).toList();
        }
    }

    /** Whether a message that a script prints reports an error, and does not say that the error is acceptable. */
    public static boolean isAlarm(String message) {
        return Loaded.ALARM_WORDS.matcher(message).find()
                && !Loaded.ACCEPTANCE_WORDS.matcher(message).find();
    }

    /** Whether the path names a file that records finished work, such as {@code /var/lib/app/.installed}. */
    public static boolean isMarkerFile(String path) {
        return Loaded.MARKER_FILES.matcher(path).find();
    }

    /** Whether the copy is named as a backup of the original, as {@code conf.bak} is for {@code conf}. */
    public static boolean isBackupOf(String original, String copy) {
        return copy.startsWith(original)
                && Loaded.BACKUP_SUFFIXES
                        .matcher(copy.substring(original.length()))
                        .find();
    }

    public static boolean isLogOrDevice(String path) {
        return isDevice(path) || Loaded.LOG_FILES.matcher(path).find();
    }

    public static boolean isDevice(String path) {
        return startsWithAny(path, Loaded.DEVICE_FOLDERS);
    }

    /** Whether a line that is appended to the file twice does no harm, as in {@code known_hosts}. */
    public static boolean toleratesRepeatedLines(String path) {
        return endsWithAny(path, Loaded.REPEATABLE_FILES);
    }

    /** Whether the path's ending is that of a script in any language. */
    public static boolean isNamedAsScript(String path) {
        return endsWithAny(path, Loaded.SCRIPT_ENDINGS);
    }

    public static boolean isNamedAsShellScript(String path) {
        return endsWithAny(path, Loaded.SHELL_SCRIPT_ENDINGS);
    }

    /** Whether a file with this ending, such as {@code .sh} or none at all, is likely to be run by a provisioner. */
    public static boolean isLikelyScriptEnding(String ending) {
        return Loaded.LIKELY_SCRIPT_ENDINGS.contains(ending);
    }

    public static boolean isTemplateEnding(String ending) {
        return Loaded.TEMPLATE_ENDINGS.contains(ending);
    }

    /** Whether the file comes with the machine or its packages, as {@code /etc/os-release} does. */
    public static boolean isSystemPath(String path) {
        return startsWithAny(path, Loaded.SYSTEM_PATHS);
    }

    public static boolean isTemporary(String path) {
        return startsWithAny(path, Loaded.TEMPORARY_FOLDERS);
    }

    /** Whether every machine has a folder of this clean path, so that a copy to it lands inside. */
    public static boolean isStandardFolder(String path) {
        return Loaded.STANDARD_FOLDERS.contains(path) || isProgramFolder(path) || isUnitFolder(path);
    }

    /** Whether only root may make or change this clean path, as long as nothing has given it to another user. */
    public static boolean belongsToRoot(String path) {
        String folder = PosixPaths.folderOf(path);
        return startsWithAny(path, Loaded.ROOT_FOLDERS)
                || (path.startsWith("/")
                        && !isStandardFolder(path)
                        && Loaded.STANDARD_FOLDERS.contains(folder)
                        && !isTemporary(path));
    }

    /** Whether the file can tell ssh which machines to trust. */
    public static boolean isSshSetting(String path) {
        return Loaded.SSH_SETTINGS.stream().anyMatch(path::contains);
    }

    /** Whether a file in this folder runs by its bare name. */
    public static boolean isProgramFolder(String path) {
        return Loaded.PROGRAM_FOLDERS.contains(path);
    }

    public static boolean isUnitFolder(String path) {
        return Loaded.UNIT_FOLDERS.contains(path);
    }

    /** Whether the entries of this folder come with the packages of their names, as {@code /etc/nginx} does. */
    public static boolean isPackageFolder(String path) {
        return Loaded.PACKAGE_FOLDERS.contains(path);
    }

    /** Whether the file tells a package manager where packages come from, or whose signature to trust. */
    public static boolean isPackageSource(String path) {
        return startsWithAny(path, Loaded.PACKAGE_SOURCES);
    }

    /** Whether the file only sets up a user's shell, as {@code .bashrc} does. */
    public static boolean isProfile(String path) {
        return endsWithAny(path, Loaded.PROFILE_FILES);
    }

    /** Returns the length of the home folder that a clean path starts with, or 0: 9 for {@code /home/bob/x}. */
    public static int homeFolderLength(String path) {
        for (String home : Loaded.HOME_FOLDERS) {
            boolean anyUser = home.endsWith("*");
            int fixed = anyUser ? home.length() - 1 : home.length();
            if (path.regionMatches(0, home, 0, fixed)) {
                int slash = path.indexOf('/', fixed);
                int end = slash < 0 ? path.length() : slash;
                if (anyUser ? end > fixed : end == fixed) {
                    return end;
                }
            }
        }
        return 0;
    }

    /** Returns the help for a {@code >>} that adds the same text on every run. */
    public static String appendFix() {
        return Loaded.DATA.get("append-fix").text();
    }

    /** Whether a variable's name suggests that it holds options, as {@code CURL_OPTS} does. */
    static boolean suggestsOptions(String variable) {
        return Loaded.OPTION_VARIABLES.matcher(variable).find();
    }

    /** Whether any program only describes itself when this is its one argument. */
    static boolean isHelpOption(String argument) {
        return Loaded.HELP_OPTIONS.contains(argument);
    }

    private static boolean startsWithAny(String path, List<String> starts) {
        for (String start : starts) {
            if (path.startsWith(start)) {
                return true;
            }
        }
        return false;
    }

    private static boolean endsWithAny(String path, List<String> endings) {
        return endings.stream().anyMatch(path::endsWith);
    }
}
