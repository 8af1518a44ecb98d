package dev.noalloc.intrusive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class IntrusiveLongMapTest extends MapContract<IntrusiveLongMap<Keyed>> {
    @Override
    IntrusiveLongMap<Keyed> create(int capacity, boolean growable) {
        return growable ? IntrusiveLongMap.growable(capacity) : new IntrusiveLongMap<>(capacity);
    }

    @Override
    void add(IntrusiveLongMap<Keyed> target, Keyed item) {
        target.put(item.key, item.inMap);
    }

    @Override
    boolean tryPut(Keyed item) {
        return container.tryPut(item.key, item.inMap);
    }

    @Override
    Keyed get(long key) {
        return container.get(key);
    }

    @Override
    boolean containsKey(long key) {
        return container.containsKey(key);
    }

    @Override
    Keyed removeKey(long key) {
        return container.removeKey(key);
    }

    @Test
    void patternedKeysMakeNoLongChains() {
        LongStream powers = LongStream.range(0, 52).map(shift -> 1L << shift);
        LongStream others = LongStream.of(-1, 1000, 1_000_000_000, 832_040, (1L << 32) + 1, (1L << 32) - 1);
        LongStream.concat(powers, others).forEach(stride -> {
            container = create(4096, false);
            LongStream.range(0, 4096).forEach(i -> add(i * stride));
            assertThat(longestChain()).as("stride %d", stride).isLessThanOrEqualTo(7);
        });
    }

    @Test
    void copyingInLoopOrderMakesNoLongChains() {
        container = create(20_000, false);
        fill(20_000);
        List<Keyed> items = Keyed.visited(container);
        container = create(0, true);
        items.subList(0, 1000).forEach(item -> add(item.key));
        assertThat(longestChain()).isLessThanOrEqualTo(7);
    }

    @Test
    void loopOrderIsTheSameOnEveryMachine() {
        container = create(16, false);
        fill(8);
        assertThat(Keyed.visited(container)).hasToString("[#0, #4, #6, #3, #5, #1, #7, #2]");
    }

    @Test
    void onlyAMemberHasAKey() {
        Keyed item = add(7);
        assertThatIllegalStateException().isThrownBy(() -> container.put(8, item.inMap));
        assertThat(container.keyOf(item.inMap)).isEqualTo(7);
        assertThatIllegalStateException().isThrownBy(() -> create().keyOf(item.inMap));
    }

    @Test
    void verifyCatchesAKeyHeldTwice() {
        container.insert(add(1).key, new Keyed(1).inMap);
        assertCorrupt("does not lead to its item");
    }

    @Test
    void anItemCanBeItsOwnLink() {
        class Entry extends HashLink<Entry> {}
        IntrusiveLongMap<Entry> map = new IntrusiveLongMap<>(1);
        Entry entry = new Entry();
        map.put(1, entry);
        assertThat(map.get(1)).isSameAs(entry);
    }

    private int longestChain() {
        int longest = 0;
        for (HashLink<Keyed> head : container.buckets) {
            int length = 0;
            for (HashLink<Keyed> link = head; link != null; link = link.next) {
                longest = Math.max(longest, ++length);
            }
        }
        return longest;
    }
}
