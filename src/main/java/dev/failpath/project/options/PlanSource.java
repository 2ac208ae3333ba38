package dev.failpath.project.options;

import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.plan.InvalidPlanException;
import dev.failpath.terraform.plan.ModuleTree;
import dev.failpath.terraform.plan.PlanFile;
import dev.failpath.terraform.plan.PlanReader;
import dev.failpath.terraform.plan.StateFile;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A plan or a state that the user names. Every way in which it is unfit is a {@link UsageException}.
 *
 * @param name a path from the working folder, or {@code -} for standard input
 */
public record PlanSource(String name, Path workingFolder, InputStream standardInput) {
    public static final String STANDARD_INPUT = "-";

    private interface Reader<T> {
        T read(InputStream in) throws IOException;
    }

    /** Reads a plan with the attributes that the modules under a root read, and checks that it was made from them. */
    public PlanFile planOf(ModuleNode root) {
        PlanFile plan = plan(new ModuleTree(root).attributesRead()::contains);
        requireMadeFrom(plan, root);
        return plan;
    }

    /** Reads a plan of any configuration. {@code isKept} picks attributes by name. */
    public PlanFile plan(Predicate<String> isKept) {
        return read(in -> PlanReader.readPlan(in, isKept));
    }

    public void requireMadeFrom(PlanFile plan, ModuleNode root) {
        try {
            new ModuleTree(root).requireSourceOf(plan);
        } catch (InvalidPlanException other) {
            throw unfit(other.getMessage());
        }
    }

    /** Reads a state with the attributes that the modules under a root read. */
    public StateFile stateOf(ModuleNode root) {
        Set<String> kept = new ModuleTree(root).attributesRead();
        return read(in -> PlanReader.readState(in, kept::contains));
    }

    /** Returns the error for a problem, which is worded to follow the file's name. */
    public UsageException unfit(@Nullable String problem) {
        return new UsageException((name.equals(STANDARD_INPUT) ? "standard input" : name) + " " + problem);
    }

    private <T> T read(Reader<T> reader) {
        Path file = workingFolder.resolve(name);
        boolean isPiped = name.equals(STANDARD_INPUT);
        UsageException.unless(isPiped || Files.exists(file), "no such file: " + name);
        UsageException.unless(isPiped || !Files.isDirectory(file), name + " is a folder, and not a JSON file");
        // FileInputStream also reads a pipe, as in `--plan <(terraform show -json tfplan)`.
        try (InputStream in = isPiped ? standardInput : new FileInputStream(file.toFile())) {
            return reader.read(in);
        } catch (InvalidPlanException invalid) {
            throw unfit(invalid.getMessage());
        } catch (IOException unreadable) {
            throw unfit("cannot be read: " + unreadable.getMessage());
        }
    }
}
