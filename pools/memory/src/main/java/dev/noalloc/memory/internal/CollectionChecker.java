package dev.noalloc.memory.internal;

import java.util.function.Consumer;

/** The service through which the collections module checks a file, before the program has used any of its classes. */
public interface CollectionChecker {
    /**
     * A check for that type's collections. It is safe on garbage, and throws {@link IllegalStateException} at a fault.
     *
     * @throws IllegalArgumentException if this program has no such type, saying what it has instead
     */
    Consumer<Header> checkFor(CollectionType type);
}
