package dev.failpath.terraform.plan;

import java.util.List;

/**
 * A state, raw or as {@code show -json} prints it.
 *
 * @param objects the current and deposed objects of resources, and the results of data sources
 */
public record StateFile(List<StoredObject> objects) {}
