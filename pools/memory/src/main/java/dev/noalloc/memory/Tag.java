package dev.noalloc.memory;

/** A subsystem's name, which blocks carry into statistics and reports. {@link MemoryManager#tag} interns it. */
public final class Tag {
    static final int NUMBER_BITS = 20;
    static final int MAX_TAGS = (1 << NUMBER_BITS) - 1;

    final MemoryManager manager;

    /** From 1, in the order of interning. */
    final int number;

    private final String name;

    Tag(MemoryManager manager, int number, String name) {
        this.manager = manager;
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
