package dev.noalloc.intrusive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What both maps promise about keys and capacity. */
abstract class MapContract<S extends ChainedTable<Keyed>> extends ContainerContract<HashLink<Keyed>, S> {
    abstract S create(int capacity, boolean growable);

    abstract boolean tryPut(Keyed item);

    abstract Keyed get(long key);

    abstract boolean containsKey(long key);

    abstract Keyed removeKey(long key);

    /** Small, so that the contract meets long chains. */
    @Override
    S create() {
        return create(2, false);
    }

    @Override
    HashLink<Keyed> link(Keyed item) {
        return item.inMap;
    }

    @Override
    void verify() {
        container.verify();
    }

    @Test
    void noKeyIsReserved() {
        List<Keyed> items = LongStream.of(0, -1, Long.MIN_VALUE, Long.MAX_VALUE)
                .mapToObj(this::add)
                .toList();
        for (Keyed item : items) {
            assertThat(containsKey(item.key)).isTrue();
            assertThat(get(item.key)).isSameAs(item);
            assertThat(removeKey(item.key)).isSameAs(item);
            assertThat(item.inMap.isLinked()).isFalse();
            assertThat(containsKey(item.key)).isFalse();
            assertThat(get(item.key)).isNull();
            assertThat(removeKey(item.key)).isNull();
        }
    }

    @Test
    void aDuplicateKeyIsRefusedEvenAtTheMomentOfGrowth() {
        container = create(4, true);
        Keyed original = fill(4).get(3);
        Keyed duplicate = new Keyed(3);
        assertThat(tryPut(duplicate)).isFalse();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> add(container, duplicate))
                .withMessageContaining("key 3");
        assertThat(duplicate.inMap.isLinked()).isFalse();
        assertThat(get(3)).isSameAs(original);
        assertThat(container.capacity()).isEqualTo(4);
    }

    @Test
    void aFixedMapTakesMoreThanItsCapacityAndGrowsOnlyOnRequest() {
        List<Keyed> items = fill(1000);
        assertThat(container.capacity()).isEqualTo(2);
        assertThat(items).allMatch(item -> get(item.key) == item);
        container.ensureCapacity(1000);
        container.ensureCapacity(10);
        assertThat(container.capacity()).isEqualTo(1024);
        verify();
    }

    @Test
    void aGrowableMapFollowsItsCountAlone() {
        container = create(0, true);
        for (int count = 1; count <= 100; count++) {
            assertThat(add((long) count << 32 | count)).isSameAs(get((long) count << 32 | count));
            assertThat(container.capacity()).isBetween(count, 2 * count - 1);
        }
        verify();
    }

    @Test
    void growthWaitsForTheEndOfALoop() {
        container = create(4, true);
        fill(4);
        container.forEach(item -> {
            add(item.key + 10);
            container.ensureCapacity(4);
            assertThatIllegalStateException()
                    .isThrownBy(() -> container.ensureCapacity(5))
                    .withMessageContaining("during a loop");
        });
        assertThat(container.capacity()).isEqualTo(4);
        add(99);
        assertThat(container.capacity()).isEqualTo(16);
    }

    @Test
    void aMapCanGrowOnceRemoveIfHasEndedAndLoopsStillSeeEveryItem() {
        List<Keyed> items = fill(3);
        container.removeIf(item -> false);
        container.ensureCapacity(100);
        assertThat(Keyed.visited(container)).containsExactlyInAnyOrderElementsOf(items);
    }

    @Test
    void anIteratorNoticesThatTheBucketsGrew() {
        fill(3);
        assertFailsFast(() -> container.ensureCapacity(100));
    }

    @Test
    void anImpossibleCapacityIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> create(-1, false)).withMessageContaining("-1");
        assertThatIllegalArgumentException().isThrownBy(() -> container.ensureCapacity((1 << 28) + 1));
        assertThat(KeyedContainer.requireCapacity(1 << 28)).isEqualTo(1 << 28);
    }

    @Test
    void verifyCatchesEachKindOfDamage() {
        assertCatches(item -> container.size++, "fewer links");
        assertCatches(item -> item.inMap.next = item.inMap, "more links");
        assertCatches(item -> item.inMap.key++, "wrong bucket");
    }

    private void assertCatches(Consumer<Keyed> damage, String fault) {
        container = create(1024, false);
        damage.accept(add(1));
        assertCorrupt(fault);
    }
}
