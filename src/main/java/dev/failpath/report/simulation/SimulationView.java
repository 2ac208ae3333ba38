package dev.failpath.report.simulation;

import dev.failpath.simulate.terraform.Topology;
import java.util.List;

/** A simulation, of a module or of a pipeline, in the words and shapes that all formats share. */
public interface SimulationView {
    /** One scenario, or a survey with the worst first. */
    List<? extends ScenarioView> stories();

    boolean isSurvey();

    /** The objects or steps. Stories know them by their place in this list. */
    List<String> names();

    /** The graph, in an order in which all edges point forward. */
    List<Topology.Block> nodes();

    /** What a run can do to one of the names, mildest first. */
    List<Mark> marks();

    List<String> notes();

    /** "resource" or "step". */
    String noun();

    /** What a run did to an object or a step. */
    record Mark(String label, boolean isTrouble) {}
}
