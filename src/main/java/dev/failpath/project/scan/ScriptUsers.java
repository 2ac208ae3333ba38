package dev.failpath.project.scan;

import java.nio.file.Path;
import java.util.Set;

/**
 * What a search for the users of the named files has found. An edit to a script cannot give it a user, so an editor keeps this.
 *
 * @param hasScripts whether any of the files may be a script
 * @param folders the modules that were linted
 */
public record ScriptUsers(boolean hasScripts, Set<Path> folders) {}
