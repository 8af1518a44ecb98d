package dev.noalloc.pools;

/** Every object that a pool may hold is in use. The pool is unchanged, but for its count of refusals. */
public final class PoolExhaustedException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    PoolExhaustedException(String pool, int maxCapacity) {
        super(pool + " is exhausted: all " + maxCapacity
                + " objects are active; release some, make the pool larger, or call tryAcquire() to get null instead");
    }
}
