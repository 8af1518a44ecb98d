package dev.noalloc.memory;

/** The saving and loading of one heap's state. docs/file-formats.md specifies the words. */
sealed interface CoveredHeap permits GeneralState, StackState {
    Blocks blocks();

    Snapshot.Kind kind();

    /** The budget or capacity. */
    long sizeBytes();

    long liveBytes();

    void save(StateSink out);

    /** Takes, and {@linkplain Regions#stage stages}, the memory that {@link #load} will need. */
    void prepare(SnapshotReader in);

    /** Replaces all of the heap's state. */
    void load(SnapshotReader in);
}
