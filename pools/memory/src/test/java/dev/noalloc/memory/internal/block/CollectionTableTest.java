package dev.noalloc.memory.internal.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.internal.AccessGuard;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import org.junit.jupiter.api.Test;

/** The handle of each collection here is its slot. */
class CollectionTableTest {
    private static final CollectionType LIST = new CollectionType("List", 1);
    private static final CollectionType MAP = new CollectionType("Map", 2);

    private final CollectionTable table = new CollectionTable();
    private final AccessGuard owner = new AccessGuard("the heap", false);

    private int add(int slot, CollectionType type, long position, int length, int capacity, long bytes) {
        table.reserve(table.size() + 1, slot + 1);
        int row = table.add(slot, type, position);
        Header header = Header.create(null, owner, owner);
        header.stamp = 100L + slot;
        header.length = length;
        header.capacity = capacity;
        header.bytes = bytes;
        header.removals = 3 * slot;
        header.word0 = 10L + slot;
        header.word1 = 20L + slot;
        header.word2 = 30L + slot;
        header.word3 = 40L + slot;
        table.store(row, header);
        return row;
    }

    @Test
    void onlyFreeSlotsAndLargeCollectionsBelowHalfFullAreSparse() {
        add(0, LIST, 0, 0, 10, 256);
        add(1, LIST, 0, 5, 10, 1000);
        assertThat(table.sparseBytes(256)).isZero();

        add(2, LIST, 0, 4, 10, 257);
        assertThat(table.sparseBytes(256)).isEqualTo(257);
        add(5, LIST, 0, 10, 10, 1000);
        assertThat(table.sparseBytes(256)).isEqualTo(257 + 2 * Integer.BYTES);
    }

    @Test
    void anExchangeStoresOneCollectionAndShowsAllOfTheOther() {
        int first = add(1, LIST, 64, 1, 2, 8);
        int second = add(2, LIST, 128, 3, 4, 16);
        add(3, LIST, Regions.position(1, 0), 0, 0, 0);
        Regions regions = new Regions("the heap");
        Header header = Header.create(null, owner, owner);
        Header expected = Header.create(null, owner, owner);
        table.load(first, header, regions);
        table.load(second, expected, regions);
        header.length = 2;

        assertThat(table.exchange(header, 3)).as("another region").isFalse();
        assertThat(table.exchange(header, 2)).isTrue();

        assertThat(header)
                .extracting("handle", "stamp", "key", "offset", "length", "capacity", "bytes")
                .containsExactly(2L, 102L, expected.key, 128L, 3, 4, 16L);
        assertThat(header.removals & Header.REMOVALS_MASK).isEqualTo(6);
        assertThat(header).extracting("word0", "word1", "word2", "word3").containsExactly(12L, 22L, 32L, 42L);
        table.load(first, header, regions);
        assertThat(header.length).isEqualTo(2);
    }

    @Test
    void aRowKeepsItsTypeThroughMovesAndRemovals() {
        add(0, LIST, 8, 0, 0, 0);
        add(1, MAP, 16, 0, 0, 0);

        table.move(table.row(1), Regions.position(127, 24));
        table.remove(0);
        table.flipHandles(1L << 40);

        table.verify();
        assertThat(table.row(0)).isEqualTo(CollectionTable.NONE);
        assertThat(table.type(table.row(1))).isSameAs(MAP);
        assertThat(table.position(table.row(1))).isEqualTo(Regions.position(127, 24));
        assertThat(table.handle(table.row(1))).isEqualTo((1L << 40) + 1);
    }

    @Test
    void aTableThatIsReservedLikeAnotherTakesItsCollectionsWithoutGrowing() {
        for (int slot = 0; slot < 50; slot++) {
            add(2 * slot, slot % 2 == 0 ? LIST : MAP, 0, 0, 0, 0);
        }
        CollectionTable twin = new CollectionTable();

        twin.reserveLike(table);

        long reserved = twin.bookkeepingBytes();
        assertThat(reserved).isBetween(50 * 72 + 100 * 4L, 2 * (50 * 72 + 100 * 4L));
        assertThat(twin.numberOf(MAP)).isOne();
        for (int slot = 0; slot < 50; slot++) {
            twin.add(2L * slot, slot % 2 == 0 ? LIST : MAP, 0);
        }
        assertThat(twin.bookkeepingBytes()).isEqualTo(reserved);
    }

    @Test
    void verifyFindsASlotWithAnothersRowAndARowWithNoSlot() {
        add(0, LIST, 0, 0, 0, 0);
        table.flipHandles(1);
        assertThatIllegalStateException().isThrownBy(table::verify).withMessageContaining("another's row");

        add(0, LIST, 0, 0, 0, 0);
        assertThatIllegalStateException().isThrownBy(table::verify).withMessageContaining("has no slot");
    }
}
