package dev.failpath.cloudinit;

import dev.failpath.source.Text;
import java.util.List;

/**
 * A script that a machine runs when it boots.
 *
 * @param items for {@code runcmd} and {@code bootcmd}, the items that the script is made of; else empty
 */
public record BootScript(Stage stage, Text text, List<Item> items) {
    /** When a script runs. */
    public enum Stage {
        /** On every boot, before {@code write_files}: {@code bootcmd} and boothooks. */
        EARLY,
        EVERY_BOOT,
        /** On the first boot only. */
        ONCE
    }

    /**
     * One item as a line of the script.
     *
     * @param words for an item that is written as a list, its words, which the line has in quotes; else empty
     */
    public record Item(Text line, List<Text> words) {
        public boolean isWordList() {
            return !words.isEmpty();
        }
    }

    public BootScript(Stage stage, Text text) {
        this(stage, text, List.of());
    }
}
