package dev.noalloc.intrusive;

import static dev.noalloc.intrusive.Keyed.visited;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What every tree, map and priority queue promises about membership and loops. */
abstract class ContainerContract<L extends KeyedLink<Keyed>, S extends KeyedContainer<Keyed, L>> {
    S container = create();

    abstract S create();

    abstract L link(Keyed item);

    abstract void add(S target, Keyed item);

    abstract void verify();

    Keyed add(long key) {
        Keyed item = new Keyed(key);
        add(container, item);
        return item;
    }

    /** Adds the keys from 0 up to {@code count}. */
    List<Keyed> fill(int count) {
        List<Keyed> items = new ArrayList<>();
        for (int key = 0; key < count; key++) {
            items.add(add(key));
        }
        return items;
    }

    void assertCorrupt(String fault) {
        assertThatIllegalStateException().isThrownBy(this::verify).withMessageContaining(fault);
    }

    @Test
    void aLinkKnowsWhetherAndWhereItIs() {
        assertThat(container.isEmpty()).isTrue();
        L link = link(add(1));
        assertThat(container.isEmpty()).isFalse();
        assertThat(link.isLinked()).isTrue();
        assertThat(container.contains(link)).isTrue();
        assertThat(create().contains(link)).isFalse();

        assertThat(link.unlink()).isTrue();
        assertThat(link.unlink()).isFalse();
        assertThat(link.isLinked()).isFalse();
        assertThat(container.contains(link)).isFalse();
        assertThat(container.size()).isZero();
        assertThat(link(new Keyed(2)).unlink()).isFalse();
    }

    @Test
    void addingALinkedLinkThrowsAndChangesNothing() {
        Keyed item = add(1);
        S other = create();
        assertThatIllegalStateException()
                .isThrownBy(() -> add(container, item))
                .withMessageContaining("already in this " + container.noun());
        assertThatIllegalStateException()
                .isThrownBy(() -> add(other, item))
                .withMessageContaining("already in another");
        assertThat(visited(container)).containsExactly(item);
        assertThat(other.isEmpty()).isTrue();
    }

    @Test
    void removingThroughTheWrongContainerOrTwiceThrows() {
        L link = link(add(1));
        assertThatIllegalStateException()
                .isThrownBy(() -> create().remove(link))
                .withMessageContaining("in another");
        container.remove(link);
        assertThatIllegalStateException()
                .isThrownBy(() -> container.remove(link))
                .withMessageMatching("the link of a .*Keyed is in no (tree|map|priority queue),.*");
        verify();
    }

    @Test
    void aRemovedLinkCanJoinAnotherContainer() {
        Keyed item = fill(9).get(3);
        link(item).unlink();
        S other = create();
        add(other, item);
        assertThat(container.contains(link(item))).isFalse();
        assertThat(visited(other)).containsExactly(item);
        link(item).unlink();
        assertThat(other.size()).isZero();
        assertThat(container.size()).isEqualTo(8);
    }

    @Test
    void staysValidThroughRandomChurn() {
        Random random = new Random(1);
        List<Keyed> items = fill(200);
        for (int step = 0; step < 4000; step++) {
            Keyed item = items.get(random.nextInt(items.size()));
            if (!link(item).unlink()) {
                add(container, item);
            }
            verify();
        }
        items.removeIf(item -> !link(item).isLinked());
        assertThat(visited(container)).containsExactlyInAnyOrderElementsOf(items);
    }

    @Test
    void clearUnlinksEveryItemForReuse() {
        List<Keyed> items = fill(50);
        container.clear();
        verify();
        assertThat(container.size()).isZero();
        assertThat(items).noneMatch(item -> link(item).isLinked());
        Collections.shuffle(items, new Random(2));
        items.forEach(item -> add(container, item));
        verify();
        assertThat(visited(container)).containsExactlyInAnyOrderElementsOf(items);
    }

    @Test
    void loopsNestToAnyDepth() {
        fill(3);
        assertThat(countTuples(2)).isEqualTo(9);
        assertThat(countTuples(6)).isEqualTo(729);
    }

    private int countTuples(int depth) {
        if (depth == 0) {
            return 1;
        }
        int[] count = {0};
        container.forEach(count, (sum, item) -> sum[0] += countTuples(depth - 1));
        return count[0];
    }

    @Test
    void aCallbackMayRemoveAnyItem() {
        int count = 9;
        for (int at = 0; at < count; at++) {
            for (int victim = 0; victim < count; victim++) {
                container = create();
                fill(count);
                List<Keyed> expected = visited(container);
                Keyed trigger = expected.get(at);
                Keyed removed = victim > at ? expected.remove(victim) : expected.get(victim);
                List<Keyed> seen = new ArrayList<>();
                container.forEach(item -> {
                    seen.add(item);
                    if (item == trigger) {
                        link(removed).unlink();
                    }
                });
                assertThat(seen).isEqualTo(expected);
            }
        }
    }

    @Test
    void anInnerLoopMayRemoveWhatTheOuterWouldVisitNext() {
        fill(6);
        List<Keyed> order = visited(container);
        List<Keyed> seen = new ArrayList<>();
        container.forEach(outer -> {
            seen.add(outer);
            container.forEach(inner -> {
                if (order.indexOf(inner) < 4) {
                    link(inner).unlink();
                }
            });
        });
        assertThat(seen).containsExactly(order.get(0), order.get(4), order.get(5));
    }

    @Test
    void itemsAddedOrMovedDuringALoopAreNotVisited() {
        fill(20);
        List<Keyed> expected = visited(container);
        Keyed moved = expected.remove(10);
        List<Keyed> seen = new ArrayList<>();
        container.forEach(item -> {
            seen.add(item);
            add(100 + item.key);
            link(moved).unlink();
            add(container, moved);
        });
        assertThat(seen).isEqualTo(expected);
        assertThat(visited(container)).hasSize(39);
        verify();
    }

    @Test
    void clearEndsARunningLoop() {
        fill(5);
        List<Keyed> seen = new ArrayList<>();
        container.forEach(item -> {
            seen.add(item);
            container.clear();
        });
        assertThat(seen).hasSize(1);
    }

    @Test
    void aCallbackThatThrowsLeavesTheContainerValid() {
        fill(5);
        assertThatIllegalStateException()
                .isThrownBy(() -> container.forEach(item -> {
                    link(item).unlink();
                    throw new IllegalStateException("from the callback");
                }))
                .withMessage("from the callback");
        verify();
        assertThat(visited(container)).hasSize(4);
    }

    @Test
    void iteratorsAndStreamsGiveTheOrderOfForEach() {
        assertThat(container.iterator()).isExhausted();
        link(fill(30).get(4)).unlink();
        assertThat(container).hasSize(29).containsExactlyElementsOf(visited(container));
        assertThat(container.stream()).containsExactlyElementsOf(visited(container));
    }

    @Test
    void anIteratorRemovesWhatItLastGave() {
        fill(30);
        Iterator<Keyed> items = container.iterator();
        assertThatIllegalStateException().isThrownBy(items::remove);
        while (items.hasNext()) {
            if (items.next().key >= 2) {
                items.remove();
                assertThatIllegalStateException().isThrownBy(items::remove);
                verify();
            }
        }
        assertThatThrownBy(items::next).isInstanceOf(NoSuchElementException.class);
        assertThat(container).map(item -> item.key).containsExactlyInAnyOrder(0L, 1L);
    }

    @Test
    void anIteratorFailsFastEvenIfTheSizeIsBackWhereItWas() {
        List<Keyed> items = fill(5);
        assertFailsFast(() -> add(9));
        assertFailsFast(() -> link(items.get(0)).unlink());
        assertFailsFast(() -> {
            link(items.get(1)).unlink();
            add(container, items.get(1));
        });
        assertFailsFast(container::clear);
    }

    void assertFailsFast(Runnable change) {
        Iterator<Keyed> items = container.iterator();
        items.next();
        change.run();
        assertThatThrownBy(items::next).isInstanceOf(ConcurrentModificationException.class);
        assertThatThrownBy(items::remove).isInstanceOf(ConcurrentModificationException.class);
    }

    @Test
    void removeIfCountsWhatItRemovesAndSparesNewcomers() {
        fill(20);
        int removed = container.removeIf(item -> {
            if (item.key == 7) {
                link(item).unlink();
                add(100);
            }
            return item.key >= 2;
        });
        verify();
        assertThat(removed).isEqualTo(17);
        assertThat(container).map(item -> item.key).containsExactlyInAnyOrder(0L, 1L, 100L);
    }

    @Test
    void aNullActionIsRefusedEvenWhenEmpty() {
        assertThatNullPointerException().isThrownBy(() -> container.forEach(null));
        assertThatNullPointerException().isThrownBy(() -> container.forEach("context", null));
        assertThatNullPointerException().isThrownBy(() -> container.removeIf(null));
        assertThatNullPointerException().isThrownBy(() -> container.removeIf("context", null));
    }

    @Test
    void verifyCatchesALinkThatForgotItsOwner() {
        link(fill(3).get(1)).owner = null;
        assertCorrupt("does not know that it is here");
    }
}
