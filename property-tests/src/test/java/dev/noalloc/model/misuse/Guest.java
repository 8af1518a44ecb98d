package dev.noalloc.model.misuse;

import dev.noalloc.collections.Struct;

/** A struct with an accessor of its own, which a view calls between its stores. */
@Struct
@SuppressWarnings("ArrayRecordComponent") // stored inline
record Guest(
        long id,
        @Struct.Text(24) String name,
        int rank,
        @Struct.Capacity(3) long[] gifts) {
    static final ThreadLocal<Runnable> ON_READ = ThreadLocal.withInitial(() -> () -> {});

    static Guest of(int id) {
        return new Guest(id, "guest " + id, id, new long[] {-1, -1, -1});
    }

    @Override
    public int rank() {
        ON_READ.get().run();
        return rank;
    }
}
