package dev.noalloc.memory.internal.block;

import dev.noalloc.memory.Tag;
import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.TagBridge;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A manager's tags, numbered from 1 in the order of first use. Serves any thread. */
public final class TagRegistry {
    private final Map<String, Tag> byName = new LinkedHashMap<>();

    /** Read without the lock by {@link #check}. */
    private volatile @Nullable Tag[] byNumber = {};

    public synchronized Tag intern(String name) {
        Tag tag = byName.get(name);
        if (tag == null) {
            if (byName.size() == Limits.MAX_TAGS) {
                throw new IllegalStateException("there are " + Limits.MAX_TAGS + " tags; name subsystems, not blocks");
            }
            int number = byName.size() + 1;
            @Nullable Tag[] table = number < byNumber.length ? byNumber : Arrays.copyOf(byNumber, 2 * number);
            tag = TagBridge.get().newTag(number, name);
            byName.put(name, tag);
            table[number] = tag;
            byNumber = table;
        }
        return tag;
    }

    public synchronized List<Tag> list() {
        return List.copyOf(byName.values());
    }

    /** Refuses null, and another manager's tag. */
    @SuppressWarnings("ReferenceEquality") // tags are interned
    public void check(Tag tag) {
        int number = numberOf(Objects.requireNonNull(tag, "tag"));
        @Nullable Tag[] table = byNumber;
        if (number >= table.length || table[number] != tag) {
            throw new IllegalArgumentException(tag + " belongs to another manager");
        }
    }

    public static int numberOf(Tag tag) {
        return TagBridge.get().numberOf(tag);
    }
}
