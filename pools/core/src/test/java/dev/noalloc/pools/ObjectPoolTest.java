package dev.noalloc.pools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.intrusive.IntrusiveList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectPoolTest {
    private final Probe.Factory factory = new Probe.Factory();
    private final ObjectPool<Probe> pool = ObjectPool.fixed(3, factory);

    @AfterEach
    void endSound() {
        pool.verify();
    }

    private List<Probe> active() {
        List<Probe> active = new ArrayList<>();
        pool.forEachActive(active, List::add);
        return active;
    }

    @Test
    void aReleasedObjectRestsAsLongAsPossible() {
        Probe first = pool.acquire();
        pool.release(first);
        assertThat(first.resets).isOne();
        assertThat(List.of(pool.acquire(), pool.acquire(), pool.acquire()))
                .containsExactly(factory.made.get(1), factory.made.get(2), first)
                .isEqualTo(active());
    }

    @Test
    void exhaustionIsCountedAndExplained() {
        List<Probe> all = List.of(pool.acquire(), pool.acquire(), pool.acquire());
        assertThat(pool.tryAcquire()).isNull();
        assertThatThrownBy(pool::acquire)
                .isInstanceOf(PoolExhaustedException.class)
                .hasMessageContainingAll("Probe", "all 3 objects", "tryAcquire");
        all.forEach(pool::release);
        pool.acquire();
        assertThat(pool.refusalCount()).isEqualTo(2);
        assertThat(pool.peakActiveCount()).isEqualTo(3);
        assertThat(pool).hasToString("the pool of dev.noalloc.pools.Probe: 1 active, 2 free, at most 3");
    }

    @Test
    void releasingTwiceThrowsAndTheNextTwoAcquiresDiffer() {
        Probe probe = pool.acquire();
        pool.release(probe);
        assertThatIllegalStateException()
                .isThrownBy(() -> pool.release(probe))
                .withMessageContaining("released already");
        assertThat(probe.resets).isOne();
        assertThat(List.of(pool.acquire(), pool.acquire(), pool.acquire())).doesNotHaveDuplicates();
    }

    @Test
    void aReleasedObjectCannotBeDiscarded() {
        Probe probe = pool.acquire();
        pool.release(probe);
        assertThatIllegalStateException()
                .isThrownBy(() -> pool.discard(probe))
                .withMessageContaining("released already");
        assertThat(probe.disposals).isZero();
        assertThat(factory.made).hasSize(3);
    }

    @Test
    void foreignObjectsAreRefused() {
        pool.acquire();
        for (Probe foreign : List.of(
                new Probe(),
                ObjectPool.fixed(1, Probe::new).acquire(),
                SharedPool.fixed(1, Probe::new).acquire())) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> pool.release(foreign))
                    .withMessageContaining("not belong");
            assertThatIllegalStateException().isThrownBy(() -> pool.handleOf(foreign));
            assertThatIllegalStateException().isThrownBy(() -> pool.deferRelease(foreign));
            assertThatIllegalStateException().isThrownBy(() -> pool.discard(foreign));
            assertThat(foreign.resets).isZero();
        }
        assertThat(pool.activeCount()).isOne();
    }

    @Test
    void aHandleDiesWithItsTenancy() {
        pool.acquire();
        Probe probe = pool.acquire();
        pool.acquire();
        long handle = pool.handleOf(probe);
        assertThat(pool.get(handle)).isSameAs(probe);
        pool.release(handle);
        assertThat(pool.acquire()).isSameAs(probe);
        assertThat(pool.get(handle)).isNull();
        assertThat(pool.tryRelease(handle)).isFalse();
        assertThatIllegalStateException()
                .isThrownBy(() -> pool.release(handle))
                .withMessageContaining(Long.toHexString(handle));
        assertThat(pool.tryRelease(pool.handleOf(probe))).isTrue();
        assertThat(pool.isActive(probe)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, -1, Long.MIN_VALUE, Long.MAX_VALUE, 0x1_0000_0001L, 0x1_0000_0003L})
    void aHandleThatWasNeverIssuedNamesNothing(long handle) {
        pool.acquire();
        assertThat(pool.get(handle)).isNull();
    }

    @Test
    void poolsThatWereBuiltAndUsedAlikeRefuseEachOthersHandles() {
        List<ObjectPool<Probe>> twins = new ArrayList<>();
        List<Long> handles = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            ObjectPool<Probe> twin = ObjectPool.fixed(4, Probe::new);
            twins.add(twin);
            while (twin.freeCount() > 0) {
                handles.add(twin.handleOf(twin.acquire()));
            }
        }

        for (int i = 0; i < twins.size(); i++) {
            ObjectPool<Probe> twin = twins.get(i);
            assertThat(handles.stream().filter(handle -> twin.get(handle) != null))
                    .containsExactlyElementsOf(handles.subList(4 * i, 4 * i + 4));
        }
        ObjectPool<Probe> last = twins.get(twins.size() - 1);
        long foreign = handles.get(0);
        assertThat(last.tryRelease(foreign)).isFalse();
        assertThatIllegalStateException().isThrownBy(() -> last.release(foreign));
        assertThatIllegalStateException().isThrownBy(() -> last.deferRelease(foreign));
        assertThat(last.activeCount()).isEqualTo(4);
    }

    @Test
    void aCarrierGivesItsValueOnlyWhileItIsOnLoan() {
        var factory = PooledValue.<StringBuilder>factory(StringBuilder::new, text -> text.setLength(0));
        ObjectPool<PooledValue<StringBuilder>> own = ObjectPool.fixed(1, factory);
        SharedPool<PooledValue<StringBuilder>> shared = SharedPool.fixed(1, factory);
        List<PooledValue<StringBuilder>> loans = List.of(own.acquire(), shared.acquire());
        Runnable assertRefused = () -> loans.forEach(loan ->
                assertThatIllegalStateException().isThrownBy(loan::value).withMessageContaining("not on loan"));

        own.release(loans.get(0));
        shared.release(loans.get(1));
        assertRefused.run();

        assertThat(own.acquire().value()).isEmpty();
        assertThat(shared.acquire().value()).isEmpty();
        own.discard(loans.get(0));
        shared.discard(loans.get(1));
        assertRefused.run();
    }

    @Test
    void aHandleStaysDeadWhenItsGenerationWouldWrap() {
        ObjectPool<Probe> single = ObjectPool.fixed(1, Probe::new);
        List<Long> dead = new ArrayList<>();
        for (int use = 0; use < 100; use++) {
            Probe probe = single.acquire();
            assertThat(dead).allMatch(handle -> single.get(handle) == null);
            if (use % 3 == 1) {
                probe.generation = -2; // Two uses from its end.
            }
            dead.add(single.handleOf(probe));
            if (use % 2 == 0) {
                single.release(single.handleOf(probe));
            } else {
                single.discard(probe);
            }
            single.verify();
            assertThat(single.freeCount()).isOne();
        }
        assertThat(single.table.slotCount())
                .as("one slot, and one more for each retirement")
                .isEqualTo(34);
        assertThat(dead).doesNotHaveDuplicates().doesNotContain(0L);
    }

    @Test
    void growsOneObjectAtATimeUpToItsMaximum() {
        ObjectPool<Probe> growing = ObjectPool.growable(0, 40, Probe::new);
        for (int count = 1; count <= 30; count++) {
            growing.deferRelease(growing.acquire());
            assertThat(List.of(growing.capacity(), growing.peakActiveCount())).containsOnly(count);
        }
        growing.ensureCapacity(40);
        growing.ensureCapacity(5);
        assertThat(growing.freeCount()).isEqualTo(10);
        assertThat(growing.maxCapacity()).isEqualTo(40);
        assertThatIllegalArgumentException().isThrownBy(() -> growing.ensureCapacity(41));
        assertThat(growing.releaseDeferred()).isEqualTo(30);
    }

    @Test
    void impossibleSizesAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> ObjectPool.fixed(0, factory));
        assertThatIllegalArgumentException().isThrownBy(() -> ObjectPool.growable(-1, 1, factory));
        assertThatIllegalArgumentException().isThrownBy(() -> ObjectPool.growable(2, 1, factory));
        assertThatIllegalArgumentException().isThrownBy(() -> ObjectPool.fixed((1 << 28) + 1, factory));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ObjectPool.growable(Integer.MAX_VALUE, 1, factory))
                .withMessageContaining("at most 1 cannot have 2147483647");
        assertThat(ObjectPool.growable(0, 1 << 28, factory).capacity()).isZero();
    }

    @Test
    void recyclesTheOldestOnlyWhenExhausted() {
        List<Probe> all = Stream.generate(pool::acquireOrRecycleOldest).limit(3).toList();
        long oldest = pool.handleOf(all.get(0));
        assertThat(pool.acquireOrRecycleOldest()).isSameAs(all.get(0));
        assertThat(pool.get(oldest)).isNull();
        assertThat(all).map(probe -> probe.resets).containsExactly(1, 0, 0);
        assertThat(active()).containsExactly(all.get(1), all.get(2), all.get(0));
        assertThat(pool.refusalCount()).isZero();
    }

    @Test
    void releaseUnlinksEverywhere() {
        IntrusiveList<Probe> cell = new IntrusiveList<>();
        IntrusiveList<Probe> team = new IntrusiveList<>();
        cell.addLast(pool.acquire().inCell);
        Probe both = pool.acquire();
        cell.addLast(both.inCell);
        team.addLast(both.inTeam);
        pool.releaseAll();
        assertThat(cell).isEmpty();
        assertThat(team).isEmpty();
        assertThat(pool.freeCount()).isEqualTo(3);
    }

    @Test
    void aLoopMayReleaseAndAcquire() {
        List<Probe> all = List.of(pool.acquire(), pool.acquire(), pool.acquire());
        List<Probe> seen = new ArrayList<>();
        pool.forEachActive(probe -> {
            seen.add(probe);
            pool.release(probe);
            pool.acquire();
        });
        assertThat(seen).isEqualTo(all);
    }

    @Test
    void deferredReleasesWaitAndKeepTheirOrder() {
        List<Probe> all = List.of(pool.acquire(), pool.acquire(), pool.acquire());
        assertThat(pool.deferRelease(all.get(2))).isTrue();
        assertThat(pool.deferRelease(pool.handleOf(all.get(0)))).isTrue();
        assertThat(pool.deferRelease(pool.handleOf(all.get(0)))).isFalse();
        pool.verify();
        assertThat(active()).isEqualTo(all);
        assertThat(pool.releaseDeferred()).isEqualTo(2);
        assertThat(pool.releaseDeferred()).isZero();
        assertThat(List.of(pool.acquire(), pool.acquire())).containsExactly(all.get(2), all.get(0));
    }

    @Test
    void aQueuedReleaseNeverHitsTheNextTenant() {
        Probe doomed = pool.acquire();
        pool.deferRelease(doomed);
        pool.acquire();
        for (int i = 0; i < 100; i++) {
            Probe passing = pool.acquire();
            assertThat(pool.deferRelease(passing)).isTrue();
            pool.release(passing);
        }
        Probe tenant = pool.acquire();
        assertThat(pool.releaseDeferred()).isOne();
        assertThat(active()).contains(tenant).doesNotContain(doomed);
    }

    @Test
    void aResetThatThrowsLosesNothing() {
        Probe probe = pool.acquire();
        long handle = pool.handleOf(probe);
        new IntrusiveList<Probe>().addLast(probe.inCell);
        probe.onReset = Probe.FAIL;
        pool.deferRelease(probe);
        assertThatThrownBy(() -> pool.release(probe)).hasMessage("on purpose");
        assertThatThrownBy(pool::releaseDeferred).hasMessage("on purpose");
        assertThat(pool.get(handle)).isSameAs(probe);
        assertThat(probe.inCell.isLinked()).isTrue();
        probe.onReset = Probe.NOTHING;
        assertThat(pool.releaseDeferred()).isOne();
    }

    @Test
    void aFactoryThatThrowsLosesNoSlot() {
        ObjectPool<Probe> growing = ObjectPool.growable(1, 2, factory);
        Probe held = growing.acquire();
        factory.onMake = Probe.FAIL;
        assertThatThrownBy(growing::acquire).hasMessage("on purpose");
        assertThatThrownBy(() -> growing.discard(held)).hasMessage("on purpose");
        factory.onMake = Probe.NOTHING;
        growing.acquire();
        assertThat(growing.activeCount()).isEqualTo(2);
        assertThat(held.disposals).isZero();
    }

    @Test
    void aFactoryMustMakeNewObjectsAndWhatItMadeIsDisposedOf() {
        Probe only = new Probe();
        assertThatNullPointerException().isThrownBy(() -> ObjectPool.fixed(1, () -> null));
        assertThatIllegalStateException()
                .isThrownBy(() -> ObjectPool.fixed(2, () -> only))
                .withMessageContaining("new object");
        assertThat(only.disposals).isOne();
    }

    @Test
    void hooksAndTheFactoryMayNotReEnter() {
        Probe probe = pool.acquire();
        Probe bystander = pool.acquire();
        for (Runnable intrusion : List.<Runnable>of(
                pool::acquire,
                pool::releaseAll,
                pool::releaseDeferred,
                pool::close,
                () -> pool.ensureCapacity(1),
                () -> pool.tryRelease(0),
                () -> pool.release(bystander),
                () -> pool.discard(bystander),
                () -> pool.deferRelease(bystander))) {
            probe.onReset = intrusion;
            factory.onMake = intrusion;
            assertThatIllegalStateException()
                    .isThrownBy(() -> pool.release(probe))
                    .withMessageContaining("its own");
            assertThatIllegalStateException()
                    .isThrownBy(() -> pool.discard(probe))
                    .withMessageContaining("its own");
            assertThat(active()).containsExactly(probe, bystander);
        }
    }

    @Test
    void discardingReplacesTheObjectAndKillsItsHandle() {
        pool.acquire();
        Probe broken = pool.acquire();
        long handle = pool.handleOf(broken);
        new IntrusiveList<Probe>().addLast(broken.inCell);
        pool.deferRelease(broken);
        pool.discard(broken);
        assertThat(List.of(pool.acquire(), pool.acquire())).doesNotContain(broken);
        assertThat(pool.get(handle)).isNull();
        assertThat(pool.releaseDeferred()).isZero();
        assertThat(broken.inCell.isLinked()).isFalse();
        assertThat(broken.resets).isZero();
    }

    @Test
    void closeDisposesOfIdleActiveAndDiscardedObjectsOnceEach() {
        pool.discard(pool.acquire());
        Probe leaked = pool.acquire();
        long handle = pool.handleOf(leaked);
        new IntrusiveList<Probe>().addLast(leaked.inCell);
        leaked.onDispose = Probe.FAIL;
        assertThatIllegalStateException()
                .isThrownBy(pool::close)
                .withMessageContaining("1 still active: dev.noalloc.pools.Probe in slot 1; release")
                .satisfies(e -> assertThat(e.getSuppressed()).hasSize(1));
        pool.close();
        assertThat(factory.made).hasSize(4).allMatch(probe -> probe.disposals == 1);
        assertThat(leaked.inCell.isLinked()).isFalse();
        assertThat(pool.get(handle)).isNull();
        for (Runnable use : List.<Runnable>of(
                pool::acquire, pool::releaseAll, () -> pool.release(handle), () -> pool.handleOf(leaked))) {
            assertThatIllegalStateException().isThrownBy(use::run).withMessageEndingWith("is closed");
        }
    }

    @Test
    void aLongLeakReportIsCutShort() {
        ObjectPool<Probe> large = ObjectPool.fixed(11, Probe::new);
        Stream.generate(large::acquire).limit(11).forEach(probe -> {});
        assertThatIllegalStateException().isThrownBy(large::close).withMessageContaining("in slot 9, ...;");
    }

    @Test
    void closeSurvivesHooksThatAllThrowTheSameError() {
        Error error = new AssertionError();
        factory.made.forEach(probe -> probe.onDispose = () -> {
            throw error;
        });
        assertThatThrownBy(pool::close).isSameAs(error);
        assertThat(factory.made).allMatch(probe -> probe.disposals == 1);
    }

    @Test
    void poolsAClassThatCannotBeChanged() {
        List<StringBuilder> disposed = new ArrayList<>();
        ObjectPool<PooledValue<StringBuilder>> texts =
                ObjectPool.fixed(1, PooledValue.factory(StringBuilder::new, text -> text.setLength(0), disposed::add));
        PooledValue<StringBuilder> loan = texts.acquire();
        StringBuilder text = loan.value().append("secret");
        assertThatThrownBy(texts::acquire).hasMessageContaining("pool of java.lang.StringBuilder");
        texts.release(loan);
        assertThat(text).isEmpty();
        texts.close();
        assertThat(disposed).containsExactly(text);
        assertThat(PooledValue.factory(() -> "plain", value -> {}).get().value())
                .isEqualTo("plain");
    }

    @Test
    void verifyCatchesEachKindOfDamage() {
        Probe probe = pool.acquire();
        probe.slot = 2;
        assertThatIllegalStateException().isThrownBy(pool::verify).withMessageContaining("wrong handle");
        probe.slot = 0;
        probe.deferred = true;
        assertThatIllegalStateException().isThrownBy(pool::verify).withMessageContaining("deferred");
        probe.deferred = false;
        pool.table.unlink(probe);
        assertThatIllegalStateException().isThrownBy(pool::verify).withMessageContaining("neither free nor active");
        pool.table.addLast(Roster.FREE, probe);
        assertThatIllegalStateException().isThrownBy(pool::verify).withMessageContaining("wrong list");
        pool.table.moveLast(Roster.ACTIVE, probe);
    }
}
