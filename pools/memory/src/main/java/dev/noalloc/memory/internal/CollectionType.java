package dev.noalloc.memory.internal;

import java.util.List;

/**
 * What a collection is, as far as the memory manager knows.
 *
 * @param name for messages, such as {@code NativeList<Particle>}
 * @param fingerprint equal for two types exactly when their stored forms are, in any process
 * @param recipe what a {@link CollectionChecker} needs to know the type in another process
 */
public record CollectionType(String name, long fingerprint, List<String> recipe) {
    public static final int MAX_RECIPE = 16;

    /** A type whose collections cannot be restored from a file. */
    public CollectionType(String name, long fingerprint) {
        this(name, fingerprint, List.of());
    }
}
