package dev.failpath.cloudinit;

import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A cloud-config without its lines that are only a hole. A template may put any number of keys or items there, and the
 * text around them parses only without the hole.
 *
 * @param inCommands the holes that may stand for commands, or for the key that holds them
 */
record HoleLines(Text rest, List<Text> inCommands) {
    private static final Pattern OPENS_BLOCK = Pattern.compile("[:-]\\s+[|>][-+\\d]{0,2}\\s*(#.*)?$");
    private static final Pattern TOP_KEY = Pattern.compile("\"?(\\w++)\"?\\s*:");

    static HoleLines removedFrom(Text config) {
        if (config.isKnown()) {
            return new HoleLines(config, List.of());
        }
        List<Text> kept = new ArrayList<>();
        List<Text> inCommands = new ArrayList<>();
        String key = "";
        // The indent of the line that has opened the current block scalar, in which a hole is only text.
        int blockIndent = Integer.MAX_VALUE;
        for (int start = 0, end; start < config.length(); start = end) {
            int lineEnd = config.chars().indexOf('\n', start);
            end = lineEnd < 0 ? config.length() : lineEnd + 1;
            Text line = config.slice(start, end);
            String bare = line.chars().strip();
            int indent = line.length() - line.chars().stripLeading().length();
            if (!bare.isEmpty() && indent <= blockIndent) {
                if (bare.chars().allMatch(c -> c == Text.HOLE)) {
                    if (key.isEmpty() || key.equals(CloudConfig.RUNCMD) || key.equals(CloudConfig.BOOTCMD)) {
                        inCommands.add(line.stripLeading().stripTrailing());
                    }
                    continue;
                }
                Matcher top = TOP_KEY.matcher(line.chars());
                key = top.lookingAt() ? top.group(1) : key;
                blockIndent = OPENS_BLOCK.matcher(bare).find() ? indent : Integer.MAX_VALUE;
            }
            kept.add(line);
        }
        return new HoleLines(Text.concat(kept, config.origin()), inCommands);
    }
}
