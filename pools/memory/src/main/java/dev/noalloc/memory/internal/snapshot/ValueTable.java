package dev.noalloc.memory.internal.snapshot;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.SnapshotException;
import dev.noalloc.memory.StaleHandleException;
import dev.noalloc.memory.internal.Policy;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.block.Handles;
import dev.noalloc.memory.internal.state.ImageReader;
import dev.noalloc.memory.internal.state.StateSink;
import dev.noalloc.memory.range.internal.HandleTable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The slots of all of a manager's managed values, and their part of a snapshot. A value's handle is a bare key:
 * that of heap number 0. The user's serialisers run before anything else is touched, since they may throw.
 */
public final class ValueTable {
    /** In place of a heap's name. */
    static final String NAME = "managed values";

    private static final class Slots {
        final HandleTable handles = new HandleTable();

        Slots() {
            handles.startsOver = true;
        }

        @Nullable
        Object[] values = {};

        @Nullable
        ValueGroup[] groups = {};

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

    /** Lends its bytes without copying them. */
    private static final class Image extends ByteArrayOutputStream {
        private MemorySegment segment = MemorySegment.NULL;

        MemorySegment segment() {
            if (segment.byteSize() != buf.length) {
                segment = MemorySegment.ofArray(buf);
            }
            return segment;
        }
    }

    /** Sorted by name, so that the order of creation is no part of the state. */
    private final List<ValueGroup> tables = new ArrayList<>();

    /** The tables that the snapshot being read names. */
    private final List<String> names = new ArrayList<>();

    private final Image image = new Image();
    private final DataOutputStream imageOut = new DataOutputStream(image);

    /** By slot, its bytes in the image. */
    private int[] imageBytes = {};

    private Slots slots = new Slots();

    /** A restore fills these, then swaps. */
    private Slots staged = new Slots();

    private boolean inSerializer;

    /** Hears of each value of a snapshot. */
    interface Listener {
        void value(long handle, String table, byte[] bytes);
    }

    void use(Policy policy) {
        slots.handles.startsOver = policy.forgetsUnusedSlots();
        staged.handles.startsOver = policy.forgetsUnusedSlots();
    }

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

    private @Nullable ValueGroup find(String name) {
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

    // Saving

    /** Serialises every value for {@link #save}. */
    void serialize(String action) {
        checkSerializable(action);
        if (imageBytes.length < slots.values.length) {
            imageBytes = new int[slots.values.length];
        }
        image.reset();
        for (int slot = slots.next(0); slot != HandleTable.NO_SLOT; slot = slots.next(slot + 1)) {
            ValueGroup group = slots.group(slot);
            if (group != null) {
                int before = image.size();
                write(group, slot, action);
                imageBytes[slot] = image.size() - before;
            }
        }
    }

    private void write(ValueGroup group, int slot, String action) {
        inSerializer = true;
        try {
            Objects.requireNonNull(group.serializer).write(Objects.requireNonNull(slots.values[slot]), imageOut);
        } catch (IOException e) {
            throw new IllegalStateException(
                    "cannot " + action + ": the serialiser of " + group + " failed on "
                            + describe(slots.handles.keyOf(slot)) + ": " + e,
                    e);
        } finally {
            inSerializer = false;
        }
    }

    void save(StateSink out) {
        int used = 0;
        for (int i = 0; i < tables.size(); i++) {
            tables.get(i).number = tables.get(i).size > 0 ? ++used : 0;
        }
        out.word(used);
        for (int i = 0; i < tables.size(); i++) {
            if (tables.get(i).size > 0) {
                out.text(tables.get(i).name);
            }
        }
        out.generations(slots.handles);
        long offset = 0;
        for (int slot = slots.next(0); slot != HandleTable.NO_SLOT; slot = slots.next(slot + 1)) {
            ValueGroup group = slots.group(slot);
            out.word(group == null ? 0 : group.number);
            if (group != null) {
                out.word(imageBytes[slot]);
                out.value(image.segment(), offset, imageBytes[slot]);
                offset += imageBytes[slot];
            }
        }
        out.freeSlots(slots.handles);
    }

    // Loading

    /** Reads a snapshot's values for {@link #commit}. With a listener it passes their bytes on instead. */
    void stage(ImageReader in, @Nullable Listener listener) {
        in.openValues();
        names.clear();
        for (int left = in.count(Integer.MAX_VALUE, "the number of tables"); left > 0; left--) {
            names.add(in.text());
        }
        HandleTable handles = staged.handles;
        in.generations(handles);
        // Not by nextWithState, which would drop a slot that is still to be revived.
        for (int slot = handles.nextAged(0); slot != HandleTable.NO_SLOT; slot = handles.nextAged(slot + 1)) {
            int number = (int) in.word(0, names.size(), "a value's table");
            if (number != 0) {
                handles.revive(slot, 0);
                if (listener != null) {
                    listener.value(handles.keyOf(slot), names.get(number - 1), in.value());
                } else {
                    ValueGroup group = readerOf(names.get(number - 1));
                    staged.put(slot, group, read(group, handles.keyOf(slot), in.value()));
                }
            }
        }
        in.freeSlots(handles);
        in.close();
        if (listener != null) {
            handles.verify();
        }
    }

    /** Gives a sink the slots of what is staged. */
    void saveStagedSlots(StateSink out) {
        out.generations(staged.handles);
        out.freeSlots(staged.handles);
    }

    private ValueGroup readerOf(String name) {
        ValueGroup table = find(name);
        if (table == null || table.serializer == null) {
            throw new SnapshotException("the snapshot holds managed values \"" + name + "\", but this manager has no"
                    + " serialiser for them; call ManagedValues.create with that name and one first");
        }
        return table;
    }

    private Object read(ValueGroup group, long handle, byte[] bytes) {
        ByteArrayInputStream in = new ByteArrayInputStream(bytes);
        inSerializer = true;
        try {
            Object value = Objects.requireNonNull(group.serializer).read(new DataInputStream(in));
            if (in.available() > 0) {
                throw new IOException("it left " + in.available() + " of " + bytes.length + " bytes unread");
            }
            return value;
        } catch (IOException | RuntimeException e) {
            throw new SnapshotException(
                    "the serialiser of " + group + " cannot read the snapshot's " + describe(handle) + ": " + e, e);
        } finally {
            inSerializer = false;
        }
    }

    /** Makes the staged values the live ones. */
    void commit() {
        Slots old = slots;
        slots = staged;
        staged = old;
        for (int i = 0; i < tables.size(); i++) {
            tables.get(i).size = 0;
        }
        for (int slot = slots.next(0); slot != HandleTable.NO_SLOT; slot = slots.next(slot + 1)) {
            ValueGroup group = slots.group(slot);
            if (group != null) {
                group.size++;
            }
        }
    }

    /** Lets go of the values that a restore replaced, or staged in vain. */
    void dropStaged() {
        staged.forget();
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
