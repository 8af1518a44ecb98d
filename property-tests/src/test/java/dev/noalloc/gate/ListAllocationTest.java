package dev.noalloc.gate;

import static dev.noalloc.gate.AllocationGate.assertNoAllocation;

import dev.noalloc.intrusive.IndexLink;
import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.intrusive.LinkTable;
import dev.noalloc.intrusive.ListLink;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("allocation")
class ListAllocationTest {
    private static final class Item extends IndexLink {
        final ListLink<Item> link = ListLink.of(this);
    }

    private final Item a = new Item();
    private final Item b = new Item();
    private final Item c = new Item();
    private final Item d = new Item();
    private final IntrusiveList<Item> list = new IntrusiveList<>();
    private final IntrusiveList<Item> other = new IntrusiveList<>();
    private final LinkTable<Item> table = new LinkTable<>(2, 4);

    private void fillList() {
        list.addLast(b.link);
        list.addFirst(a.link);
        list.addAfter(b.link, d.link);
        list.addBefore(d.link, c.link);
    }

    @Test
    void addingSteppingAndRemoving() {
        assertNoAllocation(() -> {
            fillList();
            list.after(list.first().link);
            list.before(list.last().link);
            list.pollFirst();
            list.pollLast();
            list.remove(b.link);
            c.link.unlink();
            fillList();
            list.removeFirst();
            list.removeLast();
            list.clear();
        });
    }

    @Test
    void movingSplicingAndReordering() {
        fillList();
        assertNoAllocation(() -> {
            other.moveLast(a.link);
            other.moveFirst(b.link);
            other.moveAfter(b.link, c.link);
            list.moveBefore(d.link, c.link);
            list.spliceBefore(d.link, b.link, a.link);
            other.spliceLast(list);
            list.spliceLast(other);
            list.reverse();
            list.sort((x, y) -> Integer.compare(System.identityHashCode(x), System.identityHashCode(y)));
        });
    }

    @Test
    void nestedLoopsThatChangeTheList() {
        assertNoAllocation(() -> {
            fillList();
            list.forEach(list, (outer, x) -> outer.forEach(outer, (inner, y) -> inner.moveFirst(y.link)));
            list.forEach(item -> {});
            list.removeIf(a, Item::equals);
            list.removeIf(item -> true);
        });
    }

    @Test
    void everyOperationOfATable() {
        table.register(a);
        table.register(b);
        table.register(c);
        table.register(d);
        assertNoAllocation(() -> {
            table.addLast(0, b);
            table.addFirst(0, a);
            table.addAfter(b, d);
            table.addBefore(d, c);
            table.after(table.first(0));
            table.before(table.last(0));
            table.forEach(0, table, (outer, x) -> outer.forEach(0, outer, (inner, y) -> inner.moveFirst(0, y)));
            table.forEach(0, item -> {});
            table.moveLastFrom(1, 0);
            table.moveLast(1, a);
            table.remove(1, a);
            table.pollFirst(0);
            table.pollLast(0);
            table.unregister(d);
            table.register(3, d);
            table.clear(0);
            table.clear(1);
        });
    }
}
