package dev.noalloc.testing;

import dev.noalloc.memory.Difference;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A ring of a manager's states between its latest frames. Frames are saved in order, from 0.
 *
 * <p>A {@code RollbackRing} would not do: a rollback drops the later states that a replay is compared with, and it needs
 * each frame to call {@code endFrame}.
 */
final class RecentStates implements AutoCloseable {
    private record State(Snapshot snapshot, long checksum) {}

    private final MemoryManager memory;
    private final long capacity;
    private final List<State> states = new ArrayList<>();

    /** Holds enough to go back {@code depth} frames. */
    RecentStates(MemoryManager memory, int depth) {
        this.memory = memory;
        capacity = depth + 1L;
    }

    /** Returns the checksum of the state. */
    long saveBefore(int frame) {
        long checksum = memory.checksum();
        if (frame < capacity) {
            states.add(new State(memory.snapshot(), checksum));
        } else {
            Snapshot oldest = states.get(slot(frame)).snapshot();
            memory.snapshot(oldest);
            states.set(slot(frame), new State(oldest, checksum));
        }
        return checksum;
    }

    void restoreBefore(int frame) {
        memory.restore(states.get(slot(frame)).snapshot());
    }

    /** How the manager differs from the state saved before a frame, or null if it does not. */
    @Nullable
    String differenceBefore(int frame) {
        State state = states.get(slot(frame));
        Snapshot saved = state.snapshot();
        if (memory.checksum() == state.checksum() && memory.frame() == saved.frame()) {
            return null;
        }
        try (Snapshot now = memory.snapshot()) {
            return saved.firstDifference(now)
                    .map(Difference::description)
                    .orElse("the manager's frame count is " + saved.frame() + " against " + now.frame());
        }
    }

    private int slot(int frame) {
        return (int) (frame % capacity);
    }

    @Override
    public void close() {
        states.forEach(state -> state.snapshot().close());
    }
}
