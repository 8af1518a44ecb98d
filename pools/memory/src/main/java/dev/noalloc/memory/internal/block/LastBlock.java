package dev.noalloc.memory.internal.block;

import static dev.noalloc.memory.internal.Checks.invariant;
import static dev.noalloc.memory.internal.Header.DIRECT;

import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.DirectMemory;
import java.lang.foreign.MemorySegment;

/**
 * The block that was last allocated or reached, so that the next access to it needs no table. Whatever ends, moves or
 * resizes a block must call {@link #forget}.
 *
 * <p>The accessors check nothing. Their caller has the heap to itself, has just asked {@link #covers}, and keeps the heap
 * reachable until the access is done.
 */
public final class LastBlock {
    private final Regions regions;

    private long handle;
    private long bytes;

    /** The block's address on the direct back end, and otherwise its position. */
    private long start;

    LastBlock(Regions regions) {
        this.regions = regions;
    }

    /** Covers no byte that the region lacks, whatever the caller's tables say. */
    public void set(long block, long position, long size) {
        setStart(block, startOf(position), regions.hasMemory(position, size) ? size : 0);
    }

    /** For a caller that has just kept the block inside an open region. */
    public void setStart(long block, long blockStart, long size) {
        handle = block;
        start = blockStart;
        bytes = size;
    }

    /** Within one region, starts are as far apart as positions. */
    public long startOf(long position) {
        return DIRECT ? regions.address(position) : position;
    }

    public void forget() {
        handle = 0;
        bytes = 0;
    }

    public boolean is(long block) {
        return block == handle;
    }

    public boolean covers(long offset, int count) {
        return offset >= 0 && offset <= bytes - count;
    }

    public byte getByte(long offset) {
        return DIRECT ? DirectMemory.getByte(start + offset) : segment().get(Bytes.BYTE, inSegment(offset));
    }

    public void putByte(long offset, byte value) {
        if (DIRECT) {
            DirectMemory.putByte(start + offset, value);
        } else {
            segment().set(Bytes.BYTE, inSegment(offset), value);
        }
    }

    public short getShort(long offset) {
        return DIRECT ? DirectMemory.getShort(start + offset) : segment().get(Bytes.SHORT, inSegment(offset));
    }

    public void putShort(long offset, short value) {
        if (DIRECT) {
            DirectMemory.putShort(start + offset, value);
        } else {
            segment().set(Bytes.SHORT, inSegment(offset), value);
        }
    }

    public int getInt(long offset) {
        return DIRECT ? DirectMemory.getInt(start + offset) : segment().get(Bytes.INT, inSegment(offset));
    }

    public void putInt(long offset, int value) {
        if (DIRECT) {
            DirectMemory.putInt(start + offset, value);
        } else {
            segment().set(Bytes.INT, inSegment(offset), value);
        }
    }

    public long getLong(long offset) {
        return DIRECT ? DirectMemory.getLong(start + offset) : segment().get(Bytes.LONG, inSegment(offset));
    }

    public void putLong(long offset, long value) {
        if (DIRECT) {
            DirectMemory.putLong(start + offset, value);
        } else {
            segment().set(Bytes.LONG, inSegment(offset), value);
        }
    }

    private MemorySegment segment() {
        return regions.segment(start);
    }

    private long inSegment(long offset) {
        return Regions.offset(start) + offset;
    }

    void verify(Allocator allocator) {
        if (handle != 0) {
            int slot = Handles.slot(handle);
            invariant(allocator.isLive(handle), "the last block has ended", slot);
            invariant(
                    start == startOf(allocator.position(slot)) && bytes <= allocator.size(slot),
                    "the last block has moved or shrunk",
                    slot);
        }
    }
}
