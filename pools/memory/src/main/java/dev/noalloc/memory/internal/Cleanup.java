package dev.noalloc.memory.internal;

import java.lang.ref.Cleaner;

/** The one thread that frees what a program has dropped without closing it. */
public final class Cleanup {
    public static final Cleaner CLEANER = Cleaner.create();

    private Cleanup() {}
}
