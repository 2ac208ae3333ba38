package dev.failpath.cloudinit;

import dev.failpath.command.Behaviour.Trait;
import dev.failpath.flow.trace.Unread;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a machine does with its user data.
 *
 * @param scripts in the order in which they run
 * @param files by their clean paths
 * @param systemTraits what the keys of the cloud-config say about {@code /bin/sh}, as a package manager does
 */
public record UserData(
        List<BootScript> scripts,
        Map<String, WrittenFile> files,
        List<BootDefect> defects,
        List<Unread> unread,
        Set<Trait> systemTraits) {
    public static final UserData NONE = new UserData(List.of(), Map.of(), List.of(), List.of(), Set.of());

    public static UserData of(BootScript script) {
        return new UserData(List.of(script), Map.of(), List.of(), List.of(), Set.of());
    }

    public static UserData of(Unread reason) {
        return new UserData(List.of(), Map.of(), List.of(), List.of(reason), Set.of());
    }

    public static UserData of(BootDefect defect) {
        return new UserData(List.of(), Map.of(), List.of(defect), List.of(), Set.of());
    }

    public UserData with(BootDefect defect) {
        return new UserData(
                scripts,
                files,
                Stream.concat(defects.stream(), Stream.of(defect)).toList(),
                unread,
                systemTraits);
    }
}
