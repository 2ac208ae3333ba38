package dev.failpath.simulate.terraform;

import dev.failpath.flow.FaultPoint;
import dev.failpath.project.options.UsageException;
import dev.failpath.simulate.ScenarioRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the fault that {@code --fail} names. */
record FaultLookup(DeploymentLookup lookup, ScenarioRequest request) {
    /** Returns null if no script reaches the place, and then adds a note on the nearest places that one does. */
    @Nullable
    ProvisionerFault find(String fail, List<String> notes) {
        UsageException.unless(
                request.namesProvisioner(), "--fail takes ADDRESS:N or FILE:LINE, such as terraform_data.app:1");
        boolean isAtEnd = fail.endsWith(":end");
        boolean isHttpError = fail.endsWith(":http");
        String place = isAtEnd || isHttpError ? fail.substring(0, fail.lastIndexOf(':')) : fail;
        String name = place.substring(0, place.lastIndexOf(':'));
        int number = Integer.parseInt(place.substring(name.length() + 1));
        Path file = fileNamed(name);
        UsageException.unless(
                file == null ? !isHttpError : !isAtEnd,
                "--fail takes ADDRESS:N:end for a step, and FILE:LINE:http for a request");
        ProvisionerFault fault;
        if (file == null) {
            fault = lookup.step(
                    name,
                    number,
                    isAtEnd ? new FaultPoint.End() : new FaultPoint.Start(),
                    request.times(),
                    request.lasts());
        } else if (isHttpError) {
            fault = lookup.httpError(file, number, request.destroys(), request.times(), request.lasts())
                    .orElseThrow(() -> new UsageException("no request at " + place
                            + " exits 0 on an HTTP error; leave out :http to make a command fail"));
        } else {
            fault = lookup.command(file, number, request.destroys(), request.times(), request.lasts())
                    .orElse(null);
        }
        List<Integer> others = file == null || fault != null ? List.of() : lookup.linesNear(file, number);
        if (!others.isEmpty()) {
            notes.add(
                    0,
                    "The nearest lines of " + name + " with a program are "
                            + others.stream().sorted().map(String::valueOf).collect(Collectors.joining(", ")) + ".");
        }
        return fault;
    }

    /** Returns the file that the first part of a fault names, or null if that part is a resource's address. */
    private @Nullable Path fileNamed(String name) {
        try {
            Path path = request.workingFolder().resolve(name).toRealPath();
            return Files.isRegularFile(path) ? path : null;
        } catch (IOException | InvalidPathException noFile) {
            UsageException.unless(!name.matches("[^\"]*(/.*|\\.(tf|tofu|json|sh|tftpl))"), "no such file: " + name);
            return null;
        }
    }
}
