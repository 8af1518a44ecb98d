package dev.noalloc.memory.internal;

/**
 * What a collection is, as far as the memory manager knows.
 *
 * @param name for messages, such as {@code NativeList<Particle>}
 * @param fingerprint equal for two types exactly when their stored forms are, in any process
 */
public record CollectionType(String name, long fingerprint) {}
