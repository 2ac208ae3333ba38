package dev.failpath.cloudinit;

import dev.failpath.source.Text;

/**
 * One part of user data. A header that is not given is empty, and one that is unknown holds {@link Text#HOLE}.
 *
 * @param mergeType how a cloud-config part is merged into the earlier ones, as in {@code list(append)+dict(recurse_list)}
 */
public record Part(Text content, String mimeType, String fileName, String mergeType) {
    /** User data that is no archive. */
    public static Part of(Text content) {
        return new Part(content, "", "", "");
    }

    public Part with(Text other, String otherType) {
        return new Part(other, otherType, fileName, mergeType);
    }
}
