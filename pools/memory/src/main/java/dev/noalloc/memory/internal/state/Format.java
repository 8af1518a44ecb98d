package dev.noalloc.memory.internal.state;

import dev.noalloc.memory.internal.Policy;

/** The versions of the stored form of a state. docs/file-formats.md specifies them. */
public final class Format {
    public static final int FIRST = 1;
    public static final int CURRENT = Policy.CURRENT.formatVersion();

    /** The first version in which a state has the program's save version. */
    public static final int WITH_SAVE_VERSION = 3;

    /** The first that tells a container's root from a named handle. */
    public static final int WITH_KEPT_ROOTS = 3;

    /** A collection's header among the words: its length and capacity, its four words, and its stamp. */
    static final int HEADER_BYTES = 48;

    private Format() {}
}
