package dev.failpath.flow.state;

/**
 * Identifies a command line after expansion. Two calls have equal keys if one is the other tried again.
 *
 * @param machine as in {@link ExecutionContext.Script}
 * @param line the words, joined by blanks
 */
public record CommandKey(String machine, String line) {
    /** Returns the key that the rounds of a counting loop share: {@code ping web} for {@code ping web3}. */
    public CommandKey withoutDigits() {
        return new CommandKey(Numbers.withoutDigits(machine), Numbers.withoutDigits(line));
    }

    /** Returns the key as part of a hole's name. */
    public String show() {
        return machine.isEmpty() ? line : machine + ":" + line;
    }
}
