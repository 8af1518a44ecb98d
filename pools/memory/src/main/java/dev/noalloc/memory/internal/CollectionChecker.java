package dev.noalloc.memory.internal;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The service through which the collections module explains a file, before the program has used any of its classes. */
public interface CollectionChecker {
    /** Converts the collections of one saved type to today's. */
    interface Converter {
        CollectionType type();

        long bytes(int capacity);

        int alignment();

        /**
         * Fills a new, zeroed collection from a sound one.
         *
         * @throws IllegalArgumentException if data would be lost, naming the struct, the field and the element
         */
        void convert(Header from, Header to);
    }

    /**
     * The same type with its stored form, whether or not this program has its structs.
     *
     * @throws IllegalArgumentException if there can be no such type
     */
    CollectionType resolve(CollectionType saved);

    /**
     * Throws {@link IllegalArgumentException} unless this program has a resolved type just as it was saved.
     *
     * @param remedy what the message advises for a struct that has changed
     */
    void checkUnchanged(CollectionType resolved, String remedy);

    /** Whether a resolved type has a struct, which is all that a migration can change. */
    boolean holdsStructs(CollectionType resolved);

    /**
     * The converter of each of a save's resolved types that needs one.
     *
     * @throws IllegalArgumentException if the rules cannot bridge one, starting with its name
     */
    Map<CollectionType, Converter> converters(List<CollectionType> resolved, MigrationRules rules, int saveVersion);

    /** The first element that differs between two sound collections of one type, such as {@code [5].hp: 10 against 9}. */
    @Nullable
    String firstDifference(Header first, Header second);
}
