package dev.noalloc.intrusive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class LinkTableTest extends LinkTableFixture {
    @Test
    void numbersItsRowsInOrder() {
        Row z = new Row("z");
        assertThat(table.register(z)).isEqualTo(5);
        assertThat(table.slotOf(c)).isEqualTo(2);
        assertThat(table.get(5)).isSameAs(z);
        assertThat(table.slotCount()).isEqualTo(6);
        assertThat(table.capacity()).isEqualTo(7);
        assertThat(table.listCount()).isEqualTo(2);
        assertThatIndexOutOfBoundsException().isThrownBy(() -> table.get(6));
    }

    @Test
    void knowsEachRowsList() {
        table.addLast(OTHER, x);
        assertThat(List.of(a, x, y)).map(table::listOf).containsExactly(MAIN, OTHER, -1);
    }

    @Test
    void movesTheFrontOfOneListToTheBackOfAnother() {
        assertThat(table.moveLastFrom(MAIN, OTHER)).isNull();
        assertThat(table.moveLastFrom(MAIN, MAIN)).isSameAs(a);
        assertThat(table.moveLastFrom(OTHER, MAIN)).isSameAs(b);
        assertLists("ca", "b");
    }

    @Test
    void movesARowByItsSlotUnlessThatIsVacant() {
        table.moveSlotLast(OTHER, 1);
        assertLists("ac", "b");

        table.unregister(b);

        assertThat(List.of(a, b, x)).map(table::isRegistered).containsExactly(true, false, true);
        assertThatIllegalStateException()
                .isThrownBy(() -> table.moveSlotLast(MAIN, 1))
                .withMessageContaining("vacant");
        assertThatIndexOutOfBoundsException().isThrownBy(() -> table.moveSlotLast(MAIN, -1));
        assertLists("ac", "");
    }

    @Test
    void stepsBackFromSlotToSlot() {
        assertThat(List.of(2, 1, 0)).map(table::slotBefore).containsExactly(1, 0, -1);
        assertThatIllegalStateException()
                .isThrownBy(() -> table.slotBefore(table.slotOf(x)))
                .withMessageContaining("no list");
        table.unregister(b);
        assertThatIllegalStateException().isThrownBy(() -> table.slotBefore(1)).withMessageContaining("vacant");
        assertThatIndexOutOfBoundsException().isThrownBy(() -> table.slotBefore(-1));
    }

    @Test
    void aVacatedSlotTakesANewRow() {
        Row z = new Row("z");
        assertThatIllegalStateException()
                .isThrownBy(() -> table.register(1, z))
                .withMessageContaining("slot 1 is taken");
        table.unregister(b);
        assertThat(table.get(1)).isNull();
        assertLists("ac", "");
        assertThatIllegalStateException().isThrownBy(() -> table.register(1, a)).withMessageContaining("this table");
        table.register(1, z);
        assertThat(table.slotOf(z)).isEqualTo(1);
        assertThat(table.register(b)).isEqualTo(5);
    }

    @Test
    void refusesRowsThatAreNotItsOwn() {
        LinkTable<Row> elsewhere = new LinkTable<>(2, 1);
        Row twin = new Row("t");
        assertThatIllegalStateException()
                .isThrownBy(() -> table.addLast(MAIN, twin))
                .withMessageContaining("no table");
        elsewhere.register(twin);
        elsewhere.addLast(MAIN, twin);
        assertThat(table.contains(MAIN, twin)).isFalse();
        assertThatIllegalStateException()
                .isThrownBy(() -> table.remove(MAIN, twin))
                .withMessageContaining("another");
        assertThatIllegalStateException().isThrownBy(() -> table.moveLast(MAIN, twin));
        assertThatIllegalStateException().isThrownBy(() -> table.register(twin));
        assertThatIllegalStateException().isThrownBy(() -> table.unregister(twin));
        assertLists("abc", "");
    }

    @Test
    void aRefusalNamesTheSlotAndItsList() {
        assertThatIllegalStateException()
                .isThrownBy(() -> table.remove(OTHER, b))
                .withMessage("the row in slot 1 is in list 0; it cannot be removed from list 1");
    }

    @Test
    void refusesAListThatItDoesNotHave() {
        assertThatIndexOutOfBoundsException().isThrownBy(() -> table.moveLast(2, a));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> table.moveFirst(-1, a));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> table.moveLastFrom(2, MAIN));
        assertLists("abc", "");
    }

    @Test
    void refusesImpossibleSizes() {
        assertThat(new LinkTable<Row>(1, 0).isEmpty(0)).isTrue();
        assertThatIllegalArgumentException().isThrownBy(() -> new LinkTable<Row>(0, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> new LinkTable<Row>(1, -1));
        assertThatIllegalArgumentException().isThrownBy(() -> new LinkTable<Row>(1, LinkTable.MAX_CAPACITY));
    }

    @Test
    void mayGrowInsideALoop() {
        assertThat(visit(MAIN, row -> table.addLast(MAIN, item("n")))).isEqualTo("abc");
        assertLists("abcnnn", "");
    }

    @Test
    void aLoopThatHasEndedHidesNothing() {
        visit(MAIN, row -> table.moveLast(MAIN, x));
        table.addLast(MAIN, y);
        assertThat(List.of(x, y)).allMatch(row -> table.rings.nodes[row.node + IndexRings.HIDDEN_FROM] == 0);
    }

    @Test
    void verifyCatchesEachKindOfDamage() {
        assertCaught(b.node + IndexRings.PREVIOUS, c.node, "list 0 breaks at row 1 of 3");
        assertCaught(b.node + IndexRings.NEXT, 1 << 20, "breaks at row 2");
        assertCaught(b.node + IndexRings.LIST, IndexRings.node(OTHER), "breaks at row 1");
        assertCaught(a.node + IndexRings.HIDDEN_FROM, 1, "breaks at row 0");
        assertCaught(IndexRings.node(MAIN) + IndexRings.SIZE, 2, "breaks at row 2 of 2");
        assertCaught(y.node + IndexRings.LIST, IndexRings.node(MAIN), "1 rows claim a list");
        int node = x.node;
        x.node = y.node;
        assertThatIllegalStateException().isThrownBy(table::verify).withMessageContaining("slot 3");
        x.node = node;
        table.unregister(x);
        assertCaught(node + IndexRings.LIST, IndexRings.node(MAIN), "slot 3");
    }

    private void assertCaught(int offset, int damage, String message) {
        int sound = table.rings.nodes[offset];
        table.rings.nodes[offset] = damage;
        assertThatIllegalStateException().isThrownBy(table::verify).withMessageContaining(message);
        table.rings.nodes[offset] = sound;
    }

    @Test
    void askingForOneMoreEachTimeSeldomGrows() {
        LinkTable<IndexLink> table = new LinkTable<>(2, 1);
        int growths = 0;
        for (int wanted = 1; wanted <= 10_000; wanted++) {
            int before = table.capacity();
            table.ensureCapacity(wanted);
            assertThat(table.capacity()).isGreaterThanOrEqualTo(wanted);
            growths += table.capacity() == before ? 0 : 1;
        }
        assertThat(growths).isLessThan(25);
    }

    @Test
    void ensureCapacityOnlyGrowsAndRefusesWhatCannotFit() {
        LinkTable<IndexLink> table = new LinkTable<>(2, 1);
        IndexLink row = new IndexLink() {};
        table.register(row);
        table.addLast(1, row);

        table.ensureCapacity(10);
        table.ensureCapacity(0);
        for (int capacity : new int[] {-1, LinkTable.MAX_CAPACITY - 1}) {
            assertThatThrownBy(() -> table.ensureCapacity(capacity))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("from 0 to " + (LinkTable.MAX_CAPACITY - 2));
        }

        assertThat(table.capacity()).isEqualTo(10);
        assertThat(table.first(1)).isSameAs(row);
        table.verify();
    }
}
