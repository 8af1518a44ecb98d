package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.internal.Header;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class NativePoolTest {
    private static final int SLOT_BITS = 27;
    private static final long LAST_GENERATION = (1L << 36) - 2;

    private final MemoryManager memory = MemoryManager.create();
    private final NativePool<DotView> pool = NativePool.allocate(memory.temp(), DotView.TYPE, 4);

    @AfterEach
    void close() {
        memory.close();
    }

    private static long idPlace(Header h, int index) {
        return h.bytes - 12L * h.capacity + 8L * index;
    }

    @Test
    void releasingTwiceThrowsAndTheNextTwoIdsDiffer() {
        long id = pool.acquire();
        pool.release(id);

        assertThatThrownBy(() -> pool.release(id)).hasMessageContaining("it was released");
        assertThatThrownBy(() -> pool.deferRelease(id)).hasMessageContaining("it was released");
        assertThat(pool.tryRelease(id)).isFalse();
        assertThat(List.of(id, pool.acquire(), pool.acquire())).doesNotHaveDuplicates();
    }

    @Test
    void noOtherNumberIsTakenForAnId() {
        long own = pool.acquire();
        pool.deferRelease(own);
        long foreign = NativePool.allocate(memory.temp(), DotView.TYPE, 4).acquire();

        for (long id : new long[] {foreign, NativePool.NONE, -1, own | Long.MIN_VALUE, own + 1, Long.MAX_VALUE}) {
            assertThat(pool.indexOf(id)).isEqualTo(-1);
            assertThatThrownBy(() -> pool.release(id)).isInstanceOf(IllegalStateException.class);
        }
        assertThat(pool.indexOf(own)).isZero();
    }

    @Test
    void aSlotWhoseGenerationRunsOutIsRetired() {
        pool.acquire();
        pool.acquire();
        pool.live().setLong(idPlace(pool.live(), 0), LAST_GENERATION << SLOT_BITS);
        long worn = pool.idAt(0);
        pool.release(worn);
        pool.verify();

        assertThat(pool.freeCount()).isEqualTo(2);
        for (int i = 0; i < 10; i++) {
            assertThat(pool.acquire() % (1 << SLOT_BITS)).isPositive();
            pool.verify();
        }
        assertThat(pool.peakSize()).isEqualTo(11);
        pool.clear();
        pool.trim();
        pool.verify();
        assertThat(pool.capacity()).isEqualTo(1);
        assertThat(pool.acquire() % (1 << SLOT_BITS)).isPositive();
        assertThat(pool.contains(worn)).isFalse();
    }

    @Test
    void aFullPoolCountsRefusals() {
        pool.setGrowable(false);
        for (int i = 0; i < 4; i++) {
            assertThat(pool.tryAcquire()).isPositive();
        }

        assertThat(pool.tryAcquire()).isEqualTo(NativePool.NONE);
        assertThatThrownBy(pool::acquire).isInstanceOf(CollectionFullException.class);
        assertThat(pool.refusalCount()).isEqualTo(1);
        assertThat(pool.peakSize()).isEqualTo(4);
        pool.setGrowable(true);
        assertThat(pool.tryAcquire()).isPositive();
    }

    @Test
    void aDeferredReleaseLapsesWithItsElement() {
        long id = pool.acquire();
        pool.deferRelease(id);
        pool.release(id);
        long next = pool.acquire();

        assertThat(pool.releaseDeferred()).isZero();
        assertThat(pool.contains(next)).isTrue();
    }

    @Test
    void aLoopMayDeferAReleaseButNotMakeOne() {
        pool.acquire();
        pool.acquire();

        assertThatThrownBy(() -> pool.forEach(pool, (dots, values, i) -> dots.releaseAt(i)))
                .hasMessageContaining("inside a loop");
        pool.forEach(pool, (dots, values, i) -> dots.deferReleaseAt(i));
        assertThat(pool.releaseDeferred()).isEqualTo(2);
    }

    @Test
    void aCopyOfItsOwnElementSurvivesGrowth() {
        pool.acquire();
        pool.values().setLast(0, (short) 7);
        for (int i = 0; i < 20; i++) {
            pool.acquire(pool.values(), i);
        }

        assertThat(pool.asList(Dot.class)).hasSize(21).allMatch(dot -> dot.last() == 7);
        assertThatThrownBy(() -> pool.asList(Dot.class).remove(0)).hasMessageContaining("use acquire and release");
        assertThatThrownBy(() -> pool.readOnly().values().setLast(0, (short) 1))
                .isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void verifyFindsTwoIdsOfOneSlot() {
        long id = pool.acquire();
        pool.acquire();
        pool.live().setLong(idPlace(pool.live(), 1), id);

        assertThatThrownBy(pool::verify).hasMessageContaining("an id has no slot of its own");
    }
}
