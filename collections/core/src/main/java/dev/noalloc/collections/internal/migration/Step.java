package dev.noalloc.collections.internal.migration;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A path cut after its first step: {@code items}, 2 and {@code count} for {@code items[2].count}.
 *
 * @param index -1 if it has none
 */
record Step(String field, int index, @Nullable String rest) {
    private static final Pattern ITEM = Pattern.compile("([^\\[]+)\\[(\\d{1,9})]");

    static Step of(String path) {
        int dot = path.indexOf('.');
        String first = dot < 0 ? path : path.substring(0, dot);
        String rest = dot < 0 ? null : path.substring(dot + 1);
        if (first.endsWith("]")) {
            Matcher item = ITEM.matcher(first);
            if (item.matches()) {
                return new Step(item.group(1), Integer.parseInt(item.group(2)), rest);
            }
        }
        return new Step(first, -1, rest);
    }
}
