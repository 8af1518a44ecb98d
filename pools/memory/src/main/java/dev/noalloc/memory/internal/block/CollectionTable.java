package dev.noalloc.memory.internal.block;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.TableCopy;
import java.util.Arrays;

/**
 * The state of a heap's collections, as one row of numbers each, with no gaps between the rows. While a collection has a
 * {@link Header}, its row may be out of date, except for the handle, the place and the type.
 *
 * <p>A row is named by the index of its first field. Row 0 stands for none. Its place is in no region, so nothing is exchanged for it.
 */
final class CollectionTable {
    static final int NONE = 0;

    private static final int HANDLE = 0;

    /** {@code [position:48][number of the type:16]} */
    private static final int PLACE = 1;

    private static final int STAMP = 2;

    /** {@code [bytes:41][removals:23]} */
    private static final int BYTES = 3;

    /** {@code [capacity:32][length:32]} */
    private static final int LENGTH = 4;

    private static final int WORDS = 5;
    private static final int FIELDS = WORDS + 4;

    private static final int MAX_ROWS = Limits.MAX_ARRAY_LENGTH / FIELDS;
    private static final int TYPE_BITS = 16;
    private static final long REGION_AND_TYPE = ~(Regions.offset(-1) << TYPE_BITS);

    /** So that a reserved heap has room for types that come later. */
    private static final int FIRST_TYPES = 32;

    private long[] rows = new long[FIELDS];
    private int end = FIELDS;

    private int[] rowBySlot = {};

    /** No slot from here up has a row. */
    private int slotLimit;

    /** Types are only ever added, so snapshots can share it. */
    private CollectionType[] types = {};

    private int typeCount;

    CollectionTable() {
        rows[NONE + PLACE] = -1;
    }

    int size() {
        return end / FIELDS - 1;
    }

    int row(int slot) {
        return slot < rowBySlot.length ? rowBySlot[slot] : NONE;
    }

    long handle(int row) {
        return rows[row + HANDLE];
    }

    CollectionType type(int row) {
        return types[(char) rows[row + PLACE]];
    }

    long position(int row) {
        return rows[row + PLACE] >>> TYPE_BITS;
    }

    /** The slot of a collection, for an index below {@link #size}. */
    int slotAt(int index) {
        return Handles.slot(handle(FIELDS * (index + 1)));
    }

    void reserve(int collections, int slots) {
        if (collections >= rows.length / FIELDS) {
            if (collections >= MAX_ROWS) {
                throw new IllegalStateException("a heap can hold only " + (MAX_ROWS - 1) + " collections");
            }
            rows = Arrays.copyOf(rows, FIELDS * Sizes.grown(rows.length / FIELDS, collections + 1, MAX_ROWS));
        }
        if (slots > rowBySlot.length) {
            rowBySlot = Arrays.copyOf(rowBySlot, Sizes.grown(rowBySlot.length, slots, Integer.MAX_VALUE));
        }
        if (types.length == 0) {
            types = new CollectionType[FIRST_TYPES];
        }
    }

    void reserveLike(CollectionTable other) {
        reserve(other.size(), other.slotLimit);
        for (int number = 0; number < other.typeCount; number++) {
            numberOf(other.types[number]);
        }
    }

    /** May allocate for a type that the heap has not had before. */
    int numberOf(CollectionType type) {
        for (int number = 0; number < typeCount; number++) {
            if (types[number].isSameAs(type)) {
                return number;
            }
        }
        if (typeCount == 1 << TYPE_BITS) {
            throw new IllegalStateException("a heap can hold only " + typeCount + " types of collection");
        }
        if (typeCount == types.length) {
            types = Arrays.copyOf(types, Math.max(FIRST_TYPES, 2 * typeCount));
        }
        types[typeCount] = type;
        return typeCount++;
    }

    /** Needs {@link #reserve}. The rest of the row is set by {@link #store}. */
    int add(long handle, CollectionType type, long position) {
        int row = end;
        int slot = Handles.slot(handle);
        rows[row + HANDLE] = handle;
        rows[row + PLACE] = position << TYPE_BITS | numberOf(type);
        rowBySlot[slot] = row;
        slotLimit = Math.max(slotLimit, slot + 1);
        end += FIELDS;
        return row;
    }

    void remove(int slot) {
        int row = rowBySlot[slot];
        end -= FIELDS;
        System.arraycopy(rows, end, rows, row, FIELDS);
        rowBySlot[Handles.slot(handle(row))] = row;
        rowBySlot[slot] = NONE;
    }

    void clear() {
        for (; end > FIELDS; end -= FIELDS) {
            rowBySlot[Handles.slot(handle(end - FIELDS))] = NONE;
        }
        slotLimit = 0;
    }

    void move(int row, long position) {
        rows[row + PLACE] = position << TYPE_BITS | (char) rows[row + PLACE];
    }

    void flipHandles(long bits) {
        for (int row = FIELDS; row < end; row += FIELDS) {
            rows[row + HANDLE] ^= bits;
        }
    }

    void store(int row, Header header) {
        long[] table = rows;
        table[row + WORDS + 3] = header.word3;
        table[row + STAMP] = header.stamp;
        table[row + BYTES] = header.bytes << Header.REMOVALS_BITS | (header.removals & Header.REMOVALS_MASK);
        table[row + LENGTH] = (long) header.capacity << 32 | Integer.toUnsignedLong(header.length);
        table[row + WORDS] = header.word0;
        table[row + WORDS + 1] = header.word1;
        table[row + WORDS + 2] = header.word2;
    }

    void load(int row, Header header, Regions regions) {
        header.handle = handle(row);
        header.setType(type(row));
        header.setStamp(rows[row + STAMP]);
        regions.point(header, position(row));
        loadWords(row, header);
    }

    private void loadWords(int row, Header header) {
        long[] table = rows;
        header.word3 = table[row + WORDS + 3];
        long bytes = table[row + BYTES];
        long length = table[row + LENGTH];
        header.bytes = bytes >>> Header.REMOVALS_BITS;
        header.removals = (int) bytes;
        header.length = (int) length;
        header.capacity = (int) (length >>> 32);
        header.word0 = table[row + WORDS];
        header.word1 = table[row + WORDS + 1];
        header.word2 = table[row + WORDS + 2];
    }

    /**
     * Stores a header and loads another collection into it, if that is live, and has the same type and region. Otherwise it
     * changes nothing and returns false.
     */
    boolean exchange(Header header, long handle) {
        long[] table = rows;
        int from = rowBySlot[Handles.slot(header.handle)];
        int to = row(Handles.slot(handle));
        long place = table[to + PLACE];
        if (((table[to + HANDLE] ^ handle) | ((place ^ table[from + PLACE]) & REGION_AND_TYPE)) != 0) {
            return false;
        }
        long stamp = table[to + STAMP];
        store(from, header);
        loadWords(to, header);
        header.handle = handle;
        header.restamp(stamp);
        header.moveInRegion(Regions.offset(place >>> TYPE_BITS));
        return true;
    }

    /** The bytes of the collections that are larger than {@code minBytes} and less than half full, and of the free slots. */
    long sparseBytes(long minBytes) {
        long sum = (long) Integer.BYTES * (slotLimit - size());
        for (int row = FIELDS; row < end; row += FIELDS) {
            long bytes = rows[row + BYTES] >>> Header.REMOVALS_BITS;
            if (bytes > minBytes && 2L * (int) rows[row + LENGTH] < rows[row + LENGTH] >>> 32) {
                sum += bytes;
            }
        }
        return sum;
    }

    void copy(TableCopy copy) {
        int oldLimit = slotLimit;
        end = copy.number(end);
        slotLimit = copy.number(slotLimit);
        rows = copy.table(rows, end);
        rowBySlot = copy.table(rowBySlot, slotLimit);
        Arrays.fill(rowBySlot, slotLimit, Math.max(slotLimit, oldLimit), NONE);
        CollectionType[] saved = copy.constant(types, CollectionType[].class);
        int savedCount = copy.number(typeCount);
        // A later snapshot may have types that this one has not.
        if (savedCount > typeCount) {
            types = saved;
            typeCount = savedCount;
        }
    }

    long bookkeepingBytes() {
        return Sizes.ofArray(rows.length, Long.BYTES)
                + Sizes.ofArray(rowBySlot.length, Integer.BYTES)
                + Sizes.ofArray(types.length, Integer.BYTES);
    }

    void verify() {
        int found = 0;
        for (int slot = 0; slot < rowBySlot.length; slot++) {
            int row = rowBySlot[slot];
            if (row != NONE) {
                invariant(
                        slot < slotLimit && row < end && Handles.slot(handle(row)) == slot,
                        "a slot has another's row",
                        slot);
                found++;
            }
        }
        invariant(found == size(), "a collection's row has no slot", found);
    }
}
