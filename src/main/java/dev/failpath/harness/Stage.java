package dev.failpath.harness;

/** A stage of a pipeline. Its condition holds its position, so two stages of one pipeline are never equal. */
public record Stage(String identifier, String type, RunCondition runCondition) {
    public RunPosition position() {
        return runCondition.position();
    }
}
