package dev.failpath.terraform.provision;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps what has been read of machines' user data. It is the same for every resource that depends on a machine. */
public final class BootReadings {
    final Map<BootFiles.Reading, List<BootFiles.Booted>> byMachine = new HashMap<>();
}
