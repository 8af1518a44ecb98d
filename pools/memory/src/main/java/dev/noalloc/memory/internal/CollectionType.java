package dev.noalloc.memory.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a collection is, as far as the memory manager knows.
 *
 * @param name for messages, such as {@code NativeList<Particle>}
 * @param fingerprint equal for two types exactly when their stored forms are, in any process
 * @param version of the way that this kind of container lies in its block, from 1
 * @param recipe what a {@link CollectionChecker} needs to know the type in another process
 * @param form null for a type that was read from a file and has not been resolved, and for one whose whole block is state
 */
public record CollectionType(
        String name,
        long fingerprint,
        int version,
        List<String> recipe,
        @Nullable StoredForm form) {
    public static final int MAX_RECIPE = 16;

    /** A type whose collections cannot be restored from a file. */
    public CollectionType(String name, long fingerprint) {
        this(name, fingerprint, 1, List.of(), null);
    }

    /** Two structs with one name and one layout are still two types, which a migration may treat differently. */
    @SuppressWarnings("ReferenceEquality") // the usual case, and equals would allocate an iterator
    public boolean isSameAs(CollectionType other) {
        if (recipe == other.recipe || fingerprint != other.fingerprint) {
            return fingerprint == other.fingerprint;
        }
        boolean same = recipe.size() == other.recipe.size();
        for (int i = 0; same && i < recipe.size(); i++) {
            same = recipe.get(i).equals(other.recipe.get(i));
        }
        return same;
    }
}
