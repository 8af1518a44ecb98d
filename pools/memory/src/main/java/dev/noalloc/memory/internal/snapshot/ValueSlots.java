package dev.noalloc.memory.internal.snapshot;

import dev.noalloc.memory.internal.Policy;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.range.internal.HandleTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Managed values and their groups, by the slots of their handles. */
final class ValueSlots {
    final HandleTable handles = new HandleTable();

    @Nullable
    Object[] values = {};

    @Nullable
    ValueGroup[] groups = {};

    ValueSlots() {
        handles.startsOver = true;
    }

    void put(int slot, @Nullable ValueGroup group, @Nullable Object value) {
        if (slot >= values.length) {
            int length = Sizes.grown(values.length, slot + 1, HandleTable.MAX_SLOTS);
            groups = Arrays.copyOf(groups, length);
            values = Arrays.copyOf(values, length);
        }
        groups[slot] = group;
        values[slot] = value;
    }

    @Nullable
    ValueGroup group(int slot) {
        return slot < groups.length ? groups[slot] : null;
    }

    void use(Policy policy) {
        handles.startsOver = policy.forgetsUnusedSlots();
    }

    void forget() {
        for (int slot = next(0); slot != HandleTable.NO_SLOT && slot < values.length; slot = next(slot + 1)) {
            put(slot, null, null);
        }
    }

    /** The first slot from {@code from} up that a snapshot holds. */
    int next(int from) {
        return handles.nextWithState(from);
    }
}
