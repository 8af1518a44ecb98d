package dev.noalloc.gate;

import static dev.noalloc.gate.AllocationGate.assertNoAllocation;
import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.intrusive.ListLink;
import dev.noalloc.pools.ObjectPool;
import dev.noalloc.pools.Pooled;
import dev.noalloc.pools.PooledValue;
import dev.noalloc.pools.SharedPool;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("allocation")
class PoolAllocationTest {
    private static final class Spark extends Pooled {
        final ListLink<Spark> inCell = newListLink(this);

        @Override
        protected void reset() {}
    }

    private final ObjectPool<Spark> pool = ObjectPool.fixed(3, Spark::new);

    @Test
    void acquiringAndReleasing() {
        IntrusiveList<Spark> cell = new IntrusiveList<>();
        assertNoAllocation(() -> {
            Spark spark = pool.acquire();
            cell.addLast(spark.inCell);
            long handle = pool.handleOf(pool.acquire());
            pool.release(spark);
            pool.release(pool.get(handle));
            pool.tryRelease(handle);
            pool.release(pool.handleOf(pool.tryAcquire()));
        });
    }

    @Test
    void usingALinkThatWasMadeDuringALoan() {
        ObjectPool<Spark> single = ObjectPool.fixed(1, Spark::new);
        Spark spark = single.acquire();
        IntrusiveList<Spark> cell = new IntrusiveList<>();
        ListLink<Spark> late = ListLink.of(spark);
        assertNoAllocation(() -> {
            cell.addLast(late);
            cell.addLast(spark.inCell);
            single.release(spark);
            single.acquire();
        });
    }

    @Test
    void recyclingRefusingAndLooping() {
        assertNoAllocation(() -> {
            for (int i = 0; i < 5; i++) {
                pool.acquireOrRecycleOldest();
            }
            pool.tryAcquire();
            pool.forEachActive(spark -> {});
            pool.forEachActive(pool, (self, spark) -> {
                self.release(spark);
                self.acquire();
            });
            pool.releaseAll();
        });
    }

    @Test
    void loopingBySlot() {
        assertNoAllocation(() -> {
            pool.acquire();
            pool.acquire();
            pool.forEachBySlot(spark -> {});
            pool.forEachBySlot(pool, (self, spark) -> {
                self.release(spark);
                self.acquire();
            });
            for (int slot = pool.firstSlot(); slot >= 0; slot = pool.nextSlot(slot)) {
                pool.release(pool.atSlot(slot));
            }
        });
    }

    @Test
    void nestingLoopsFourDeep() {
        pool.acquire();
        assertNoAllocation(() -> pool.forEachBySlot(
                pool, (p, a) -> p.forEachBySlot(p, (q, b) -> q.forEachBySlot(q, (r, c) -> r.forEachBySlot(d -> {})))));
        assertNoAllocation(() -> pool.forEachActive(
                pool, (p, a) -> p.forEachActive(p, (q, b) -> q.forEachActive(q, (r, c) -> r.forEachActive(d -> {})))));
    }

    @Test
    void deferringWithMoreLapsedRequestsThanTheQueueHolds() {
        assertNoAllocation(() -> {
            pool.deferRelease(pool.acquire());
            for (int i = 0; i < 30; i++) {
                Spark spark = pool.acquire();
                pool.deferRelease(spark);
                pool.release(spark);
            }
            pool.releaseDeferred();
        });
    }

    @Test
    void poolingAStringBuilder() {
        var texts = ObjectPool.growable(0, 1, PooledValue.factory(StringBuilder::new, text -> text.setLength(0)));
        assertNoAllocation(() -> {
            PooledValue<StringBuilder> loan = texts.acquire();
            loan.value().append("frame ").append(60);
            texts.release(loan);
        });
    }

    @Test
    void sharingAndWaiting() {
        SharedPool<Spark> shared = SharedPool.fixed(3, Spark::new);
        assertNoAllocation(() -> {
            Spark first = shared.acquire();
            Spark second = shared.tryAcquire();
            Spark third = waitBriefly(shared);
            waitBriefly(shared);
            shared.release(first);
            shared.release(second);
            shared.release(third);
        });
    }

    private static Spark waitBriefly(SharedPool<Spark> shared) {
        try {
            return shared.tryAcquire(100, MICROSECONDS);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
