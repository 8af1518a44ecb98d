package dev.noalloc.memory.internal;

import org.jspecify.annotations.Nullable;

/**
 * One word that says which thread may pass, and which kinds of access it is denied. A view tests it with arithmetic
 * alone, so every lawful access takes the same straight path and the JIT compiler can lift the test out of a loop.
 *
 * <p>The keys of gates, headers and views have one form, {@code [identity:57][denied kinds of access:7]}. An
 * access compares the view's key with the header's, and the thread's with the gate's. The differences are its
 * <em>faults</em>. The two comparisons are joined by OR, so one fault cannot cancel another.
 */
public class Gate {
    /** Asking for the size or the capacity. */
    public static final int SIZE = 1;

    /** Reading that may touch any element. */
    public static final int READ_ALL = 1 << 1;

    /** Writing by index. */
    public static final int WRITE = 1 << 2;

    /** Adding to the end of a list. */
    public static final int APPEND = 1 << 3;

    /** Any other change. */
    public static final int WRITE_ALL = 1 << 4;

    /** No kind of access, but set in the key of a struct view whose setters throw. */
    public static final int READ_ONLY = 1 << 5;

    /** Reading by index. It is the highest kind, so reading is allowed exactly if the faults, unsigned, are below it. */
    public static final int READ = 1 << 6;

    public static final int READS = READ | READ_ALL;
    public static final int WRITES = WRITE | APPEND | WRITE_ALL;
    public static final int ANY = SIZE | READS | WRITES;

    /** The lowest bit of the identity. */
    public static final long UNIT = 1 << 7;

    /** The bits that name a collection or a thread. A fault in them refuses every kind of access. */
    public static final long IDENTITY = -UNIT;

    /** The faults that refuse writing by index. */
    public static final long WRITE_FAULTS = IDENTITY | READ_ONLY | WRITE;

    /** Thread ids are positive, so this is the identity of none. */
    private static final long NOBODY = Long.MIN_VALUE;

    public long key = NOBODY;

    /** What a thread's id is multiplied by to give its key. Where any thread may pass, it is 0. */
    public final long threadUnit;

    /** A {@code shared} gate does not tell threads apart. */
    public Gate(boolean shared) {
        threadUnit = shared ? 0 : UNIT;
    }

    /** Whether the calling thread may pass, for some kind of access at least. */
    public final boolean admitsCaller() {
        return ((key ^ Thread.currentThread().threadId() * threadUnit) & IDENTITY) == 0;
    }

    /** Lets one thread pass, or all if the gate is shared. With null, it lets none pass. */
    public final void admit(@Nullable Thread thread, int denied) {
        key = (thread == null ? NOBODY : thread.threadId() * threadUnit) | denied;
    }
}
