package dev.failpath.command;

/** The kind of an object on a machine. Objects of different kinds are different objects, even if they share a name. */
public sealed interface ObjectKind {
    /** A package, and a running server, are each named by a word as {@link PackageNames} gives it. */
    ObjectKind PACKAGE = new Other("package");

    ObjectKind SERVER = new Other("server");

    /** A systemd unit, named without its ending. */
    ObjectKind UNIT = new Other("unit");

    /** Where something comes from. {@code source packages} stands for all the repositories of the package manager. */
    ObjectKind SOURCE = new Other("source");

    /** A program that a script has put into a folder of the {@code PATH}. */
    ObjectKind PROGRAM = new Other("program");

    /** The latest change that a program made, such as that of {@code kubectl apply}. It is named after the program. */
    ObjectKind WORK = new Other("work");

    /** A new machine's first boot, during which cloud-init still changes it. */
    ObjectKind BOOT = new Other("boot");

    /** The ssh server of a machine, named by the word that holds the machine's address. */
    ObjectKind SSHD = new Other("sshd");

    /** A mounted file system, named by its folder. */
    ObjectKind MOUNT = new Other("mount");

    /** An address that a client asks for. It is missing if a failed command should have supplied some of it. */
    ObjectKind URL = new Other("url");

    /** A record of other machines' host keys. */
    ObjectKind HOST_KEY = new Other("host-key");

    /** Returns the kind as the tables and messages spell it. No two kinds have the same word. */
    String word();

    /** The kinds whose objects are named by a path. */
    enum OfPath implements ObjectKind {
        PATH("path"),
        /** A path that is known to be a regular file, which decides {@code test -d}. */
        FILE("file"),
        /** A path that is known to be a folder, which decides {@code test -f}. */
        FOLDER("folder"),
        /** A path that may lie on another machine, as {@code host:/opt/a} does for {@code scp}. */
        LOCATION("location"),
        /** The files of unknown names that should be in a folder, such as those of an archive. */
        CONTENTS("contents"),
        /** A file's execute permission. */
        MODE("mode of a file"),
        /** What a file should hold. A file that is empty, or holds an error page, exists without its content. */
        CONTENT("content of a file");

        private final String word;

        OfPath(String word) {
            this.word = word;
        }

        @Override
        public String word() {
            return word;
        }
    }

    /** Any other kind that a table names, such as {@code user} or {@code namespace}. */
    record Other(String word) implements ObjectKind {}

    /** Reads a kind from a table. */
    static ObjectKind parse(String word) {
        return switch (word) {
            case "path" -> OfPath.PATH;
            case "file" -> OfPath.FILE;
            case "folder" -> OfPath.FOLDER;
            case "contents" -> OfPath.CONTENTS;
            case "location" -> OfPath.LOCATION;
            default -> new Other(word);
        };
    }
}
