package dev.failpath.harness;

/** Writes small pipelines around the script steps of a test. */
final class Steps {
    static final String IGNORE = strategy("{type: Ignore}");
    static final String RETRY = strategy(
            "{type: Retry, spec: {retryCount: 2, retryIntervals: [10s], onRetryFailure: {action: {type: Abort}}}}");
    static final String RETRY_GROUP = strategy("{type: RetryStepGroup, spec: {retryCount: 2, retryIntervals: [10s]}}");

    private Steps() {}

    static String strategy(String action) {
        return "failureStrategies: [{onFailure: {errors: [AllErrors], action: " + action + "}}]";
    }

    /** The steps start on line 10. {@code stageSetting} is one line of the stage, such as its strategies. */
    static String pipeline(String stageSetting, String... steps) {
        return """
                pipeline:
                  identifier: release
                  stages:
                    - stage:
                        identifier: deploy
                        %s
                        spec:
                          execution:
                            steps:
                """.formatted(stageSetting) + String.join("", steps).indent(12);
    }

    /** The script starts on the step's line 9, which is line 18 for the first step of a pipeline. */
    static String shellScript(String identifier, String setting, String script) {
        return """
                - step:
                    type: ShellScript
                    identifier: %s
                    %s
                    spec:
                      source:
                        spec:
                          script: |-
                """.formatted(identifier, setting) + script.indent(12);
    }

    /** The command starts on the step's line 7, which is line 16 for the first step of a pipeline. */
    static String run(String identifier, String specSetting, String command) {
        return """
                - step:
                    type: Run
                    identifier: %s
                    spec:
                      %s
                      command: |-
                """.formatted(identifier, specSetting) + command.indent(8);
    }

    static String group(String setting, String... steps) {
        return "- stepGroup:\n    identifier: group\n    " + setting + "\n    steps:\n"
                + String.join("", steps).indent(6);
    }

    /** A pipeline with one ShellScript step, whose {@code script} key is on line 16 and has this YAML after it. */
    static String withScalar(String scalar) {
        return pipeline(
                "",
                "- step:\n    type: ShellScript\n    identifier: a\n    spec:\n      source:\n        spec:\n          script: "
                        + scalar + "\n");
    }
}
