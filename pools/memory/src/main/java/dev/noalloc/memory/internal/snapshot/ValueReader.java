package dev.noalloc.memory.internal.snapshot;

import dev.noalloc.memory.SnapshotException;
import dev.noalloc.memory.internal.Policy;
import dev.noalloc.memory.internal.state.ImageReader;
import dev.noalloc.memory.internal.state.StateSink;
import dev.noalloc.memory.range.internal.HandleTable;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a snapshot's managed values beside the live ones, which stay as they are if a user's serialiser throws. */
final class ValueReader {
    /** Hears of each value of a snapshot. */
    interface Listener {
        void value(long handle, String table, byte[] bytes);
    }

    private final ValueTable table;

    /** The tables that the snapshot being read names. */
    private final List<String> names = new ArrayList<>();

    private ValueSlots staged = new ValueSlots();

    ValueReader(ValueTable table) {
        this.table = table;
    }

    void use(Policy policy) {
        staged.use(policy);
    }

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
        ValueGroup group = table.find(name);
        if (group == null || group.serializer == null) {
            throw new SnapshotException("the snapshot holds managed values \"" + name + "\", but this manager has no"
                    + " serialiser for them; call ManagedValues.create with that name and one first");
        }
        return group;
    }

    private Object read(ValueGroup group, long handle, byte[] bytes) {
        ByteArrayInputStream in = new ByteArrayInputStream(bytes);
        table.inSerializer = true;
        try {
            Object value = Objects.requireNonNull(group.serializer).read(new DataInputStream(in));
            if (in.available() > 0) {
                throw new IOException("it left " + in.available() + " of " + bytes.length + " bytes unread");
            }
            return value;
        } catch (IOException | RuntimeException e) {
            throw new SnapshotException(
                    "the serialiser of " + group + " cannot read the snapshot's " + ValueTable.describe(handle) + ": "
                            + e,
                    e);
        } finally {
            table.inSerializer = false;
        }
    }

    /** Makes the staged values the live ones. */
    void commit() {
        staged = table.swap(staged);
    }

    /** Lets go of the values that a restore replaced, or staged in vain. */
    void dropStaged() {
        staged.forget();
    }
}
