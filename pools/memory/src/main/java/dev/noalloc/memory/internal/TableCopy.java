package dev.noalloc.memory.internal;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Copies an allocator's tables, as they are, to a snapshot or back. A class lists its state once, as in {@code size =
 * copy.number(size)}, and that one list measures, saves and restores it. Each call returns the value that the field is to
 * have: its own, or in a restore the saved one.
 */
public final class TableCopy {
    private enum Mode {
        MEASURE,
        SAVE,
        RESTORE
    }

    /** Long copies are fastest between addresses that agree in these bits, and regions start at a multiple of it. */
    private static final int BYTES_ALIGNMENT = 64;

    private Mode mode = Mode.MEASURE;
    private MemorySegment memory = MemorySegment.NULL;
    private List<Object> constants = new ArrayList<>();
    private long at;
    private int nextConstant;

    /** Starts to count bytes and constants, and copies nothing. */
    public TableCopy measure() {
        return start(Mode.MEASURE, MemorySegment.NULL, 0, constants, 0);
    }

    /** Starts to write at an offset that is a multiple of 64, and at the end of a list. */
    public TableCopy save(MemorySegment target, long offset, List<Object> savedConstants) {
        return start(Mode.SAVE, target, offset, savedConstants, savedConstants.size());
    }

    /** Starts to read where a save started to write. */
    public TableCopy restore(MemorySegment source, long offset, List<Object> savedConstants, int firstConstant) {
        return start(Mode.RESTORE, source, offset, savedConstants, firstConstant);
    }

    private TableCopy start(Mode newMode, MemorySegment segment, long offset, List<Object> list, int index) {
        mode = newMode;
        memory = segment;
        at = offset;
        constants = list;
        nextConstant = index;
        return this;
    }

    public boolean isRestoring() {
        return mode == Mode.RESTORE;
    }

    /** Where the next copy would start. */
    public long offset() {
        return Sizes.alignUp(at, BYTES_ALIGNMENT);
    }

    public int constantCount() {
        return nextConstant;
    }

    public int number(int value) {
        return (int) number((long) value);
    }

    public long number(long value) {
        long offset = advance(Long.BYTES);
        if (mode == Mode.SAVE) {
            memory.set(Bytes.LONG, offset, value);
        }
        return isRestoring() ? memory.get(Bytes.LONG, offset) : value;
    }

    /** An object that never changes, which the snapshot shares. */
    public <T> T constant(@Nullable T value, Class<T> type) {
        if (mode == Mode.SAVE) {
            constants.add(Objects.requireNonNull(value));
        }
        int index = nextConstant++;
        return isRestoring() ? type.cast(constants.get(index)) : Objects.requireNonNull(value);
    }

    // Each copies the first elements of a table. A heap's tables never shrink, so only those of a replica can be too
    // short.
    // They get the heap's length, and so grow no more often than it does.

    public long[] table(long[] table, int count) {
        int length = number(table.length);
        long[] fitting = length <= table.length ? table : Arrays.copyOf(table, length);
        elements(fitting, ValueLayout.JAVA_LONG_UNALIGNED, count);
        return fitting;
    }

    public int[] table(int[] table, int count) {
        int length = number(table.length);
        int[] fitting = length <= table.length ? table : Arrays.copyOf(table, length);
        elements(fitting, ValueLayout.JAVA_INT_UNALIGNED, count);
        return fitting;
    }

    public char[] table(char[] table, int count) {
        int length = number(table.length);
        char[] fitting = length <= table.length ? table : Arrays.copyOf(table, length);
        elements(fitting, ValueLayout.JAVA_CHAR_UNALIGNED, count);
        return fitting;
    }

    private void elements(Object table, ValueLayout layout, int count) {
        long offset = advance(Sizes.alignUp(count * layout.byteSize(), Long.BYTES));
        if (mode == Mode.SAVE) {
            MemorySegment.copy(table, 0, memory, layout, offset, count);
        } else if (mode == Mode.RESTORE) {
            MemorySegment.copy(memory, layout, offset, table, 0, count);
        }
    }

    /** The first bytes of a region. */
    public void bytes(MemorySegment region, long count) {
        long offset = skipBytes(count);
        if (mode == Mode.SAVE) {
            MemorySegment.copy(region, 0, memory, offset, count);
        } else if (mode == Mode.RESTORE) {
            MemorySegment.copy(memory, offset, region, 0, count);
        }
    }

    /** In place of {@link #bytes}, for a reader that leaves them in the snapshot. Returns their offset there. */
    public long skipBytes(long count) {
        at = offset();
        return advance(count);
    }

    private long advance(long bytes) {
        at += bytes;
        return at - bytes;
    }
}
