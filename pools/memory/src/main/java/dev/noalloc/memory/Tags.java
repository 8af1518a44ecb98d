package dev.noalloc.memory;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A manager's tags, numbered from 1 in the order of first use. Serves any thread. */
final class Tags {
    private final MemoryManager manager;
    private final Map<String, Tag> byName = new LinkedHashMap<>();

    Tags(MemoryManager manager) {
        this.manager = manager;
    }

    synchronized Tag intern(String name) {
        Tag tag = byName.get(name);
        if (tag == null) {
            if (byName.size() == Tag.MAX_TAGS) {
                throw new IllegalStateException("there are " + Tag.MAX_TAGS + " tags; name subsystems, not blocks");
            }
            tag = new Tag(manager, byName.size() + 1, name);
            byName.put(name, tag);
        }
        return tag;
    }

    synchronized List<Tag> list() {
        return List.copyOf(byName.values());
    }
}
