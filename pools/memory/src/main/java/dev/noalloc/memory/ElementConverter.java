package dev.noalloc.memory;

/**
 * A program's own step of a {@link Migration}: sets fields of a converted element from the values that it had.
 *
 * <p>A field is named by its path from the struct, such as {@code hp}, {@code position.x} or {@code items[2].count}. A
 * path that leads to no field, or to one of another kind, fails the migration.
 */
@FunctionalInterface
public interface ElementConverter {
    /**
     * Reads an element as it was before the converter's version, by the names that it had then. A field that was added after
     * the save is zero, unless a default or an earlier converter has set it.
     */
    interface Saved {
        /** Whether that field has a value: from the save, a default, or the converter of an earlier version. */
        boolean has(String field);

        /** A {@code byte}, {@code short}, {@code char}, {@code int} or {@code long}. */
        long getLong(String field);

        /** Any number. */
        double getDouble(String field);

        /** A {@code boolean}. */
        boolean getBoolean(String field);

        /** A text, or the name of an enum's constant. */
        String getText(String field);

        /** How many items an array or an inline list has. */
        int size(String field);
    }

    /** Writes the converted element, by the names of the converter's version. */
    interface Target {
        /**
         * Sets a field to a boxed primitive, an enum's constant or its name, or a text. A number must fit exactly, except
         * that a {@code double} is rounded to a {@code float} within its range. Setting the item just past an inline list's end adds it.
         */
        void set(String field, Object value);
    }

    /** Runs once the fields that match have been copied. The two arguments are valid only during the call. */
    void convert(Saved saved, Target target);
}
