package dev.noalloc.collections.internal.migration;

import java.util.HashMap;
import java.util.Map;

/**
 * The value of a field that was added after the save and has been dropped since. Its type is unknown, so it holds whatever
 * the rules in between set.
 *
 * @param parts by the path inside the field, such as {@code [2].count}; the field's own value has an empty one
 */
record Untyped(Map<String, LeafPlace.Given> parts) {
    Untyped() {
        this(new HashMap<>());
    }

    Untyped copy() {
        return new Untyped(new HashMap<>(parts));
    }

    boolean has(String path) {
        return parts.keySet().stream()
                .anyMatch(part -> part.equals(path) || part.startsWith(path + ".") || part.startsWith(path + "["));
    }

    /** How many items have been set at a path. */
    int size(String path) {
        int size = 0;
        while (has(path + "[" + size + "]")) {
            size++;
        }
        return size;
    }
}
