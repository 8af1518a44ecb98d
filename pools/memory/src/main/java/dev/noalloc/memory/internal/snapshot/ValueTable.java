package dev.noalloc.memory.internal.snapshot;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.StaleHandleException;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.block.Handles;
import dev.noalloc.memory.range.internal.HandleTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All of a manager's live managed values. A value's handle is a bare key: that of heap number 0. */
public final class ValueTable {
    /** In place of a heap's name. */
    static final String NAME = "managed values";

    /** Sorted by name, so that the order of creation is no part of the state. */
    final List<ValueGroup> tables = new ArrayList<>();

    ValueSlots slots = new ValueSlots();

    /** Whether a user's serialiser is running. */
    boolean inSerializer;

    static boolean isValue(long handle) {
        return Handles.isBlockOf(0, handle) && HandleTable.generation(handle) != 0;
    }

    public void register(ValueGroup table) {
        checkNotInSerializer();
        if (find(table.name) != null) {
            throw new IllegalArgumentException("the manager has " + table + " already; keep the first table");
        }
        tables.add(table);
        tables.sort(Comparator.comparing(each -> each.name));
    }

    @Nullable
    ValueGroup find(String name) {
        for (int i = 0; i < tables.size(); i++) {
            if (tables.get(i).name.equals(name)) {
                return tables.get(i);
            }
        }
        return null;
    }

    public long add(ValueGroup group, Object value) {
        checkNotInSerializer();
        int slot = slots.handles.nextSlot();
        if (slot == HandleTable.NO_SLOT) {
            throw new IllegalStateException("there are " + HandleTable.MAX_SLOTS + " managed values; remove some");
        }
        slots.put(slot, group, value);
        group.size++;
        return slots.handles.issue(slot, 0);
    }

    public Object get(ValueGroup group, long handle) {
        return Objects.requireNonNull(slots.values[slotOf(group, handle)]);
    }

    public void set(ValueGroup group, long handle, Object value) {
        checkNotInSerializer();
        slots.put(slotOf(group, handle), group, value);
    }

    public void remove(ValueGroup group, long handle) {
        checkNotInSerializer();
        int slot = slotOf(group, handle);
        slots.put(slot, null, null);
        slots.handles.revoke(slot);
        group.size--;
    }

    /** Null unless the handle is a live value's. */
    @Nullable
    public ValueGroup groupOf(long handle) {
        return isValue(handle) && slots.handles.isLive(handle) ? slots.group(Handles.slot(handle)) : null;
    }

    @SuppressWarnings("ReferenceEquality") // a table is its identity
    private int slotOf(ValueGroup group, long handle) {
        if (groupOf(handle) != group) {
            throw refusal(group, handle);
        }
        return Handles.slot(handle);
    }

    private RuntimeException refusal(ValueGroup asked, long handle) {
        if (!isValue(handle)) {
            return new IllegalArgumentException(
                    asked + " was given " + (handle == 0 ? "the null handle" : Handles.describe(handle)));
        }
        ValueGroup group = groupOf(handle);
        return group == null
                ? removed(handle)
                : new IllegalArgumentException(describe(handle) + " belongs to " + group + ", not to " + asked);
    }

    static StaleHandleException removed(long handle) {
        return new StaleHandleException(describe(handle) + " was removed");
    }

    static String describe(long handle) {
        return "value 0x" + Long.toHexString(handle);
    }

    private void checkNotInSerializer() {
        if (inSerializer) {
            throw new IllegalStateException("a serialiser may not change managed values, or take a snapshot, a checksum"
                    + " or a restore; let it only read and write its value");
        }
    }

    /** Refuses to lose a value that no snapshot could bring back. */
    void checkSerializable(String action) {
        checkNotInSerializer();
        for (int i = 0; i < tables.size(); i++) {
            ValueGroup table = tables.get(i);
            if (table.size > 0 && table.serializer == null) {
                throw new IllegalStateException("cannot " + action + ": " + table + " has "
                        + Sizes.count(table.size, "value") + " and no serialiser; give it one in create()");
            }
        }
    }

    /** Makes other values the live ones, and returns those that were. */
    ValueSlots swap(ValueSlots staged) {
        ValueSlots old = slots;
        slots = staged;
        for (int i = 0; i < tables.size(); i++) {
            tables.get(i).size = 0;
        }
        for (int slot = slots.next(0); slot != HandleTable.NO_SLOT; slot = slots.next(slot + 1)) {
            ValueGroup group = slots.group(slot);
            if (group != null) {
                group.size++;
            }
        }
        return old;
    }

    public void verify() {
        int live = slots.handles.verify();
        for (int slot = 0; slot < slots.handles.size(); slot++) {
            invariant(
                    slots.handles.isLiveSlot(slot) == (slots.group(slot) != null),
                    "a managed value and its handle differ",
                    slot);
        }
        invariant(live == tables.stream().mapToInt(table -> table.size).sum(), "managed values are miscounted", live);
    }
}
