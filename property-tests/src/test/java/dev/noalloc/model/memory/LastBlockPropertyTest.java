package dev.noalloc.model.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import dev.noalloc.memory.FrameHeap;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.StackHeap;
import dev.noalloc.memory.StaleHandleException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

/**
 * A heap remembers where its last block is. Each property reaches a block, ends or moves it in one way, and reaches it
 * again with no access in between.
 */
class LastBlockPropertyTest {
    private static final int MAX_WORDS = 600;
    private static final long BUDGET = 1 << 18;

    enum Kind {
        GENERAL,
        STACK,
        OPPOSITE_END,
        FRAME
    }

    private MemoryManager memory;
    private GeneralHeap general;
    private StackHeap stack;
    private FrameHeap frame;

    private static MemoryManager newManager() {
        return MemoryManager.builder()
                .generalHeap("general", BUDGET)
                .stackHeap("stack", BUDGET)
                .build();
    }

    @BeforeTry
    void open() {
        memory = newManager();
        general = memory.generalHeap("general");
        stack = memory.stackHeap("stack");
        frame = memory.temp();
    }

    @AfterTry
    void close() {
        memory.closeWithoutLeakCheck();
    }

    private Heap heap(Kind kind) {
        return switch (kind) {
            case GENERAL -> general;
            case STACK -> stack;
            case OPPOSITE_END -> stack.opposite();
            case FRAME -> frame;
        };
    }

    private static long reached(Heap heap, int words) {
        long block = heap.allocate(8L * words, 8);
        heap.putLong(block, 0, block);
        return block;
    }

    private static void assertEnded(Heap heap, long block) {
        assertThatExceptionOfType(StaleHandleException.class).isThrownBy(() -> heap.getLong(block, 0));
        heap.verify();
    }

    /** A bulk copy finds the block through the tables, so it sees a write only if that went to the present place. */
    private static void assertFollowed(Heap heap, long block) {
        heap.putLong(block, 0, ~heap.getLong(block, 0));
        long[] first = new long[1];
        heap.copyTo(block, 0, first, 0, 1);
        assertThat(first).containsExactly(~block);
        assertThatIndexOutOfBoundsException().isThrownBy(() -> heap.getByte(block, heap.sizeOf(block)));
        heap.putLong(block, 0, block);
        heap.verify();
    }

    @Property(tries = 40)
    void free(@ForAll Kind kind, @ForAll @IntRange(min = 1, max = MAX_WORDS) int words, @ForAll boolean tagged) {
        Heap heap = heap(kind);
        long block = reached(heap, words);
        if (tagged) {
            heap.setTag(block, memory.tag("tag"));
        }
        heap.free(block);
        assertEnded(heap, block);
    }

    @Property(tries = 40)
    void reallocate(
            @ForAll Kind kind,
            @ForAll @IntRange(min = 1, max = MAX_WORDS) int words,
            @ForAll @IntRange(min = 1, max = MAX_WORDS) int newWords) {
        Heap heap = heap(kind);
        long block = reached(heap, words);
        heap.reallocate(block, 8L * newWords);
        assertFollowed(heap, block);
    }

    @Property(tries = 10)
    void endingManyAtOnce(@ForAll @IntRange(min = 1, max = MAX_WORDS) int words) {
        long block = reached(general, words);
        general.freeAll();
        assertEnded(general, block);

        long mark = stack.mark();
        block = reached(stack, words);
        stack.rewind(mark);
        assertEnded(stack, block);

        long scope = frame.openScope();
        block = reached(frame, words);
        frame.closeScope(scope);
        assertEnded(frame, block);

        block = reached(frame, words);
        memory.endFrame();
        assertEnded(frame, block);
    }

    @Property(tries = 30)
    void compaction(@ForAll long seed, @ForAll @IntRange(max = 2) int way, @ForAll boolean inSlabs) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Long> blocks = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            blocks.add(reached(general, inSlabs ? 4 : 100 + random.nextInt(50)));
        }
        for (int i = 0; i < 120; i++) {
            general.free(blocks.remove(random.nextInt(blocks.size())));
        }
        long block = blocks.get(random.nextInt(blocks.size()));
        assertFollowed(general, block);
        switch (way) {
            case 0 -> general.compact(BUDGET);
            case 1 -> general.compactStep(BUDGET, 1000);
            default -> general.compactToFit(BUDGET / 2, 8);
        }
        assertFollowed(general, block);
    }

    @Property(tries = 30)
    void aRestoreEndsNewerBlocks(
            @ForAll Kind kind, @ForAll @IntRange(min = 1, max = MAX_WORDS) int words, @ForAll boolean ofAnother) {
        Heap heap = heap(kind);
        reached(heap, words);
        try (MemoryManager other = newManager();
                Snapshot before = (ofAnother ? other : memory).snapshot()) {
            long block = reached(heap, words);
            memory.restore(before);
            assertEnded(heap, block);
        }
    }

    @Property(tries = 30)
    void aRestoreUndoesAResize(
            @ForAll Kind kind,
            @ForAll @IntRange(min = 1, max = MAX_WORDS) int words,
            @ForAll @IntRange(min = 1, max = MAX_WORDS) int newWords) {
        Heap heap = kind == Kind.FRAME ? general : heap(kind);
        long block = reached(heap, words);
        try (Snapshot before = memory.snapshot()) {
            heap.reallocate(block, 8L * newWords);
            assertFollowed(heap, block);
            memory.restore(before);
            assertFollowed(heap, block);
        }
    }

    @Property
    void givingUpTheManager(@ForAll Kind kind) {
        Heap heap = heap(kind);
        long block = reached(heap, 1);
        memory.detach();
        assertThatExceptionOfType(WrongThreadException.class).isThrownBy(() -> heap.getLong(block, 0));
        memory.attach();
        assertFollowed(heap, block);
        memory.closeWithoutLeakCheck();
        assertThatIllegalStateException().isThrownBy(() -> heap.getLong(block, 0));
    }
}
