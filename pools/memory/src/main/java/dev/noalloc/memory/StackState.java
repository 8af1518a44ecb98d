package dev.noalloc.memory;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.range.internal.HandleTable;

/** The state of one end of a stack. */
final class StackState implements CoveredHeap {
    // What a row holds.
    static final int DEAD = 0;
    static final int BLOCK = 1;
    static final int MARK = 2;

    private final StackBlocks blocks;
    private final Lane lane;

    StackState(StackBlocks blocks) {
        this.blocks = blocks;
        lane = blocks.lanes[0];
    }

    @Override
    public Blocks blocks() {
        return blocks;
    }

    @Override
    public long sizeBytes() {
        return blocks.capacityBytes;
    }

    @Override
    public long liveBytes() {
        return blocks.liveBytes();
    }

    @Override
    public Snapshot.Kind kind() {
        return blocks.downward ? Snapshot.Kind.OPPOSITE : Snapshot.Kind.STACK;
    }

    @Override
    public void save(StateSink out) {
        int rows = lane.last;
        while (rows + 1 < lane.capacity() && lane.generation(rows + 1) != 0) {
            rows++;
        }
        out.word(rows);
        out.word(lane.top);
        for (int row = 1; row <= rows; row++) {
            out.word(lane.generation(row));
            if (lane.isBlock(row)) {
                out.word(BLOCK);
                out.word(lane.note(row));
                out.word(lane.position(row));
                out.word(lane.alignment(row));
                out.word(lane.size(row));
                out.block(blocks, blocks.slot(0, row), lane.position(row), lane.size(row));
            } else if (row <= lane.last && lane.kind(row) == Lane.MARK) {
                out.word(MARK);
                out.word(lane.position(row));
            } else {
                out.word(DEAD);
            }
        }
    }

    @Override
    public void prepare(SnapshotReader in) {
        if (in.word() != 0) {
            blocks.reserveMemory();
        }
    }

    @Override
    public void load(SnapshotReader in) {
        int rows = in.count(HandleTable.MAX_SLOTS / blocks.lanes.length - 1, "the number of rows");
        long top = in.word(0, sizeBytes(), "the top");
        blocks.clear();
        lane.reserve(rows + 1L);
        for (int row = 1; row <= rows; row++) {
            int generation = (int) in.word(1, HandleTable.MAX_GENERATION, "a generation");
            int kind = (int) in.word(DEAD, MARK, "a row's kind");
            if (kind == DEAD) {
                lane.age(row, generation);
                continue;
            }
            lane.age(row, generation - 1);
            invariant(lane.nextRow() == row, "a live row lies on a dead one", row);
            lane.top = in.word(lane.top, top, "the top below a row");
            if (kind == MARK) {
                invariant(lane.last == Lane.NONE || lane.last != lane.lastMark, "a mark lies on a mark", row);
                lane.pushMark(row);
            } else {
                loadBlock(in, row, top);
            }
        }
        invariant(top == 0 || lane.last != Lane.NONE, "an empty stack has a top", top);
        lane.top = top;
    }

    private void loadBlock(SnapshotReader in, int row, long top) {
        long low = blocks.downward ? sizeBytes() - top : lane.top;
        long high = blocks.downward ? sizeBytes() - lane.top : top;
        long position = in.word(low, high, "a block's offset");
        long alignment = in.alignment(1, Heap.MAX_ALIGNMENT);
        invariant(position % alignment == 0, "a block is not aligned", position);
        long bytes = in.word(0, high - position, "a block's size");
        blocks.push(row, position, bytes, alignment);
        in.block(blocks, blocks.slot(0, row), position, bytes);
    }
}
