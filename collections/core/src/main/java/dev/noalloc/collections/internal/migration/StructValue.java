package dev.noalloc.collections.internal.migration;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The value of a {@link StructPlace}. */
final class StructValue {
    /** False if the save lacks the whole struct. */
    final boolean isSaved;

    /** The members that a converter with no version has read or set. Copies share it. */
    final BitSet used;

    private @Nullable Object[] values;

    StructValue(int members, boolean isSaved, BitSet used) {
        values = new Object[members];
        this.isSaved = isSaved;
        this.used = used;
    }

    static StructValue fresh() {
        return new StructValue(0, false, new BitSet(0));
    }

    @Nullable
    Object get(Member member) {
        return member.index < values.length ? values[member.index] : null;
    }

    void set(Member member, Object value) {
        if (member.index >= values.length) {
            values = Arrays.copyOf(values, member.index + 1);
        }
        values[member.index] = value;
    }
}
