package dev.noalloc.memory.internal.block;

import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.Region;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.jfr.Jfr;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The native memory of one heap. {@code position = [region:7][offset:41]} names a byte of it. */
public final class Regions {
    static final int MAX_REGIONS = 128;

    /** One bit more than the largest region needs, so that a region's end is still a position in it. */
    private static final int OFFSET_BITS = 41;

    /** A region's arena, segments and buffers, with compressed references. */
    private static final int OBJECT_BYTES = 512;

    public final Arenas arenas = new Arenas();
    final LastBlock lastBlock = new LastBlock(this);

    /** For the far end of a stack. If the ends shared one, each would accept the other's handle. */
    final LastBlock oppositeLastBlock = new LastBlock(this);

    private final String heap;

    private final MemorySegment[] segments = new MemorySegment[MAX_REGIONS];
    private final Region[] regions = new Region[MAX_REGIONS];
    private final long[] sizes = new long[MAX_REGIONS];

    /** Two words a region: what turns a position into an address, and the position at which its memory ends. */
    private final long[] extents = new long[2 * MAX_REGIONS];

    /** Taken for a restore that has not begun. */
    private final List<Staged> staged = new ArrayList<>();

    private long reservedBytes;

    /** Set for a shared heap on the direct back end. */
    private @Nullable Mappings mappings;

    /** Set in diagnostic mode. */
    @Nullable
    public OverwriteListener overwriteListener;

    /** Hears of memory that is about to be written by a move, or given back. */
    public interface OverwriteListener {
        void beforeOverwrite(long position, long bytes);
    }

    private record Staged(int region, Arena arena, Region memory) {}

    Regions(String heap) {
        this.heap = heap;
        Arrays.fill(segments, MemorySegment.NULL);
        Arrays.fill(regions, Region.NONE);
    }

    /** Called for a shared heap, before it has a region. */
    public void tolerateRaces(long budgetBytes) {
        mappings = Header.DIRECT ? new Mappings(budgetBytes) : null;
    }

    /** Tells a header where its block is. */
    void point(Header header, long position) {
        if (mappings != null) {
            mappings.addressesKnown = true;
        }
        header.moveTo(at(position), offset(position));
    }

    public static long position(int region, long offset) {
        return (long) region << OFFSET_BITS | offset;
    }

    public static int region(long position) {
        return (int) (position >>> OFFSET_BITS);
    }

    public static long offset(long position) {
        return position & ((1L << OFFSET_BITS) - 1);
    }

    public MemorySegment segment(long position) {
        return segments[region(position)];
    }

    public Region at(long position) {
        return regions[region(position)];
    }

    long address(long position) {
        return position + extents[2 * region(position)];
    }

    boolean hasMemory(long position, long bytes) {
        return bytes <= extents[2 * region(position) + 1] - position;
    }

    public boolean isOpen(int region) {
        return sizes[region] != 0;
    }

    public long bytes(int region) {
        return sizes[region];
    }

    long reservedBytes() {
        return reservedBytes;
    }

    /** Uses the memory that is staged for the region, if any. */
    public void open(int region, long bytes) {
        if (staged.isEmpty()) {
            stage(region, bytes);
        }
        adopt(region, bytes);
        Jfr.regionTaken(heap, bytes, reservedBytes);
    }

    /** Takes the memory that {@link #adopt} will need, if the region has another size now. */
    public void stage(int region, long bytes) {
        if (bytes != 0 && bytes != sizes[region]) {
            take(region, bytes);
        }
    }

    @SuppressWarnings("MustBeClosedChecker") // by close(region) or dropStaged()
    private void take(int region, long bytes) {
        Arena arena = Arena.ofShared();
        try {
            // Every region starts at the largest alignment, which makes offsets the same on any machine.
            MemorySegment memory =
                    mappings == null ? arena.allocate(bytes, Limits.MAX_ALIGNMENT) : mappings.allocate(arena, bytes);
            staged.add(new Staged(region, arena, new Region(memory)));
        } catch (OutOfMemoryError e) {
            arena.close();
            throw new HeapExhaustedException(
                    Allocator.subject(heap) + " is within its budget, but the system refused it " + Sizes.format(bytes)
                            + " more",
                    e);
        }
    }

    /** Gives a region that size, with the memory that was staged for it. In a dry run none was, and it gets none. */
    public void adopt(int region, long bytes) {
        if (bytes == sizes[region]) {
            return;
        }
        close(region);
        if (!staged.isEmpty() && staged.getFirst().region() == region) {
            install(staged.removeFirst());
        }
        sizes[region] = bytes;
        reservedBytes += bytes;
    }

    private void install(Staged taken) {
        int region = taken.region();
        arenas.put(region, taken.arena(), taken.memory().segment.byteSize());
        setMemory(region, taken.memory());
    }

    private void setMemory(int region, Region memory) {
        regions[region] = memory;
        segments[region] = memory.segment;
        extents[2 * region] = memory.segment.address() - position(region, 0);
        extents[2 * region + 1] = position(region, memory.segment.byteSize());
    }

    /** Lets a heap that has no memory read someone else's as its region 0. */
    public void borrow(Region memory) {
        setMemory(0, memory);
    }

    public void dropStaged() {
        while (!staged.isEmpty()) {
            staged.removeLast().arena().close();
        }
    }

    /** Gives a region's memory back to the system, but keeps its size. */
    void releaseMemory(int region) {
        if (arenas.has(region)) {
            overwrite(position(region, 0), sizes[region]);
            arenas.close(region);
            if (mappings != null) {
                mappings.freeUnused();
            }
        }
        setMemory(region, Region.NONE);
    }

    /** Undoes {@link #releaseMemory}, with zeros for the contents. False if the system refuses. */
    boolean tryRetakeMemory(int region) {
        try {
            if (!arenas.has(region)) {
                take(region, sizes[region]);
                install(staged.removeLast());
            }
            return true;
        } catch (HeapExhaustedException | OutOfMemoryError refused) {
            return false;
        }
    }

    void close(int region) {
        releaseMemory(region);
        reservedBytes -= sizes[region];
        sizes[region] = 0;
    }

    /** Closes every region that it can. Returns false if a channel or a native call is still using one. */
    public boolean closeAll() {
        for (int region = 0; region < MAX_REGIONS; region++) {
            close(region);
        }
        return arenas.closeAll();
    }

    /** The two places may overlap. */
    public void copy(long from, long to, long bytes) {
        overwrite(to, bytes);
        MemorySegment.copy(segment(from), offset(from), segment(to), offset(to), bytes);
    }

    void zero(long position, long bytes) {
        if (Header.DIRECT && bytes <= Bytes.PAGE_BYTES && hasMemory(position, bytes)) {
            Bytes.zeroAt(address(position), bytes);
        } else {
            Bytes.zero(segment(position), offset(position), bytes);
        }
    }

    private void overwrite(long position, long bytes) {
        lastBlock.forget();
        oppositeLastBlock.forget();
        if (overwriteListener != null) {
            overwriteListener.beforeOverwrite(position, bytes);
        }
    }

    long bookkeepingBytes() {
        return 3 * Sizes.ofArray(MAX_REGIONS, Integer.BYTES)
                + Sizes.ofArray(MAX_REGIONS, Long.BYTES)
                + Sizes.ofArray(extents.length, Long.BYTES)
                + (long) arenas.count() * OBJECT_BYTES;
    }
}
