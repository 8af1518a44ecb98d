package dev.noalloc.intrusive;

import static dev.noalloc.intrusive.Keyed.visited;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What both trees promise about order. */
abstract class TreeContract<S extends RedBlackTree<Keyed>> extends ContainerContract<TreeLink<Keyed>, S> {
    /** Returns the results of lower, floor, get, ceiling and higher. */
    abstract Keyed[] around(long key);

    abstract void forEachInRange(long from, long to, Consumer<Keyed> action);

    @Override
    TreeLink<Keyed> link(Keyed item) {
        return item.inTree;
    }

    @Override
    void verify() {
        container.verify();
    }

    @Test
    void equalKeysStayInOrderOfArrival() {
        List<Keyed> items = Arrays.stream(new long[] {5, 5, 1, 9, 1, 5, 9})
                .mapToObj(this::add)
                .toList();
        assertThat(visited(container).stream().map(items::indexOf)).containsExactly(2, 4, 0, 1, 5, 3, 6);
        verify();
    }

    @Test
    void searchesFindTheNearEndOfARunOfEqualKeys() {
        assertThat(around(0)).containsOnlyNulls();
        Keyed min = add(Long.MIN_VALUE);
        Keyed early = add(5);
        Keyed max = add(Long.MAX_VALUE);
        add(5);
        Keyed late = add(5);
        assertThat(around(4)).containsExactly(min, min, null, early, early);
        assertThat(around(5)).containsExactly(min, late, early, early, max);
        assertThat(around(6)).containsExactly(late, late, null, max, max);
        assertThat(around(Long.MIN_VALUE)).containsExactly(null, min, min, min, early);
        assertThat(around(Long.MAX_VALUE)).containsExactly(late, max, max, max, null);
        max.inTree.unlink();
        assertThat(around(6)).containsExactly(late, late, null, null, null);
    }

    @Test
    void steppingOffEitherEndGivesNull() {
        List<Keyed> items = fill(20);
        for (int i = 0; i < 20; i++) {
            assertThat(container.before(items.get(i).inTree)).isSameAs(i == 0 ? null : items.get(i - 1));
            assertThat(container.after(items.get(i).inTree)).isSameAs(i == 19 ? null : items.get(i + 1));
        }
        assertThatIllegalStateException().isThrownBy(() -> container.after(new Keyed(0).inTree));
        assertThatIllegalStateException().isThrownBy(() -> container.before(new Keyed(0).inTree));
    }

    @Test
    void theReversedViewDescends() {
        Iterable<Keyed> descending = container.reversed();
        fill(4);
        assertThat(descending).map(item -> item.key).containsExactly(3L, 2L, 1L, 0L);
    }

    @Test
    void theEndsFollowPolling() {
        List<Keyed> items = fill(20);
        for (int i = 0; i < 10; i++) {
            assertThat(container.first()).isSameAs(items.get(i)).isSameAs(container.pollFirst());
            assertThat(container.last()).isSameAs(items.get(19 - i)).isSameAs(container.pollLast());
            verify();
        }
        assertThat(new Keyed[] {container.first(), container.last(), container.pollFirst(), container.pollLast()})
                .containsOnlyNulls();
    }

    @Test
    void aRangeIncludesItsStartAndNotItsEnd() {
        List<Keyed> items = fill(10);
        assertThat(range(3, 6)).isEqualTo(items.subList(3, 6));
        assertThat(range(-5, 50)).isEqualTo(items);
        assertThat(range(4, 4)).isEmpty();
        assertThat(range(10, 20)).isEmpty();
        assertThatIllegalArgumentException().isThrownBy(() -> range(6, 3)).withMessageContaining("reversed");
    }

    @Test
    void aRangeStillEndsWhenTheItemAtItsEndIsRemoved() {
        List<Keyed> items = fill(10);
        List<Keyed> seen = new ArrayList<>();
        forEachInRange(2, 6, item -> {
            seen.add(item);
            items.subList(5, 8).forEach(victim -> victim.inTree.unlink());
            add(5);
        });
        assertThat(seen).isEqualTo(items.subList(2, 5));
    }

    @Test
    void verifyCatchesEachKindOfDamage() {
        assertCatches(tree -> tree.root.red = true, "root is red");
        assertCatches(tree -> tree.first.red = true, "out of balance");
        assertCatches(tree -> tree.last.parent.red = true, "red parent");
        assertCatches(tree -> tree.last.parent = null, "wrong parent");
        assertCatches(tree -> tree.first = tree.root, "leftmost");
        assertCatches(tree -> tree.last = tree.root, "rightmost");
        assertCatches(tree -> tree.size++, "size is wrong");
        assertCatches(tree -> tree.first.key = tree.first.item.key = 7, "out of order");
        assertCatches(
                tree -> {
                    tree.first.key = tree.first.item.key = tree.root.item.key;
                    tree.first.stamp = tree.root.stamp;
                },
                "order of arrival");
    }

    private void assertCatches(Consumer<S> damage, String fault) {
        container = create();
        fill(4);
        damage.accept(container);
        assertCorrupt(fault);
    }

    private List<Keyed> range(long from, long to) {
        List<Keyed> items = new ArrayList<>();
        forEachInRange(from, to, items::add);
        return items;
    }
}
