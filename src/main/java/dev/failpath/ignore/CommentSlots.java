package dev.failpath.ignore;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.yaml.Yaml;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The lines of one file above which an ignore comment changes nothing that the file means. */
public final class CommentSlots {
    public static final CommentSlots NONE = new CommentSlots(FileOutline.NONE);

    private static final Pattern BEFORE_KEY = Pattern.compile("[ -]*");

    private final FileOutline outline;
    private final NavigableMap<Integer, CommentSlot> byLine = new TreeMap<>();
    private final Map<CommentSlot, CommentSlot> parents = new HashMap<>();

    private CommentSlots(FileOutline outline) {
        this.outline = outline;
    }

    /** The slots of a file in HCL's native syntax: above each block, argument and item that starts its line. */
    public static CommentSlots ofHcl(Body body, FileOutline outline) {
        CommentSlots slots = new CommentSlots(outline);
        slots.addAll(body);
        return slots.nested();
    }

    /** The slots of a YAML file: above each key that starts its line or its list item. */
    public static CommentSlots ofYaml(List<Yaml> documents) {
        CommentSlots slots = new CommentSlots(FileOutline.NONE);
        documents.forEach(slots::addAll);
        return slots.nested();
    }

    /** Returns the slots whose comments would cover the place, the narrowest first. */
    public List<CommentSlot> covering(Span place) {
        Map.Entry<Integer, CommentSlot> nearest = byLine.floorEntry(place.line());
        return nearest == null
                ? List.of()
                : Stream.iterate(nearest.getValue(), Objects::nonNull, parents::get)
                        .filter(slot -> slot.covers(place))
                        .toList();
    }

    private void addAll(Body body) {
        for (Attribute attribute : body.attributes()) {
            addIfFirstInLine(attribute.span());
            addItemsOf(attribute.value());
        }
        for (Block block : body.blocks()) {
            addIfFirstInLine(block.span());
            addAll(block.body());
        }
    }

    private void addItemsOf(Expr value) {
        if (value instanceof Expr.Tuple list) {
            list.items().forEach(item -> addIfFirstInLine(item.span()));
            list.items().forEach(this::addItemsOf);
        } else if (value instanceof Expr.ObjectLiteral object) {
            object.entries().forEach(entry -> addIfFirstInLine(entry.key().span()));
            object.entries().forEach(entry -> addItemsOf(entry.value()));
        } else if (value instanceof Expr.Call call) {
            call.arguments().forEach(this::addItemsOf);
        }
    }

    private void addAll(Yaml node) {
        node.items().forEach(this::addAll);
        for (Yaml.Entry entry : node.entries().values()) {
            if (BEFORE_KEY.matcher(entry.key().linePrefix()).matches()) {
                add(entry.key());
            }
            addAll(entry.value());
        }
    }

    private void addIfFirstInLine(Span code) {
        if (code.linePrefix().isBlank()) {
            add(code);
        }
    }

    private void add(Span code) {
        SourceFile file = code.file();
        // A comment passes over an item such as "# install", so there it would cover the next item.
        if (IgnoreComment.isCode(file.line(code.line()))) {
            byLine.computeIfAbsent(
                    code.line(), line -> new CommentSlot(file, line, IgnoreComment.lastLineFrom(line, file, outline)));
        }
    }

    private CommentSlots nested() {
        CommentSlot outer = null;
        for (CommentSlot slot : byLine.values()) {
            while (outer != null && outer.lastLine() < slot.line()) {
                outer = parents.get(outer);
            }
            if (outer != null) {
                parents.put(slot, outer);
            }
            outer = slot;
        }
        return this;
    }
}
