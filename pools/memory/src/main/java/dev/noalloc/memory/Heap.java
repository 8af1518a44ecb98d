package dev.noalloc.memory;

import dev.noalloc.memory.internal.AccessGuard;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Checks;
import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.Inspection;
import dev.noalloc.memory.internal.block.LastBlock;
import dev.noalloc.memory.internal.block.Regions;
import dev.noalloc.memory.internal.block.TagTotals;
import dev.noalloc.memory.internal.state.HeapCodec;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Blocks of native memory behind {@code long} handles. Values are little-endian and may lie at any offset.
 *
 * <p>Unless it says otherwise, a call takes O(1) beyond the bytes that it touches, and no Java heap once the heap's
 * tables have grown. A refused call changes nothing, and throws:
 *
 * <ul>
 *   <li>{@link StaleHandleException} for a block that was freed, rewound or has expired;
 *   <li>{@link IllegalArgumentException} for handle 0, another heap's handle, raw access to a collection, a negative
 *       size or a bad alignment;
 *   <li>{@link IndexOutOfBoundsException} for bytes outside the block or the array;
 *   <li>{@link WrongThreadException} on any thread but the manager's, unless the heap is shared;
 *   <li>{@link IllegalStateException} if a pin or a job holds what it would move or free, or the manager is closed.
 * </ul>
 */
public abstract sealed class Heap permits GeneralHeap, StackHeap, FrameHeap {
    /** The largest alignment that a block can ask for: 64 KiB. */
    public static final long MAX_ALIGNMENT = Limits.MAX_ALIGNMENT;

    /** The largest size of a heap, and so of a block: 1 TiB. */
    public static final long MAX_BYTES = Limits.MAX_HEAP_BYTES;

    static final boolean READ = false;
    static final boolean WRITE = true;

    private static final AtomicLong SERIALS = new AtomicLong();

    final AccessGuard owner;

    /** The order in which heaps are locked. Within a manager it is that of declaration, which closing also uses. */
    private final long serial = SERIALS.incrementAndGet();

    private final Allocator anyKind;
    private final Regions regions;
    private final LastBlock lastBlock;
    private final HeapCounters counters;

    /** Kept so that asking for a tag's totals again allocates nothing. */
    private final Map<TagTotals, TagStats> tagStats = new HashMap<>();

    Heap(Allocator allocator) {
        anyKind = allocator;
        owner = allocator.owner;
        regions = allocator.regions;
        lastBlock = allocator.lastBlock;
        counters = new HeapCounters(allocator);
    }

    /** Tests instead of a virtual call, so that the compiler knows each branch's exact type. */
    final Allocator allocator() {
        if (this instanceof GeneralHeap general) {
            return general.allocator;
        }
        return this instanceof FrameHeap frame ? frame.allocator : ((StackHeap) this).allocator;
    }

    /** What saves and loads this heap, or null if snapshots never cover it. */
    abstract @Nullable HeapCodec newCodec();

    /** The name that it was declared with. Never throws. */
    public final String name() {
        return allocator().name;
    }

    // Blocks

    /**
     * A zeroed block, which may be empty, at a multiple of {@code alignment}: a power of two up to
     * {@link #MAX_ALIGNMENT}.
     *
     * @throws HeapExhaustedException if there is no room
     */
    public final long allocate(long bytes, long alignment) {
        long block = allocateQuickly(bytes, alignment, true);
        return block != 0 ? block : allocateSlowly(bytes, alignment, true);
    }

    /** As {@link #allocate(long, long)}, for a block that carries a tag. */
    public final long allocate(long bytes, long alignment, Tag tag) {
        synchronized (allocator()) {
            checked(WRITE).context.tags.check(tag);
            return allocator().allocateTagged(bytes, alignment, tag);
        }
    }

    /** As {@link #allocate(long, long)}, but the block holds whatever was there: write it before you read it. */
    public final long allocateUninitialized(long bytes, long alignment) {
        long block = allocateQuickly(bytes, alignment, false);
        return block != 0 ? block : allocateSlowly(bytes, alignment, false);
    }

    /**
     * As {@link #allocate(long, long)}, but gives 0 where that throws {@link HeapExhaustedException}: if the heap has no
     * room, or the system refuses it a region. Only the latter takes Java heap.
     */
    public final long tryAllocate(long bytes, long alignment) {
        synchronized (allocator()) {
            try {
                return checked(WRITE).tryAllocate(bytes, alignment, true);
            } catch (HeapExhaustedException refusedBySystem) {
                return 0;
            }
        }
    }

    private long allocateQuickly(long bytes, long alignment, boolean zeroed) {
        if (!owner.isCurrent()) {
            return 0;
        }
        Checks.request(bytes, alignment, MAX_ALIGNMENT);
        return allocator().allocateQuickly(bytes, alignment, zeroed);
    }

    private long allocateSlowly(long bytes, long alignment, boolean zeroed) {
        if (owner.isCurrent()) {
            return anyKind.allocateAnywhere(bytes, alignment, zeroed);
        }
        synchronized (allocator()) {
            return checked(WRITE).allocate(bytes, alignment, zeroed);
        }
    }

    /**
     * Changes a block's size, in place where it can. The block keeps its handle, contents, alignment, tag and expiry;
     * added bytes are zero.
     *
     * @throws HeapExhaustedException if there is no room to grow; shrinking needs none
     */
    public final void reallocate(long block, long bytes) {
        synchronized (allocator()) {
            checked(WRITE).reallocate(allocator().slotOfBlock(block), bytes);
        }
    }

    /** Ends a block or a collection. */
    public final void free(long handle) {
        if (!owner.isCurrent() || !allocator().freeQuickly(handle)) {
            freeSlowly(handle);
        }
    }

    private void freeSlowly(long handle) {
        if (owner.isCurrent()) {
            anyKind.free(handle);
            return;
        }
        synchronized (allocator()) {
            checked(WRITE).free(handle);
        }
    }

    /** Whether this is the handle of a live block or collection of this heap; false, not an error, for any other. */
    public final boolean isLive(long handle) {
        synchronized (allocator()) {
            return checked(READ).isLive(handle);
        }
    }

    /** The bytes that were asked for a block, or that a collection occupies. */
    public final long sizeOf(long handle) {
        synchronized (allocator()) {
            return checked(READ).requestedSize(allocator().slotOf(handle));
        }
    }

    /** Where a block or collection is now. Unless it is pinned, compaction or growth may move it. */
    public final long addressOf(long handle) {
        synchronized (allocator()) {
            return checked(READ).address(allocator().slotOf(handle));
        }
    }

    /**
     * Sizes the tables for that many live blocks, of which {@code collections} are collections, so that reaching those
     * numbers takes no Java heap. If the heap is to have tags or pins, use one first. Allocates.
     */
    public final void reserve(int blocks, int collections) {
        Checks.notNegative(blocks, "blocks");
        Checks.notNegative(collections, "collections");
        synchronized (allocator()) {
            checked(WRITE).reserve(Math.max(blocks, collections), collections);
        }
    }

    // Pins

    /**
     * Keeps a block alive and in place until {@link #unpin}, and returns it for I/O or a native call. Pins nest.
     *
     * <p>The segment is not checked: it goes on working after the unpin, when its memory may be another
     * block's. Allocates the segment; {@link #pinAddress} does not.
     */
    public final MemorySegment pin(long block) {
        synchronized (allocator()) {
            return checked(WRITE).pin(allocator().slotOfBlock(block));
        }
    }

    /** As {@link #pin}, but returns only the block's address. */
    public final long pinAddress(long block) {
        synchronized (allocator()) {
            int slot = checked(WRITE).slotOfBlock(block);
            allocator().hold(slot, true);
            return allocator().address(slot);
        }
    }

    /** Undoes one pin, or throws {@link IllegalStateException} if there is none. */
    public final void unpin(long block) {
        synchronized (allocator()) {
            owner.checkThread();
            allocator().unpin(allocator().slotOfBlock(block));
        }
    }

    // Tags

    /** Tags a block or collection, in place of any earlier tag. Its first tag sets its birth frame. */
    public final void setTag(long handle, Tag tag) {
        synchronized (allocator()) {
            checked(WRITE).context.tags.check(tag);
            allocator().setTag(allocator().slotOf(handle), tag);
        }
    }

    /** The tag of a block or collection, or null. */
    public final @Nullable Tag tagOf(long handle) {
        synchronized (allocator()) {
            return checked(READ).tags.tag(allocator().slotOf(handle));
        }
    }

    /**
     * The {@linkplain MemoryManager#frame frame} in which a block or collection was first tagged, or -1. In a heap
     * outside snapshots a restore keeps the block's age, and so shifts this with the frame, though not below 0.
     */
    public final long birthFrameOf(long handle) {
        synchronized (allocator()) {
            return checked(READ).tags.birthFrame(allocator().slotOf(handle));
        }
    }

    /** The running totals of a tag in this heap: the same object every time. */
    public final TagStats tagStats(Tag tag) {
        synchronized (allocator()) {
            checked(READ).context.tags.check(tag);
            return statsOf(allocator().tags.totalsFor(tag));
        }
    }

    /** The totals of each tag that this heap has seen, in the order of {@link MemoryManager#tags}. Allocates. */
    public final List<TagStats> tagStats() {
        synchronized (allocator()) {
            owner.checkThread();
            return allocator().tags.allTotals().stream().map(this::statsOf).toList();
        }
    }

    private TagStats statsOf(TagTotals totals) {
        return tagStats.computeIfAbsent(totals, TagStats::new);
    }

    // Values

    /** The {@code byte} at a byte offset. */
    public final byte getByte(long block, long offset) {
        if (!reaches(block, offset, Byte.BYTES)) {
            return (byte) getSlowly(block, offset, Byte.BYTES);
        }
        byte value = lastBlock.getByte(offset);
        keepAlive();
        return value;
    }

    /** Stores a {@code byte} at a byte offset. */
    public final void putByte(long block, long offset, byte value) {
        if (!reaches(block, offset, Byte.BYTES)) {
            putSlowly(block, offset, Byte.BYTES, value);
            return;
        }
        lastBlock.putByte(offset, value);
        keepAlive();
    }

    /** The {@code short} at a byte offset. */
    public final short getShort(long block, long offset) {
        if (!reaches(block, offset, Short.BYTES)) {
            return (short) getSlowly(block, offset, Short.BYTES);
        }
        short value = lastBlock.getShort(offset);
        keepAlive();
        return value;
    }

    /** Stores a {@code short} at a byte offset. */
    public final void putShort(long block, long offset, short value) {
        if (!reaches(block, offset, Short.BYTES)) {
            putSlowly(block, offset, Short.BYTES, value);
            return;
        }
        lastBlock.putShort(offset, value);
        keepAlive();
    }

    /** The {@code char} at a byte offset. */
    public final char getChar(long block, long offset) {
        return (char) getShort(block, offset);
    }

    /** Stores a {@code char} at a byte offset. */
    public final void putChar(long block, long offset, char value) {
        putShort(block, offset, (short) value);
    }

    /** The {@code int} at a byte offset. */
    public final int getInt(long block, long offset) {
        if (!reaches(block, offset, Integer.BYTES)) {
            return (int) getSlowly(block, offset, Integer.BYTES);
        }
        int value = lastBlock.getInt(offset);
        keepAlive();
        return value;
    }

    /** Stores an {@code int} at a byte offset. */
    public final void putInt(long block, long offset, int value) {
        if (!reaches(block, offset, Integer.BYTES)) {
            putSlowly(block, offset, Integer.BYTES, value);
            return;
        }
        lastBlock.putInt(offset, value);
        keepAlive();
    }

    /** The {@code long} at a byte offset. */
    public final long getLong(long block, long offset) {
        if (!reaches(block, offset, Long.BYTES)) {
            return getSlowly(block, offset, Long.BYTES);
        }
        long value = lastBlock.getLong(offset);
        keepAlive();
        return value;
    }

    /** Stores a {@code long} at a byte offset. */
    public final void putLong(long block, long offset, long value) {
        if (!reaches(block, offset, Long.BYTES)) {
            putSlowly(block, offset, Long.BYTES, value);
            return;
        }
        lastBlock.putLong(offset, value);
        keepAlive();
    }

    /** The {@code float} at a byte offset. */
    public final float getFloat(long block, long offset) {
        return Float.intBitsToFloat(getInt(block, offset));
    }

    /** Stores a {@code float} at a byte offset. */
    public final void putFloat(long block, long offset, float value) {
        putInt(block, offset, Float.floatToRawIntBits(value));
    }

    /** The {@code double} at a byte offset. */
    public final double getDouble(long block, long offset) {
        return Double.longBitsToDouble(getLong(block, offset));
    }

    /** Stores a {@code double} at a byte offset. */
    public final void putDouble(long block, long offset, double value) {
        putLong(block, offset, Double.doubleToRawLongBits(value));
    }

    /** Whether the byte at an offset is other than 0. */
    public final boolean getBoolean(long block, long offset) {
        return getByte(block, offset) != 0;
    }

    /** Stores one byte, 1 or 0. */
    public final void putBoolean(long block, long offset, boolean value) {
        putByte(block, offset, (byte) (value ? 1 : 0));
    }

    /** The short path: whether those bytes may be used through {@link #lastBlock}. */
    private boolean reaches(long block, long offset, int bytes) {
        return owner.isCurrent() && (lastBlock.is(block) || anyKind.remember(block)) && lastBlock.covers(offset, bytes);
    }

    /** The check and the access share one lock, so that another thread cannot free a shared block between them. */
    private long getSlowly(long block, long offset, int bytes) {
        synchronized (allocator()) {
            long at = checked(READ).locate(block, offset, bytes, READ);
            return Bytes.getBits(regions.segment(at), Regions.offset(at), bytes);
        }
    }

    private void putSlowly(long block, long offset, int bytes, long bits) {
        synchronized (allocator()) {
            long at = checked(WRITE).locate(block, offset, bytes, WRITE);
            Bytes.putBits(regions.segment(at), Regions.offset(at), bytes, bits);
        }
    }

    // Ranges. On a shared heap each method calls itself once more, with the lock.

    /** Sets {@code bytes} bytes from an offset to one value. */
    public final void fill(long block, long offset, long bytes, byte value) {
        if (needsLock()) {
            synchronized (allocator()) {
                fill(block, offset, bytes, value);
            }
            return;
        }
        long at = locateRange(block, offset, bytes, WRITE);
        Bytes.fill(regions.segment(at), Regions.offset(at), bytes, value);
        keepAlive();
    }

    /** Copies to a block of this heap or another. The two ranges may overlap. */
    public final void copyTo(long block, long offset, Heap target, long targetBlock, long targetOffset, long bytes) {
        if (needsLock() || target.needsLock()) {
            // The older heap first, so that two opposite copies cannot deadlock.
            Heap first = needsLock() && (!target.needsLock() || serial < target.serial) ? this : target;
            synchronized (first.allocator()) {
                copyTo(block, offset, target, targetBlock, targetOffset, bytes);
            }
            return;
        }
        long from = locateRange(block, offset, bytes, READ);
        long to = target.locateRange(targetBlock, targetOffset, bytes, WRITE);
        MemorySegment.copy(
                regions.segment(from), Regions.offset(from), target.regions.segment(to), Regions.offset(to), bytes);
        keepAlive();
        target.keepAlive();
    }

    /** Copies part of a segment into the block. */
    public final void copyFrom(long block, long offset, MemorySegment source, long sourceOffset, long bytes) {
        if (needsLock()) {
            synchronized (allocator()) {
                copyFrom(block, offset, source, sourceOffset, bytes);
            }
            return;
        }
        long at = locateRange(block, offset, bytes, WRITE);
        MemorySegment.copy(source, sourceOffset, regions.segment(at), Regions.offset(at), bytes);
        keepAlive();
    }

    /** Copies part of the block into a segment. */
    public final void copyTo(long block, long offset, MemorySegment target, long targetOffset, long bytes) {
        if (needsLock()) {
            synchronized (allocator()) {
                copyTo(block, offset, target, targetOffset, bytes);
            }
            return;
        }
        long at = locateRange(block, offset, bytes, READ);
        MemorySegment.copy(regions.segment(at), Regions.offset(at), target, targetOffset, bytes);
        keepAlive();
    }

    /** Copies bytes from the buffer's position, which advances, into the block. */
    public final void copyFrom(long block, long offset, ByteBuffer source, int bytes) {
        if (needsLock()) {
            synchronized (allocator()) {
                copyFrom(block, offset, source, bytes);
            }
            return;
        }
        long at = locateRange(block, offset, bytes, WRITE);
        Objects.checkFromIndexSize(source.position(), bytes, source.limit());
        regions.at(at).copyFrom(Regions.offset(at), source, bytes);
        keepAlive();
    }

    /** Copies bytes from the block to the buffer's position, which advances. */
    public final void copyTo(long block, long offset, ByteBuffer target, int bytes) {
        if (needsLock()) {
            synchronized (allocator()) {
                copyTo(block, offset, target, bytes);
            }
            return;
        }
        long at = locateRange(block, offset, bytes, READ);
        Objects.checkFromIndexSize(target.position(), bytes, target.limit());
        if (target.isReadOnly()) {
            throw new ReadOnlyBufferException();
        }
        regions.at(at).copyTo(Regions.offset(at), target, bytes);
        keepAlive();
    }

    /** Copies {@code count} elements of an array into the block at a byte offset. */
    public final void copyFrom(long block, long offset, byte[] source, int sourceIndex, int count) {
        copyIn(block, offset, source, source.length, sourceIndex, count, Bytes.BYTE);
    }

    /** Copies {@code count} elements from a byte offset in the block into an array. */
    public final void copyTo(long block, long offset, byte[] target, int targetIndex, int count) {
        copyOut(block, offset, target, target.length, targetIndex, count, Bytes.BYTE);
    }

    /** Copies {@code count} elements of an array into the block at a byte offset. */
    public final void copyFrom(long block, long offset, short[] source, int sourceIndex, int count) {
        copyIn(block, offset, source, source.length, sourceIndex, count, Bytes.SHORT);
    }

    /** Copies {@code count} elements from a byte offset in the block into an array. */
    public final void copyTo(long block, long offset, short[] target, int targetIndex, int count) {
        copyOut(block, offset, target, target.length, targetIndex, count, Bytes.SHORT);
    }

    /** Copies {@code count} elements of an array into the block at a byte offset. */
    public final void copyFrom(long block, long offset, char[] source, int sourceIndex, int count) {
        copyIn(block, offset, source, source.length, sourceIndex, count, Bytes.CHAR);
    }

    /** Copies {@code count} elements from a byte offset in the block into an array. */
    public final void copyTo(long block, long offset, char[] target, int targetIndex, int count) {
        copyOut(block, offset, target, target.length, targetIndex, count, Bytes.CHAR);
    }

    /** Copies {@code count} elements of an array into the block at a byte offset. */
    public final void copyFrom(long block, long offset, int[] source, int sourceIndex, int count) {
        copyIn(block, offset, source, source.length, sourceIndex, count, Bytes.INT);
    }

    /** Copies {@code count} elements from a byte offset in the block into an array. */
    public final void copyTo(long block, long offset, int[] target, int targetIndex, int count) {
        copyOut(block, offset, target, target.length, targetIndex, count, Bytes.INT);
    }

    /** Copies {@code count} elements of an array into the block at a byte offset. */
    public final void copyFrom(long block, long offset, long[] source, int sourceIndex, int count) {
        copyIn(block, offset, source, source.length, sourceIndex, count, Bytes.LONG);
    }

    /** Copies {@code count} elements from a byte offset in the block into an array. */
    public final void copyTo(long block, long offset, long[] target, int targetIndex, int count) {
        copyOut(block, offset, target, target.length, targetIndex, count, Bytes.LONG);
    }

    /** Copies {@code count} elements of an array into the block at a byte offset. */
    public final void copyFrom(long block, long offset, float[] source, int sourceIndex, int count) {
        copyIn(block, offset, source, source.length, sourceIndex, count, Bytes.FLOAT);
    }

    /** Copies {@code count} elements from a byte offset in the block into an array. */
    public final void copyTo(long block, long offset, float[] target, int targetIndex, int count) {
        copyOut(block, offset, target, target.length, targetIndex, count, Bytes.FLOAT);
    }

    /** Copies {@code count} elements of an array into the block at a byte offset. */
    public final void copyFrom(long block, long offset, double[] source, int sourceIndex, int count) {
        copyIn(block, offset, source, source.length, sourceIndex, count, Bytes.DOUBLE);
    }

    /** Copies {@code count} elements from a byte offset in the block into an array. */
    public final void copyTo(long block, long offset, double[] target, int targetIndex, int count) {
        copyOut(block, offset, target, target.length, targetIndex, count, Bytes.DOUBLE);
    }

    private void copyIn(long block, long offset, Object array, int length, int index, int count, ValueLayout type) {
        if (needsLock()) {
            synchronized (allocator()) {
                copyIn(block, offset, array, length, index, count, type);
            }
            return;
        }
        Objects.checkFromIndexSize(index, count, length);
        long at = locateRange(block, offset, count * type.byteSize(), WRITE);
        MemorySegment.copy(array, index, regions.segment(at), type, Regions.offset(at), count);
        keepAlive();
    }

    private void copyOut(long block, long offset, Object array, int length, int index, int count, ValueLayout type) {
        if (needsLock()) {
            synchronized (allocator()) {
                copyOut(block, offset, array, length, index, count, type);
            }
            return;
        }
        Objects.checkFromIndexSize(index, count, length);
        long at = locateRange(block, offset, count * type.byteSize(), READ);
        MemorySegment.copy(regions.segment(at), type, Regions.offset(at), array, index, count);
        keepAlive();
    }

    private long locateRange(long block, long offset, long bytes, boolean write) {
        Checks.notNegative(bytes, "bytes");
        if (!owner.isCurrent()) {
            owner.check(write);
        }
        return allocator().locate(block, offset, bytes, write);
    }

    /** Follows an access to the heap's memory, which is freed once nothing can reach the manager. */
    @SuppressWarnings("ReachabilityFenceUsage") // an access that throws has touched no memory
    private void keepAlive() {
        Reference.reachabilityFence(this);
    }

    private boolean needsLock() {
        return owner.isShared() && !Thread.holdsLock(allocator());
    }

    // Inspection

    /** The heap's figures now. Allocates them; {@link #stats(HeapStats)} does not. */
    public final HeapStats stats() {
        return stats(new HeapStats());
    }

    /** Refills and returns {@code stats}. On a stack or frame heap this visits each block. */
    public final HeapStats stats(HeapStats stats) {
        synchronized (allocator()) {
            owner.checkThread();
            Inspection.stats(allocator(), stats.figures);
            return stats;
        }
    }

    /** The figures that any thread may read: the same object every time. Any thread may call it, and it never throws. */
    public final HeapCounters counters() {
        return counters;
    }

    /** Every block, slab and free range, in address order. Allocates the list, in O(n log n). */
    public final List<Extent> walk() {
        synchronized (allocator()) {
            owner.checkThread();
            return Inspection.walk(allocator());
        }
    }

    /** Walks every table, and throws {@link IllegalStateException} at the first fault. Allocates. */
    public final void verify() {
        synchronized (allocator()) {
            owner.checkThread();
            Inspection.verify(allocator());
        }
    }

    /** The caller has the lock. Only a shared heap needs it, but this is no hot path, so every heap takes it. */
    final Allocator checked(boolean write) {
        owner.check(write);
        return allocator();
    }

    @Override
    public final String toString() {
        return allocator().toString();
    }
}
