package dev.noalloc.memory;

import dev.noalloc.memory.internal.TagBridge;

/** A subsystem's name, which blocks carry into statistics and reports. {@link MemoryManager#tag} interns it. */
public final class Tag {
    static {
        TagBridge.install(new TagBridge() {
            @Override
            public Tag newTag(int number, String name) {
                return new Tag(number, name);
            }

            @Override
            public int numberOf(Tag tag) {
                return tag.number;
            }
        });
    }

    private final int number;
    private final String name;

    private Tag(int number, String name) {
        this.number = number;
        this.name = name;
    }

    /** The text that was interned. */
    public String name() {
        return name;
    }

    @Override
    public String toString() {
        return "tag \"" + name + "\"";
    }
}
