package dev.noalloc.intrusive;

import static dev.noalloc.intrusive.Keyed.visited;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class IntrusiveTreeTest extends TreeContract<IntrusiveTree<Keyed>> {
    private Runnable inComparator = () -> {};

    @Override
    IntrusiveTree<Keyed> create() {
        return new IntrusiveTree<>((a, b) -> {
            inComparator.run();
            return Long.compare(a.key, b.key);
        });
    }

    @Override
    void add(IntrusiveTree<Keyed> target, Keyed item) {
        target.add(item.inTree);
    }

    @Override
    Keyed[] around(long key) {
        var tree = container;
        Keyed at = new Keyed(key);
        return new Keyed[] {tree.lower(at), tree.floor(at), tree.get(at), tree.ceiling(at), tree.higher(at)};
    }

    @Override
    void forEachInRange(long from, long to, Consumer<Keyed> action) {
        container.forEachInRange(new Keyed(from), new Keyed(to), action);
    }

    @Test
    void aComparatorThatReentersIsRefusedAndNothingChanges() {
        List<Keyed> items = fill(5);
        Keyed extra = new Keyed(9);
        List<Runnable> reentries = List.of(
                () -> items.get(2).inTree.unlink(),
                () -> container.pollFirst(),
                () -> container.clear(),
                () -> container.get(extra),
                () -> add(7));
        List<Runnable> calls =
                List.of(() -> container.add(extra.inTree), () -> container.floor(extra), () -> container.verify());
        for (Runnable reentry : reentries) {
            inComparator = reentry;
            for (Runnable call : calls) {
                assertThatIllegalStateException().isThrownBy(call::run).withMessageContaining("called back");
            }
        }
        inComparator = () -> {};
        verify();
        assertThat(visited(container)).isEqualTo(items);
        assertThat(extra.inTree.isLinked()).isFalse();
    }

    @Test
    void aLinkCanUnlinkUnlessItsOwnTreeIsComparing() {
        Keyed member = add(1);
        Keyed former = add(2);
        former.inTree.unlink();
        inComparator = () -> assertThat(List.of(member, former, new Keyed(3)))
                .map(item -> item.inTree.canUnlink())
                .containsExactly(false, true, true);
        assertThat(container.get(member)).isSameAs(member);
        assertThat(member.inTree.canUnlink()).isTrue();
    }

    @Test
    void aLinkedLinkIsRefusedBeforeTheComparatorRuns() {
        Keyed item = add(1);
        inComparator = () -> {
            throw new AssertionError("compared");
        };
        assertThatIllegalStateException().isThrownBy(() -> container.add(item.inTree));
    }

    @Test
    void aComparatorCannotPutOneLinkInTwoTrees() {
        add(1);
        Keyed item = new Keyed(2);
        IntrusiveLongTree<Keyed> other = new IntrusiveLongTree<>();
        inComparator = () -> other.add(0, item.inTree);
        assertThatIllegalStateException().isThrownBy(() -> container.add(item.inTree));
        assertThat(container.size()).isOne();
        other.verify();
    }

    @Test
    void removalWorksAfterTheSortKeyHasChanged() {
        Keyed item = fill(9).get(4);
        item.key = -1;
        container.remove(item.inTree);
        verify();
    }

    @Test
    void nullsAreRefused() {
        assertThatNullPointerException().isThrownBy(() -> new IntrusiveTree<Keyed>(null));
        assertThatNullPointerException().isThrownBy(() -> container.get(null));
        assertThatNullPointerException().isThrownBy(() -> forEachInRange(0, 1, null));
    }
}
