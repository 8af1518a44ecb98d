package dev.noalloc.collections.internal.migration;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A place that holds one value: either the saved one, or one that a rule has given. */
abstract sealed class LeafPlace extends Place permits PrimitivePlace, TextPlace, ChoicePlace {
    private record Stored(MemorySegment segment, long at) {}

    /**
     * A default, or what a converter has set.
     *
     * @param value a {@code Long}, {@code Double}, {@code Boolean} or {@code String}, unless it is a mistake
     * @param stage the one whose names it uses
     */
    record Given(Object value, int stage) {
        static Given of(Object value, int stage) {
            if (value instanceof Enum<?> constant) {
                // The program's own constant has today's name.
                return new Given(constant.name(), Integer.MAX_VALUE);
            }
            if (value instanceof Byte || value instanceof Short || value instanceof Integer) {
                return new Given(((Number) value).longValue(), stage);
            }
            if (value instanceof Character character) {
                return new Given((long) character, stage);
            }
            if (value instanceof Float number) {
                return new Given(number.doubleValue(), stage);
            }
            return new Given(value instanceof CharSequence text ? text.toString() : value, stage);
        }
    }

    LeafPlace(@Nullable Shape saved, @Nullable Shape today, String path) {
        super(saved, today, path);
    }

    @Override
    final Object read(MemorySegment segment, long at) {
        return new Stored(segment, at);
    }

    /** What a converter sees at a stage, as in {@link Given}. */
    final Object get(@Nullable Object value, int stage) {
        if (value instanceof Stored stored) {
            return getSaved(stored.segment, stored.at, stage);
        }
        return value instanceof Given given ? getGiven(given, stage) : zero(stage);
    }

    @Override
    final void write(@Nullable Object value, MemorySegment segment, long at) {
        if (value instanceof Stored stored) {
            writeSaved(stored.segment, stored.at, segment, at);
        } else if (value instanceof Given given && !writeGiven(given, segment, at)) {
            throw new IllegalArgumentException(path + " is of type " + today + ", which cannot hold " + given.value
                    + "; correct the converter or the default that sets it");
        }
    }

    abstract Object getSaved(MemorySegment segment, long at, int stage);

    Object getGiven(Given given, int stage) {
        return given.value;
    }

    abstract Object zero(int stage);

    abstract void writeSaved(MemorySegment from, long fromAt, MemorySegment to, long toAt);

    /** Returns whether it fits. */
    abstract boolean writeGiven(Given given, MemorySegment segment, long at);
}
