package dev.noalloc.memory.internal.snapshot;

import dev.noalloc.memory.internal.state.StateSink;
import dev.noalloc.memory.range.internal.HandleTable;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;

/** Writes the managed values' part of a snapshot. The user's serialisers run first, by themselves, since they may throw. */
final class ValueWriter {
    /** Lends its bytes without copying them. */
    private static final class Buffer extends ByteArrayOutputStream {
        private MemorySegment segment = MemorySegment.NULL;

        MemorySegment segment() {
            if (segment.byteSize() != buf.length) {
                segment = MemorySegment.ofArray(buf);
            }
            return segment;
        }
    }

    private final ValueTable table;
    private final Buffer buffer = new Buffer();
    private final DataOutputStream bufferOut = new DataOutputStream(buffer);

    /** By slot, how many bytes it has in the buffer. */
    private int[] sizes = {};

    ValueWriter(ValueTable table) {
        this.table = table;
    }

    /** Serialises every value for {@link #save}. */
    void serialize(String action) {
        table.checkSerializable(action);
        ValueSlots slots = table.slots;
        if (sizes.length < slots.values.length) {
            sizes = new int[slots.values.length];
        }
        buffer.reset();
        for (int slot = slots.next(0); slot != HandleTable.NO_SLOT; slot = slots.next(slot + 1)) {
            ValueGroup group = slots.group(slot);
            if (group != null) {
                int before = buffer.size();
                write(group, slot, action);
                sizes[slot] = buffer.size() - before;
            }
        }
    }

    private void write(ValueGroup group, int slot, String action) {
        ValueSlots slots = table.slots;
        table.inSerializer = true;
        try {
            Objects.requireNonNull(group.serializer).write(Objects.requireNonNull(slots.values[slot]), bufferOut);
        } catch (IOException e) {
            throw new IllegalStateException(
                    "cannot " + action + ": the serialiser of " + group + " failed on "
                            + ValueTable.describe(slots.handles.keyOf(slot)) + ": " + e,
                    e);
        } finally {
            table.inSerializer = false;
        }
    }

    void save(StateSink out) {
        List<ValueGroup> tables = table.tables;
        ValueSlots slots = table.slots;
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
                out.word(sizes[slot]);
                out.value(buffer.segment(), offset, sizes[slot]);
                offset += sizes[slot];
            }
        }
        out.freeSlots(slots.handles);
    }
}
