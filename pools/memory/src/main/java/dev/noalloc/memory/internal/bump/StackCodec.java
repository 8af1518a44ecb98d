package dev.noalloc.memory.internal.bump;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.Policy;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.Handles;
import dev.noalloc.memory.internal.state.Format;
import dev.noalloc.memory.internal.state.HeapCodec;
import dev.noalloc.memory.internal.state.ImageReader;
import dev.noalloc.memory.internal.state.SectionKind;
import dev.noalloc.memory.internal.state.StateSink;
import dev.noalloc.memory.range.internal.HandleTable;

/** The state of one end of a stack. */
public final class StackCodec implements HeapCodec {
    // What a row holds.
    public static final int DEAD = 0;
    public static final int BLOCK = 1;
    public static final int MARK = 2;

    private final StackAllocator allocator;
    private final BumpTable table;

    public StackCodec(StackAllocator allocator) {
        this.allocator = allocator;
        table = allocator.tables[0];
    }

    @Override
    public Allocator allocator() {
        return allocator;
    }

    @Override
    public int orderNumber() {
        return Handles.heap((allocator.downward ? allocator.opposite : allocator).prefix);
    }

    @Override
    public long sizeBytes() {
        return allocator.capacityBytes;
    }

    @Override
    public void use(Policy policy) {
        allocator.generations.policy = policy;
    }

    @Override
    public SectionKind kind() {
        return allocator.downward ? SectionKind.OPPOSITE : SectionKind.STACK;
    }

    @Override
    public void save(StateSink out) {
        int rows = allocator.generations.known;
        out.word(rows);
        if (out.version > Format.FIRST) {
            out.word(allocator.generations.floor);
        }
        out.word(table.top);
        for (int row = 1; row <= rows; row++) {
            out.word(table.generation(row));
            if (table.isBlock(row)) {
                out.word(BLOCK);
                out.word(table.previousTop(row));
                out.word(table.position(row));
                out.word(table.alignment(row));
                out.word(table.size(row));
                out.block(allocator, allocator.slot(0, row), table.position(row), table.size(row));
            } else if (row <= table.last && table.kind(row) == BumpTable.MARK) {
                out.word(MARK);
                out.word(table.position(row));
            } else {
                out.word(DEAD);
            }
        }
    }

    @Override
    public void prepare(ImageReader in) {
        if (in.word() != 0) {
            allocator.reserveMemory();
        }
    }

    @Override
    public void load(ImageReader in) {
        int rows = in.count(HandleTable.MAX_SLOTS / allocator.tables.length - 1, "the number of rows");
        allocator.clear(rows, in.floor());
        long top = in.word(0, sizeBytes(), "the top");
        for (int row = 1; row <= rows; row++) {
            int generation = in.generation();
            int kind = (int) in.word(DEAD, MARK, "a row's kind");
            allocator.generations.restore(row, generation, kind != DEAD);
            if (kind == DEAD) {
                continue;
            }
            invariant(table.nextRow() == row, "a live row lies on a dead one", row);
            table.top = in.word(table.top, top, "the top below a row");
            if (kind == MARK) {
                invariant(table.last == BumpTable.NONE || table.last != table.lastMark, "a mark lies on a mark", row);
                table.pushMark(row);
            } else {
                loadBlock(in, row, top);
            }
        }
        invariant(top == 0 || table.last != BumpTable.NONE, "an empty stack has a top", top);
        table.top = top;
    }

    private void loadBlock(ImageReader in, int row, long top) {
        long low = allocator.downward ? sizeBytes() - top : table.top;
        long high = allocator.downward ? sizeBytes() - table.top : top;
        long position = in.word(low, high, "a block's offset");
        long alignment = in.alignment(1, Limits.MAX_ALIGNMENT);
        invariant(position % alignment == 0, "a block is not aligned", position);
        long bytes = in.word(0, high - position, "a block's size");
        allocator.push(row, position, bytes, alignment);
        in.block(allocator, allocator.slot(0, row), position, bytes);
    }

    /** The far end's places count from the capacity, and the two ends must agree. */
    @Override
    public boolean keepsPlacesOf(HeapCodec saved) {
        return saved.sizeBytes() == sizeBytes();
    }

    @Override
    public void reserveFor(HeapCodec saved) {
        table.reserve(((StackCodec) saved).allocator.generations.known + 1L);
    }

    @Override
    public boolean repack(HeapCodec saved, Resizer resizer) {
        StackAllocator source = ((StackCodec) saved).allocator;
        allocator.clear(source.generations.known, source.generations.floor);
        for (int row = 1; row <= source.generations.known; row++) {
            boolean mark = row <= source.table.last && source.table.kind(row) == BumpTable.MARK;
            boolean block = source.table.isBlock(row);
            allocator.generations.restore(row, source.table.generation(row), mark || block);
            int slot = allocator.slot(0, row);
            if (mark) {
                table.pushMark(row);
            } else if (block && allocator.place(resizer.bytes(slot), resizer.alignment(slot), false) == 0) {
                return false;
            }
        }
        return true;
    }
}
