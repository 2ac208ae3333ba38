package dev.failpath.harness;

/** A stage. Two are equal only if they stand at one position. */
public record Stage(String identifier, String type, RunCondition runCondition) {
    public RunPosition position() {
        return runCondition.position();
    }
}
