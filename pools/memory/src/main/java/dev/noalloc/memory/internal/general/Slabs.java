package dev.noalloc.memory.internal.general;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.Extent;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.TableCopy;
import dev.noalloc.memory.internal.block.Extents;
import dev.noalloc.memory.internal.block.RangeSpace;
import dev.noalloc.memory.range.internal.Tlsf;
import java.util.Arrays;
import java.util.List;

/**
 * Ranges cut into up to 64 equal cells, with a bitmap of the free ones. {@code cell = [slab:21][index:6]}
 *
 * <p>Small sizes always use slabs, which spares each block a range's row. A larger size class gets slabs only after
 * many frees. Until then its blocks take exact ranges, so data that is loaded once wastes nothing on rounding. A class's slabs grow
 * with its population, and an empty one is freed at once.
 */
public final class Slabs {
    /** No slab, and no cell. Row 0 is a dummy, which takes the writes that would otherwise need a branch. */
    public static final int NONE = 0;

    static final int CELL_BITS = 27;
    public static final int FREES_BEFORE_SLABS = 1 << 14;

    private static final int MAX_SLABS = 1 << (CELL_BITS - 6);
    private static final int MAX_SLAB_BYTES = 32 << 10;
    private static final int MIN_SMALL_CELLS = 8;
    private static final int MIN_CELLS = 4;

    private static final int UNLISTED = -1;

    private static final int RANGE = 0;
    private static final int SIZE_CLASS = 1;
    private static final int CELLS = 2;
    /** Not kept for the first slab of a list, which saves two stores a block. */
    private static final int PREVIOUS = 3;

    private static final int NEXT = 4;
    private static final int HOLDS = 5;
    private static final int FIELDS = 6;

    private static final int POSITION_SHIFT = 16;

    private final RangeSpace space;

    // By size class.
    private final int[] firstPartial = new int[SizeClasses.COUNT];
    private final int[] totalCells = new int[SizeClasses.COUNT];
    private final int[] freeCells = new int[SizeClasses.COUNT];
    private final int[] rangeFrees = new int[SizeClasses.COUNT];

    // By slab.
    private long[] freeBits = new long[1];
    private int[] fields = new int[FIELDS];

    /** {@code [position:48][cell bytes:16]}. Repeats what the range and the class say, so one load finds a cell. */
    private long[] layouts = new long[1];

    private int rows = 1;
    private int firstSpare;

    Slabs(RangeSpace space) {
        this.space = space;
    }

    /** A range's user is a block's slot, or else this negative number for a slab. */
    static int asUser(int slab) {
        return ~slab;
    }

    static boolean isSlab(int user) {
        return user < 0;
    }

    static int ofUser(int user) {
        return ~user;
    }

    static int slab(int cell) {
        return cell >>> 6;
    }

    static int cell(int slab, int index) {
        return slab << 6 | index;
    }

    /** The alignment of a class's slabs, and so the most that its cells can offer. */
    static long alignment(int sizeClass) {
        return Math.min(SizeClasses.MAX_ALIGNMENT, Integer.lowestOneBit(SizeClasses.cellBytes(sizeClass)));
    }

    /** A free cell, or {@link #NONE} if the request is better served by a range. */
    int take(int sizeClass) {
        int slab = firstPartial[sizeClass];
        if (slab == NONE) {
            slab = open(sizeClass);
            if (slab == NONE) {
                return NONE;
            }
        }
        return takeFromFirst(slab, sizeClass);
    }

    /** A free cell of the class's {@link #firstPartial} slab. */
    int takeFromFirst(int slab, int sizeClass) {
        int next = get(slab, NEXT);
        int cell = takeLowest(slab, sizeClass);
        // The processor cannot predict whether the slab is full now, so a mask takes it out of its list, not a branch.
        firstPartial[sizeClass] = slab ^ ((slab ^ next) & ifZero(freeBits[slab]));
        return cell;
    }

    /** All ones for 0, and else 0. */
    private static int ifZero(long bits) {
        return (int) (~(bits | -bits) >> 63);
    }

    int takeFrom(int slab, int sizeClass) {
        int cell = takeLowest(slab, sizeClass);
        if (freeBits[slab] == 0) {
            unlink(slab, sizeClass);
        }
        return cell;
    }

    private int takeLowest(int slab, int sizeClass) {
        long bits = freeBits[slab];
        freeBits[slab] = bits & (bits - 1);
        freeCells[sizeClass]--;
        return cell(slab, Long.numberOfTrailingZeros(bits));
    }

    /** Returns the slab's range if that was its last cell in use, for the caller to free; else {@link Tlsf#NONE}. */
    public int free(int cell) {
        int slab = slab(cell);
        int sizeClass = get(slab, SIZE_CLASS);
        int cells = get(slab, CELLS);
        long before = freeBits[slab];
        long after = before | 1L << cell;
        freeBits[slab] = after;
        freeCells[sizeClass]++;
        linkIf(ifZero(before), slab, sizeClass);
        return Long.bitCount(after) == cells ? close(slab, sizeClass) : Tlsf.NONE;
    }

    /** Counts the free of a block that had a range of its own. */
    void noteRangeFree(int sizeClass) {
        rangeFrees[sizeClass] = Math.min(rangeFrees[sizeClass] + 1, FREES_BEFORE_SLABS);
    }

    private int open(int sizeClass) {
        int cellBytes = SizeClasses.cellBytes(sizeClass);
        boolean small = cellBytes <= SizeClasses.MAX_SMALL_BYTES;
        if ((!small && rangeFrees[sizeClass] < FREES_BEFORE_SLABS) || !makeRoom()) {
            return NONE;
        }
        int fewest = small ? MIN_SMALL_CELLS : MIN_CELLS;
        int cells = Math.clamp(totalCells[sizeClass] / 2, fewest, Math.min(64, MAX_SLAB_BYTES / cellBytes));
        int slab = firstSpare != NONE ? firstSpare : rows;
        long bytes = (long) cells * cellBytes;
        long alignment = alignment(sizeClass);
        int range = space.take(space.ranges.find(bytes, alignment), bytes, alignment, asUser(slab));
        if (range == Tlsf.NONE) {
            return NONE;
        }
        fill(slab, range, sizeClass, cells);
        link(slab, sizeClass);
        return slab;
    }

    private void fill(int slab, int range, int sizeClass, int cells) {
        if (slab == rows) {
            rows++;
        } else {
            firstSpare = get(slab, NEXT);
        }
        set(slab, SIZE_CLASS, sizeClass);
        setRange(slab, range);
        set(slab, CELLS, cells);
        freeBits[slab] = -1L >>> -cells;
        totalCells[sizeClass] += cells;
        freeCells[sizeClass] += cells;
    }

    private int close(int slab, int sizeClass) {
        int range = get(slab, RANGE);
        unlink(slab, sizeClass);
        totalCells[sizeClass] -= get(slab, CELLS);
        freeCells[sizeClass] -= get(slab, CELLS);
        set(slab, RANGE, Tlsf.NONE);
        set(slab, NEXT, firstSpare);
        firstSpare = slab;
        return range;
    }

    private boolean makeRoom() {
        if (firstSpare == NONE && rows == freeBits.length) {
            reserve(Sizes.grown(rows, rows + 1, MAX_SLABS));
        }
        return firstSpare != NONE || rows < freeBits.length;
    }

    void reserve(int slabs) {
        int length = Math.min(slabs, MAX_SLABS);
        if (length > freeBits.length) {
            long[] moreBits = Arrays.copyOf(freeBits, length);
            long[] moreLayouts = Arrays.copyOf(layouts, length);
            fields = Arrays.copyOf(fields, FIELDS * length);
            layouts = moreLayouts;
            freeBits = moreBits;
        }
    }

    private void link(int slab, int sizeClass) {
        linkIf(-1, slab, sizeClass);
    }

    /** With a mask of 0 it writes to row 0 instead. */
    private void linkIf(int mask, int slab, int sizeClass) {
        int next = firstPartial[sizeClass];
        set(slab & mask, NEXT, next);
        set(next & mask, PREVIOUS, slab);
        firstPartial[sizeClass] = next ^ ((next ^ slab) & mask);
    }

    private void unlink(int slab, int sizeClass) {
        int previous = get(slab, PREVIOUS);
        int next = get(slab, NEXT);
        set(next, PREVIOUS, previous);
        if (slab == firstPartial[sizeClass]) {
            firstPartial[sizeClass] = next;
        } else {
            set(previous, NEXT, next);
        }
    }

    private int get(int slab, int field) {
        return fields[FIELDS * slab + field];
    }

    private void set(int slab, int field, int value) {
        fields[FIELDS * slab + field] = value;
    }

    int sizeClass(int cell) {
        return get(slab(cell), SIZE_CLASS);
    }

    int cellBytes(int cell) {
        return (char) layouts[slab(cell)];
    }

    long position(int cell) {
        return (layouts[slab(cell)] >>> POSITION_SHIFT) + (long) (cell & 63) * cellBytes(cell);
    }

    void setRange(int slab, int range) {
        set(slab, RANGE, range);
        moved(slab, space.ranges.offset(range));
    }

    /** Must be told whenever the slab's range slides. */
    void moved(int slab, long position) {
        layouts[slab] = position << POSITION_SHIFT | SizeClasses.cellBytes(get(slab, SIZE_CLASS));
    }

    void addHolds(int cell, int change) {
        fields[FIELDS * slab(cell) + HOLDS] += change;
    }

    boolean isHeld(int slab) {
        return get(slab, HOLDS) != 0;
    }

    /** Whether an eighth of the class's cells are free, and spread over more than one slab. */
    boolean isSparse(int sizeClass) {
        int first = firstPartial[sizeClass];
        return first != NONE && get(first, NEXT) != NONE && freeCells[sizeClass] >= totalCells[sizeClass] / 8;
    }

    /** Another slab of a sparse class that has room and at least as many cells in use, or {@link #NONE}. */
    int fullerSlab(int cell) {
        int slab = slab(cell);
        int first = firstPartial[sizeClass(cell)];
        int other = first == slab ? get(first, NEXT) : first;
        return freeBits[slab] != 0 && usedCells(other) >= usedCells(slab) ? other : NONE;
    }

    boolean hasFreeCell(int slab) {
        return freeBits[slab] != 0;
    }

    int range(int slab) {
        return get(slab, RANGE);
    }

    int usedCells(int slab) {
        return get(slab, CELLS) - Long.bitCount(freeBits[slab]);
    }

    // For snapshots

    int firstPartial(int sizeClass) {
        return firstPartial[sizeClass];
    }

    int nextPartial(int slab) {
        return get(slab, NEXT);
    }

    int rangeFrees(int sizeClass) {
        return rangeFrees[sizeClass];
    }

    void setRangeFrees(int sizeClass, int frees) {
        rangeFrees[sizeClass] = frees;
    }

    void clear() {
        Arrays.fill(firstPartial, NONE);
        Arrays.fill(totalCells, 0);
        Arrays.fill(freeCells, 0);
        Arrays.fill(rangeFrees, 0);
        rows = 1;
        firstSpare = NONE;
    }

    void copy(TableCopy copy) {
        copy.table(firstPartial, SizeClasses.COUNT);
        copy.table(totalCells, SizeClasses.COUNT);
        copy.table(freeCells, SizeClasses.COUNT);
        copy.table(rangeFrees, SizeClasses.COUNT);
        rows = copy.number(rows);
        firstSpare = copy.number(firstSpare);
        freeBits = copy.table(freeBits, rows);
        fields = copy.table(fields, FIELDS * rows);
        layouts = copy.table(layouts, rows);
    }

    /** Adds an empty slab that is in no list yet. */
    int adopt(int range, int sizeClass, int cells) {
        invariant(makeRoom(), "there are too many slabs", rows);
        int slab = rows;
        fill(slab, range, sizeClass, cells);
        set(slab, NEXT, UNLISTED);
        return slab;
    }

    int adoptCell(int slab, long position) {
        int first = cell(slab, 0);
        int index = (int) (position - position(first)) / cellBytes(first);
        invariant(
                position(first + (index & 63)) == position && (freeBits[slab] & 1L << index) != 0,
                "a block is in no free cell",
                position);
        freeBits[slab] ^= 1L << index;
        freeCells[get(slab, SIZE_CLASS)]--;
        return first + index;
    }

    /** Puts a slab at the back of its list. The slabs of one class come together, and {@code last} came before. */
    void adoptPartial(int last, int slab) {
        invariant(get(slab, NEXT) == UNLISTED, "a slab is listed twice", slab);
        int sizeClass = get(slab, SIZE_CLASS);
        if (firstPartial[sizeClass] == NONE) {
            firstPartial[sizeClass] = slab;
        } else {
            invariant(get(last, SIZE_CLASS) == sizeClass, "the slabs are out of order", slab);
            set(last, NEXT, slab);
            set(slab, PREVIOUS, last);
        }
        set(slab, NEXT, NONE);
    }

    // Inspection

    public long freeBytes() {
        long bytes = 0;
        for (int sizeClass = 0; sizeClass < SizeClasses.COUNT; sizeClass++) {
            bytes += (long) freeCells[sizeClass] * SizeClasses.cellBytes(sizeClass);
        }
        return bytes;
    }

    void list(List<Extent> extents) {
        for (int slab = 1; slab < rows; slab++) {
            int range = get(slab, RANGE);
            if (range != Tlsf.NONE) {
                extents.add(Extents.at(Extent.Kind.SLAB, space.ranges.offset(range), space.ranges.bytes(range), 0));
            }
        }
    }

    long bookkeepingBytes() {
        return 2 * Sizes.ofArray(freeBits.length, Long.BYTES)
                + Sizes.ofArray(fields.length, Integer.BYTES)
                + 4 * Sizes.ofArray(SizeClasses.COUNT, Integer.BYTES);
    }

    /** One more than the highest slab number. */
    int rows() {
        return rows;
    }

    /** Checks the slabs against a bitmap, by slab, of the cells that blocks use, and returns how many there are. */
    int verify(long[] usedBits) {
        int[] total = new int[SizeClasses.COUNT];
        int[] free = new int[SizeClasses.COUNT];
        int slabs = 0;
        int partial = 0;
        for (int slab = 1; slab < rows; slab++) {
            int range = get(slab, RANGE);
            if (range == Tlsf.NONE) {
                invariant(usedBits[slab] == 0, "a block is in a slab that was freed", slab);
                continue;
            }
            int sizeClass = get(slab, SIZE_CLASS);
            int cells = get(slab, CELLS);
            invariant(
                    space.ranges.isUsed(range)
                            && space.ranges.user(range) == asUser(slab)
                            && space.ranges.offset(range) == position(cell(slab, 0))
                            && space.ranges.bytes(range) == (long) cells * SizeClasses.cellBytes(sizeClass),
                    "a slab and its range differ",
                    slab);
            invariant(usedBits[slab] != 0, "an empty slab was kept", slab);
            invariant((usedBits[slab] ^ freeBits[slab]) == -1L >>> -cells, "a slab's bitmap is wrong", slab);
            total[sizeClass] += cells;
            free[sizeClass] += Long.bitCount(freeBits[slab]);
            partial += freeBits[slab] != 0 ? 1 : 0;
            slabs++;
        }
        invariant(Arrays.equals(total, totalCells) && Arrays.equals(free, freeCells), "cell counts are wrong", slabs);
        for (int sizeClass = 0; sizeClass < SizeClasses.COUNT; sizeClass++) {
            partial -= verifyList(sizeClass);
        }
        invariant(partial == 0, "slabs with room are missing from their lists", partial);
        return slabs;
    }

    private int verifyList(int sizeClass) {
        int length = 0;
        int previous = NONE;
        for (int slab = firstPartial[sizeClass]; slab != NONE; slab = get(slab, NEXT)) {
            invariant(
                    (previous == NONE || get(slab, PREVIOUS) == previous)
                            && get(slab, SIZE_CLASS) == sizeClass
                            && freeBits[slab] != 0,
                    "a slab is in the wrong list",
                    slab);
            previous = slab;
            length++;
        }
        return length;
    }
}
