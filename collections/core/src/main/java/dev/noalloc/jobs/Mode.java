package dev.noalloc.jobs;

import dev.noalloc.memory.internal.Gate;

/** What a job declares that it does with a collection or a heap. */
enum Mode {
    READ("reads", Gate.WRITES, Gate.WRITES),
    WRITE("writes", 0, Gate.READ_ALL | Gate.APPEND | Gate.WRITE_ALL),
    WRITE_ONLY("writesOnly", Gate.READS, Gate.READS | Gate.APPEND | Gate.WRITE_ALL),
    WRITE_ANYWHERE("writesAnywhere", 0, Gate.APPEND | Gate.WRITE_ALL),
    APPEND("appends", Gate.SIZE | Gate.READ_ALL | Gate.WRITE_ALL, Gate.SIZE | Gate.READ_ALL | Gate.WRITE_ALL),
    READ_HEAP("readsHeap", Gate.WRITES, Gate.WRITES),
    WRITE_HEAP("writesHeap", 0, 0),
    LOCAL("local", 0, 0);

    /** The builder's method, for messages. */
    final String declaration;

    private final int deniedAlone;
    private final int deniedInParallel;

    Mode(String declaration, int deniedAlone, int deniedInParallel) {
        this.declaration = declaration;
        this.deniedAlone = deniedAlone;
        this.deniedInParallel = deniedInParallel;
    }

    /** The kinds of access that the body itself does not get. */
    int denied(boolean parallel) {
        return parallel ? deniedInParallel : deniedAlone;
    }

    boolean writes() {
        return this != READ && this != READ_HEAP;
    }

    boolean isHeap() {
        return this == READ_HEAP || this == WRITE_HEAP;
    }

    boolean isRanged() {
        return this == WRITE || this == WRITE_ONLY;
    }
}
