package dev.noalloc.intrusive;

import static dev.noalloc.intrusive.Keyed.visited;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class IntrusiveLongTreeTest extends TreeContract<IntrusiveLongTree<Keyed>> {
    @Override
    IntrusiveLongTree<Keyed> create() {
        return new IntrusiveLongTree<>();
    }

    @Override
    void add(IntrusiveLongTree<Keyed> target, Keyed item) {
        target.add(item.key, item.inTree);
    }

    @Override
    Keyed[] around(long key) {
        var tree = container;
        return new Keyed[] {tree.lower(key), tree.floor(key), tree.get(key), tree.ceiling(key), tree.higher(key)};
    }

    @Override
    void forEachInRange(long from, long to, Consumer<Keyed> action) {
        container.forEachInRange(from, to, action);
    }

    @Test
    void updateMovesALinkBehindItsNewEquals() {
        List<Keyed> items = fill(3);
        container.update(1, items.get(0).inTree);
        assertThat(visited(container)).containsExactly(items.get(1), items.get(0), items.get(2));
        assertThat(container.keyOf(items.get(0).inTree)).isEqualTo(1);
        assertThat(container.firstKey()).isEqualTo(1);
        assertThat(container.lastKey()).isEqualTo(2);
    }

    @Test
    void aRefusedAddKeepsTheKey() {
        Keyed item = add(7);
        assertThatIllegalStateException().isThrownBy(() -> container.add(8, item.inTree));
        assertThat(container.keyOf(item.inTree)).isEqualTo(7);
    }

    @Test
    void whatHasNoKeyIsRefused() {
        assertThatExceptionOfType(NoSuchElementException.class).isThrownBy(container::firstKey);
        assertThatExceptionOfType(NoSuchElementException.class).isThrownBy(container::lastKey);
        assertThatIllegalStateException().isThrownBy(() -> container.keyOf(new Keyed(1).inTree));
        assertThatIllegalStateException().isThrownBy(() -> container.update(1, new Keyed(1).inTree));
        assertThatNullPointerException().isThrownBy(() -> TreeLink.of(null));
        assertThatNullPointerException().isThrownBy(() -> container.forEachInRange(0, 1, null));
    }

    @Test
    void anItemCanBeItsOwnLink() {
        class Timer extends TreeLink<Timer> {}
        IntrusiveLongTree<Timer> tree = new IntrusiveLongTree<>();
        Timer timer = new Timer();
        tree.add(1, timer);
        assertThat(tree.first()).isSameAs(timer);
    }
}
