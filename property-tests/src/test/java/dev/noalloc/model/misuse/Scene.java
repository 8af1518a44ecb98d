package dev.noalloc.model.misuse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.GrowableCollection;
import dev.noalloc.collections.NativeCollection;
import dev.noalloc.memory.FrameHeap;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.StackHeap;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Two collections of one kind among sentinel blocks, and all that a callback should not do to them. */
final class Scene<C extends NativeCollection> implements AutoCloseable {
    enum Home {
        GENERAL,
        SHARED,
        STACK,
        FRAME
    }

    enum Misuse {
        CLOSE,
        CLEAR,
        SHRINK,
        GROW,
        REBIND,
        RECREATE,
        FREE_ALL,
        COMPACT,
        RESTORE,
        DETACH,
        CLOSE_MANAGER
    }

    private static final int BUDGET = 1 << 18;
    private static final byte PATTERN = 0x5A;

    final MemoryManager memory = MemoryManager.builder()
            .persistent(BUDGET)
            .temp(BUDGET)
            .sharedHeap("shared", BUDGET)
            .stackHeap("stack", BUDGET)
            .build();
    final Heap heap;
    final C view;
    final long first;
    final long second;

    private final Kind<C> kind;
    private final long mark = memory.stackHeap("stack").mark();
    private final Snapshot snapshot;
    private final List<Long> savedSentinels;
    private List<Long> sentinels = new ArrayList<>();
    private boolean closed;

    Scene(Kind<C> kind, Home home) {
        this.kind = kind;
        heap = switch (home) {
            case GENERAL -> memory.persistent();
            case SHARED -> memory.generalHeap("shared");
            case STACK -> memory.stackHeap("stack");
            case FRAME -> memory.temp();
        };
        view = kind.unbound.apply(memory);
        long gap = heap.allocate(512, 8);
        addSentinel(64);
        second = kind.fill(view, heap).handle();
        addSentinel(64);
        first = kind.fill(view, heap).handle();
        // Only the top block of a stack can grow or be closed.
        if (home != Home.STACK) {
            addSentinel(64);
            heap.free(gap);
        }
        snapshot = memory.snapshot();
        savedSentinels = List.copyOf(sentinels);
    }

    /** Does it to the collection that {@code target} shows. It may well be refused. */
    void commit(Misuse misuse, C target, Random random) {
        switch (misuse) {
            case CLOSE -> target.close();
            case CLEAR -> kind.clear.accept(target);
            case SHRINK -> {
                kind.clear.accept(target);
                if (target instanceof GrowableCollection growable) {
                    growable.trim();
                }
            }
            case GROW -> {
                for (int i = 0; i < 2 * Kind.SIZE; i++) {
                    kind.put.accept(target, random.nextInt(1000));
                }
            }
            case REBIND -> target.bind(random.nextBoolean() ? first : second);
            case RECREATE -> kind.create.accept(target, heap);
            case FREE_ALL -> freeAll();
            case COMPACT -> {
                if (heap instanceof GeneralHeap general) {
                    general.compact(Long.MAX_VALUE);
                    general.trim();
                }
            }
            case RESTORE -> {
                memory.restore(snapshot);
                sentinels = new ArrayList<>(savedSentinels);
            }
            case DETACH -> memory.detach();
            case CLOSE_MANAGER -> {
                memory.closeWithoutLeakCheck();
                closed = true;
            }
        }
    }

    private void freeAll() {
        if (heap instanceof GeneralHeap general) {
            general.freeAll();
            general.trim();
        } else if (heap instanceof StackHeap stack) {
            stack.rewind(mark);
        } else if (heap instanceof FrameHeap frames) {
            memory.endFrame();
            frames.trim();
        }
    }

    /** Takes the room that a collection may just have left, so that a late store lands in a sentinel. */
    void fillGaps() {
        for (int i = 0; i < 48; i++) {
            addSentinel(128);
        }
    }

    private void addSentinel(int bytes) {
        long block = heap.allocate(bytes, 8);
        heap.fill(block, 0, bytes, PATTERN);
        sentinels.add(block);
    }

    /** Unless the manager is closed, no sentinel and no structure may be damaged. */
    void verify() {
        if (closed) {
            return;
        }
        memory.attach();
        for (long block : sentinels) {
            if (heap.isLive(block)) {
                byte[] bytes = new byte[(int) heap.sizeOf(block)];
                heap.copyTo(block, 0, bytes, 0, bytes.length);
                for (byte each : bytes) {
                    if (each != PATTERN) {
                        assertThat(bytes).as("a sentinel").containsOnly(PATTERN);
                    }
                }
            }
        }
        memory.verify();
        for (long handle : new long[] {first, second}) {
            if (heap.isLive(handle)) {
                view.bind(handle);
                view.verify();
            }
        }
    }

    @Override
    public void close() {
        if (!closed) {
            memory.attach();
            memory.closeWithoutLeakCheck();
        }
        snapshot.close();
    }
}
