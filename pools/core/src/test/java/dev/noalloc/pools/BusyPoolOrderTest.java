package dev.noalloc.pools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A pool that is not asked for its order puts off its moves. Whatever then needs the order must find it right. */
class BusyPoolOrderTest {
    private final Random random = new Random(1);
    private final Probe.Factory factory = new Probe.Factory();
    private final ObjectPool<Probe> pool = ObjectPool.growable(12, 1000, factory);
    private final Deque<Probe> free = new ArrayDeque<>(factory.made);
    private final List<Probe> active = new ArrayList<>();

    @Test
    void bothOrdersSurviveRunsOfAnyLength() {
        for (int i = 0; i < 9; i++) {
            acquire();
        }
        for (int round = 0; round < 200; round++) {
            churn(random.nextInt(1 << random.nextInt(14)));
            pool.verify();
            switch (round % 4) {
                case 0 -> discard();
                case 1 -> grow();
                case 2 -> retireASlot();
                default -> {}
            }
            churn(random.nextInt(3));

            List<Probe> visited = new ArrayList<>();
            pool.forEachActive(visited, List::add);
            assertEquals(active, visited);
        }
        churn(1000);
        List<Probe> released = new ArrayList<>();
        active.forEach(probe -> probe.onReset = () -> released.add(probe));
        pool.releaseAll();
        assertEquals(active, released);
    }

    private void churn(int steps) {
        for (int i = 0; i < steps; i++) {
            // Mostly the young, so that some stamps grow old.
            release(active.size() - 1 - random.nextInt(1 + random.nextInt(active.size())));
            acquire();
        }
    }

    private void acquire() {
        Probe probe = pool.acquire();
        assertSame(free.remove(), probe);
        active.add(probe);
    }

    private void release(int index) {
        Probe probe = active.remove(index);
        pool.release(probe);
        free.add(probe);
    }

    private void discard() {
        pool.discard(active.remove(active.size() - 1));
        free.add(newest());
        acquire();
    }

    private void grow() {
        pool.ensureCapacity(pool.capacity() + 1);
        free.add(newest());
        acquire();
    }

    private void retireASlot() {
        active.get(active.size() - 1).generation = -1;
        release(active.size() - 1);
        acquire();
    }

    private Probe newest() {
        return factory.made.get(factory.made.size() - 1);
    }
}
