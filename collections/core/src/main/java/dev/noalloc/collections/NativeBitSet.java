package dev.noalloc.collections;

import static dev.noalloc.collections.internal.layout.BitLayout.firstBitAt;
import static dev.noalloc.collections.internal.layout.BitLayout.wordAt;

import dev.noalloc.collections.internal.Names;
import dev.noalloc.collections.internal.layout.BitLayout;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A fixed number of bits off the Java heap, clear at first. As in an array, {@link #size} and {@link #isEmpty} count the
 * bits, set or not. A call on one bit is O(1), and the others take a step for each 64 bits.
 *
 * <p>Batches of a parallel-for may write bits of the same word: a word that another batch could reach is changed
 * atomically, as is every word of a set in a shared heap that no job claims. That covers the calls on one bit and on a
 * range. {@link NativeCollection} lists the checks.
 */
public final class NativeBitSet extends NativeCollection {
    private static final BitLayout LAYOUT = new BitLayout();
    private static final VarHandle WORD =
            ValueLayout.JAVA_LONG.withOrder(ByteOrder.LITTLE_ENDIAN).varHandle().withInvokeExactBehavior();

    private static final long NO_BITS = 0;
    private static final long ALL_BITS = -1;

    private final ReadOnly readOnly = new ReadOnly(this);

    private NativeBitSet(ManagerAccess manager) {
        super(manager, LAYOUT);
    }

    /** A view of nothing yet, to {@link #create} or {@link #bind} again and again. Allocates the view. */
    public static NativeBitSet unbound(MemoryManager memory) {
        return new NativeBitSet(Bridge.manager(memory));
    }

    /** A new view, on which it has called {@link #bind}. Allocates the view. */
    public static NativeBitSet view(MemoryManager memory, long handle) {
        NativeBitSet view = unbound(memory);
        view.bind(handle);
        return view;
    }

    /** A new view, on which it has called {@link #create}. Allocates the view. */
    public static NativeBitSet allocate(Heap heap, int bits) {
        NativeBitSet view = new NativeBitSet(managerOf(heap));
        view.create(heap, bits);
        return view;
    }

    /** Finds the <a href="NativeCollection.html#roots">root</a> of that name, or makes it as {@code allocate} would. Allocates. */
    public static NativeBitSet root(Heap heap, String name, int bits) {
        return Root.open(new NativeBitSet(managerOf(heap)), heap, name, bits);
    }

    /**
     * Makes a set of that many clear bits and points this view at it. The one that it showed is not closed.
     *
     * @throws dev.noalloc.memory.HeapExhaustedException if the heap has no room
     */
    public void create(Heap heap, int bits) {
        open(heap, bits);
    }

    /** The number of bits, in O(1). It never changes, so no job's claim hides it. */
    @Override
    public int size() {
        return checkThread().length();
    }

    /** This view without its mutators. It is always the same object, and follows {@link #bind}. */
    public ReadOnly readOnly() {
        return readOnly;
    }

    /** Whether a bit is set. */
    public boolean get(int index) {
        return (checkReadAt(index).loadLong(wordAt(index)) & (1L << index)) != 0;
    }

    /** Sets a bit. */
    public void set(int index) {
        change(checkWriteAt(index), wordAt(index), 1L << index, 1L << index);
    }

    /** Sets or clears a bit. */
    public void set(int index, boolean value) {
        change(checkWriteAt(index), wordAt(index), 1L << index, (value ? 1L : 0L) << index);
    }

    /** Clears a bit. */
    public void clear(int index) {
        change(checkWriteAt(index), wordAt(index), 1L << index, NO_BITS);
    }

    /** Sets a bit that is clear, and clears one that is set. */
    public void flip(int index) {
        change(checkWriteAt(index), wordAt(index), NO_BITS, 1L << index);
    }

    /** Sets {@code count} bits from {@code index}. */
    public void setRange(int index, int count) {
        changeRange(index, count, ALL_BITS, ALL_BITS);
    }

    /** Clears {@code count} bits from {@code index}. */
    public void clearRange(int index, int count) {
        changeRange(index, count, ALL_BITS, NO_BITS);
    }

    /** Flips {@code count} bits from {@code index}. */
    public void flipRange(int index, int count) {
        changeRange(index, count, NO_BITS, ALL_BITS);
    }

    /** Clears every bit. */
    public void clear() {
        Header h = checkWriteAll();
        Bytes.zero(h.segment, h.offset, h.bytes);
    }

    /** How many bits are set. */
    public int cardinality() {
        Header h = checkReadAll();
        int set = 0;
        for (long at = 0; at < h.bytes; at += Long.BYTES) {
            set += Long.bitCount(h.getLong(at));
        }
        return set;
    }

    /** How many of the {@code count} bits from {@code index} are set. */
    public int countRange(int index, int count) {
        Header h = checkReadRange(index, count);
        int set = 0;
        for (long at = wordAt(index); count > 0 && at <= wordAt(index + count - 1); at += Long.BYTES) {
            set += Long.bitCount(h.getLong(at) & maskAt(at, index, count));
        }
        return set;
    }

    /** The first set bit at or after {@code from}, or -1. It is -1 from the size on, and a negative start is refused. */
    public int nextSetBit(int from) {
        return next(checkReadAll(), from, NO_BITS);
    }

    /** The first clear bit at or after {@code from}, or -1, as for {@link #nextSetBit}. */
    public int nextClearBit(int from) {
        return next(checkReadAll(), from, ALL_BITS);
    }

    /**
     * Keeps only the bits that are set in the other too.
     *
     * @throws IllegalArgumentException if the sizes differ, as for each method that takes another set
     */
    public void and(NativeBitSet other) {
        Header h = checkWriteAll();
        Header source = sameSize(h, other);
        for (long at = 0; at < h.bytes; at += Long.BYTES) {
            h.setLong(at, h.getLong(at) & source.getLong(at));
        }
    }

    /** Sets the bits that are set in the other. */
    public void or(NativeBitSet other) {
        Header h = checkWriteAll();
        Header source = sameSize(h, other);
        for (long at = 0; at < h.bytes; at += Long.BYTES) {
            h.setLong(at, h.getLong(at) | source.getLong(at));
        }
    }

    /** Flips the bits that are set in the other. */
    public void xor(NativeBitSet other) {
        Header h = checkWriteAll();
        Header source = sameSize(h, other);
        for (long at = 0; at < h.bytes; at += Long.BYTES) {
            h.setLong(at, h.getLong(at) ^ source.getLong(at));
        }
    }

    /** Clears the bits that are set in the other. */
    public void andNot(NativeBitSet other) {
        Header h = checkWriteAll();
        Header source = sameSize(h, other);
        for (long at = 0; at < h.bytes; at += Long.BYTES) {
            h.setLong(at, h.getLong(at) & ~source.getLong(at));
        }
    }

    /** Makes every bit the same as the other's. */
    public void setAll(NativeBitSet other) {
        Header h = checkWriteAll();
        Header source = sameSize(h, other);
        MemorySegment.copy(source.segment, source.offset, h.segment, h.offset, h.bytes);
    }

    /** Whether any bit is set in both. */
    public boolean intersects(NativeBitSet other) {
        Header h = checkReadAll();
        Header source = sameSize(h, other);
        for (long at = 0; at < h.bytes; at += Long.BYTES) {
            if ((h.getLong(at) & source.getLong(at)) != 0) {
                return true;
            }
        }
        return false;
    }

    /** Visits the index of each set bit, lowest first. The visitor may change bits, and the loop sees those ahead of it. */
    public <C extends @Nullable Object> void forEach(C context, IntVisitor<C> visitor) {
        Objects.requireNonNull(visitor, "visitor");
        Header h = enterLoop();
        long stamp = h.stamp;
        int length = h.length();
        try {
            for (int index = next(h, 0, NO_BITS); index >= 0; index = next(h, index + 1, NO_BITS)) {
                visitor.visit(context, index);
                checkLoop(h, stamp, length);
            }
        } finally {
            exitLoop(h);
        }
    }

    /** Clears some bits of a word, and then flips some. */
    private void change(Header h, long at, long cleared, long flipped) {
        if (isSoleWriter(h, firstBitAt(at), Long.SIZE)) {
            h.storeLong(at, (h.loadLong(at) & ~cleared) ^ flipped);
        } else {
            changeAtomically(h, at, cleared, flipped);
        }
    }

    private static void changeAtomically(Header h, long at, long cleared, long flipped) {
        long word;
        long changed;
        do {
            word = (long) WORD.getVolatile(h.segment, h.offset + at);
            changed = (word & ~cleared) ^ flipped;
        } while (changed != word && !(boolean) WORD.compareAndSet(h.segment, h.offset + at, word, changed));
    }

    private void changeRange(int index, int count, long cleared, long flipped) {
        Header h = checkWriteRange(index, count);
        for (long at = wordAt(index); count > 0 && at <= wordAt(index + count - 1); at += Long.BYTES) {
            long mask = maskAt(at, index, count);
            change(h, at, cleared & mask, flipped & mask);
        }
    }

    /** The bits of a word that lie in a range which is not empty. */
    private static long maskAt(long at, int index, int count) {
        long fromStart = at == wordAt(index) ? ALL_BITS << index : ALL_BITS;
        return at == wordAt(index + count - 1) ? fromStart & (ALL_BITS >>> -(index + count)) : fromStart;
    }

    /** The first bit from {@code from} on that differs from those of {@code skipped}. */
    private static int next(Header h, int from, long skipped) {
        if (from < 0) {
            throw CollectionErrors.outside(h, "index " + from);
        }
        long wanted = ALL_BITS << from;
        for (long at = wordAt(from); at < h.bytes; at += Long.BYTES) {
            long found = (h.getLong(at) ^ skipped) & wanted;
            if (found != 0) {
                int index = firstBitAt(at) + Long.numberOfTrailingZeros(found);
                return index < h.length() ? index : -1;
            }
            wanted = ALL_BITS;
        }
        return -1;
    }

    private static Header sameSize(Header h, NativeBitSet other) {
        Header source = Objects.requireNonNull(other, "other").checkReadAll();
        if (source.length() != h.length()) {
            throw new IllegalArgumentException(Names.of(h) + " has " + h.length() + " bits, but " + Names.of(source)
                    + " has " + source.length() + "; allocate both with the same size");
        }
        return source;
    }

    @Override
    NativeBitSet twin() {
        return new NativeBitSet(manager);
    }

    @Override
    void appendElement(StringBuilder text, int index) {
        text.append(get(index) ? 1 : 0);
    }

    /** The reading methods of a {@link NativeBitSet}, with the same costs and checks. */
    public static final class ReadOnly {
        private final NativeBitSet view;

        private ReadOnly(NativeBitSet view) {
            this.view = view;
        }

        /** Whether a bit is set. */
        public boolean get(int index) {
            return view.get(index);
        }

        /** How many bits are set. */
        public int cardinality() {
            return view.cardinality();
        }

        /** How many of the {@code count} bits from {@code index} are set. */
        public int countRange(int index, int count) {
            return view.countRange(index, count);
        }

        /** The first set bit at or after {@code from}, or -1. */
        public int nextSetBit(int from) {
            return view.nextSetBit(from);
        }

        /** The first clear bit at or after {@code from}, or -1. */
        public int nextClearBit(int from) {
            return view.nextClearBit(from);
        }

        /** Whether any bit is set in both. */
        public boolean intersects(NativeBitSet other) {
            return view.intersects(other);
        }

        /** Visits the index of each set bit, lowest first. */
        public <C extends @Nullable Object> void forEach(C context, IntVisitor<C> visitor) {
            view.forEach(context, visitor);
        }

        /** The number of bits, set or not. */
        public int size() {
            return view.size();
        }

        /** Whether the size is 0. */
        public boolean isEmpty() {
            return view.isEmpty();
        }

        @Override
        public String toString() {
            return view.toString();
        }
    }
}
