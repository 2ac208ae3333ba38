package dev.failpath.command;

import dev.failpath.source.Text;

/** Reads the operands of {@code ssh} and {@code scp}: {@code [user@]host} and {@code [user@]host:path}. */
public final class Locations {
    private Locations() {}

    /** Returns the machine of a login. All its users see the same files. */
    public static Text hostOf(Text login) {
        return login.from(login.chars().lastIndexOf('@') + 1);
    }

    /** Returns the position of the colon after the host, or -1 for a local path such as {@code ./a:b}. */
    public static int colonIn(Text location) {
        int colon = location.chars().indexOf(':');
        return colon > 0 && location.chars().lastIndexOf('/', colon) < 0 ? colon : -1;
    }
}
