package dev.failpath.simulate;

import dev.failpath.terraform.config.StepPhase;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What {@code --fail} says about a fault in a module, split into its parts.
 *
 * @param name a file or an address
 * @param number a line or the number of a step; null if the address stands alone
 * @param event the event of an action, as in {@code terraform_data.app:after_create:1}
 */
public record FaultName(
        String name,
        @Nullable Integer number,
        Kind kind,
        @Nullable StepPhase event) {
    private static final Pattern PARTS =
            Pattern.compile("(?s)(.*?)(?::((?:before|after)_(?:create|update)))?(?::(\\d{1,9}))?(:end|:http)?");

    /** Terraform's errors say {@code on main.tf line 4, in resource ...} and {@code with terraform_data.a,}. */
    private static final Pattern LINE_IN_ERROR = Pattern.compile("(?s)(?:on )?([^\"]+) line (\\d{1,9})(?:[,:].*)?");

    private static final Pattern ADDRESS_IN_ERROR = Pattern.compile("(?s)(?:with )?(.+),");

    /** How the step or the command goes wrong. */
    public enum Kind {
        FAILS,
        KILLED_AT_END,
        HTTP_ERROR
    }

    public FaultName(String name, @Nullable Integer number, Kind kind) {
        this(name, number, kind, null);
    }

    public static FaultName of(String written) {
        String fail = written.strip();
        Matcher line = LINE_IN_ERROR.matcher(fail);
        if (line.matches()) {
            return new FaultName(line.group(1), Integer.valueOf(line.group(2)), Kind.FAILS);
        }
        Matcher address = ADDRESS_IN_ERROR.matcher(fail);
        Matcher parts = PARTS.matcher(fail);
        if (address.matches() || !parts.matches()) {
            return new FaultName(address.replaceFirst("$1"), null, Kind.FAILS);
        }
        return new FaultName(
                parts.group(1),
                parts.group(3) == null ? null : Integer.valueOf(parts.group(3)),
                parts.group(4) == null
                        ? Kind.FAILS
                        : parts.group(4).equals(":end") ? Kind.KILLED_AT_END : Kind.HTTP_ERROR,
                StepPhase.ofEvent(Objects.toString(parts.group(2), "")).orElse(null));
    }
}
