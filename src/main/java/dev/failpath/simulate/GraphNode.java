package dev.failpath.simulate;

import java.util.List;

/**
 * A resource or a pipeline step in a drawing of the graph.
 *
 * @param path the address of the resource, without instance keys, or of the step
 * @param instances the indexes of the resource's instances in the deployment, or the index of the step in the pipeline
 * @param next the indexes of the nodes that directly follow this node; an edge that other edges imply is left out
 */
public record GraphNode(String path, List<Integer> instances, List<Integer> next) {}
