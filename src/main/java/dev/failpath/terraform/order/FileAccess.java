package dev.failpath.terraform.order;

import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.graph.DependencyGraph;
import org.jspecify.annotations.Nullable;

/**
 * What one instance of a block does to one file.
 *
 * @param name the path as it is written
 * @param provisioner null for an argument of the block itself
 * @param content what is written; {@link Identity#NONE} for an access that writes nothing
 */
public record FileAccess(
        Kind kind,
        FileId file,
        Text name,
        Span span,
        BlockInstance instance,
        @Nullable Provisioner provisioner,
        Identity content) {

    /** How the file is used. */
    public enum Kind {
        /** Replaces the file's contents. */
        WRITE,
        /** Adds to the file, and makes it if it is missing. */
        APPEND,
        DELETE,
        READ,
        /** Reads the file, or every file in the folder. */
        READ_TREE,
        /** Reads the file with a function such as {@code file}, before any resource is applied. */
        READ_AT_PLAN;

        boolean makes() {
            return this == WRITE || this == APPEND;
        }

        boolean reads() {
            return this == READ || this == READ_TREE || this == READ_AT_PLAN;
        }
    }

    /** An access that writes nothing. */
    static FileAccess of(
            Kind kind, FileId file, Text name, Span span, BlockInstance instance, @Nullable Provisioner provisioner) {
        return new FileAccess(kind, file, name, span, instance, provisioner, Identity.NONE);
    }

    public DependencyGraph.Node node() {
        return instance.node();
    }

    public boolean isLocal() {
        return file.isLocal();
    }
}
