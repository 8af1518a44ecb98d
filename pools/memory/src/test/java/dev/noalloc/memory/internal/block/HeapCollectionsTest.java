package dev.noalloc.memory.internal.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.internal.AccessGuard;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The handle of each collection here is its slot. */
class HeapCollectionsTest {
    private static final CollectionType LIST = new CollectionType("List", 1);
    private static final CollectionType MAP = new CollectionType("Map", 2);

    private final MemoryManager memory = MemoryManager.create();
    private final AccessGuard owner = new AccessGuard("the heap", false);
    private HeapCollections collections = collectionsOf(owner);

    @AfterEach
    void close() {
        memory.close();
    }

    private HeapCollections collectionsOf(AccessGuard guard) {
        return new HeapCollections(Bridge.heap(memory.persistent()), guard, new Regions("the heap"));
    }

    private Header open(int slot) {
        return open(slot, LIST);
    }

    /** As a view would leave it. */
    private Header open(int slot, CollectionType type) {
        collections.makeRoom(type, slot + 1);
        Header header = collections.open(slot, type, 8L * slot, slot);
        header.addView();
        return header;
    }

    private void restore(CollectionType type, int... slots) {
        collections.clearRows();
        for (int slot : slots) {
            Header filled = collections.add(slot, type, 0);
            filled.stamp = 1000L + slot;
            collections.finishAdding(filled);
        }
        collections.afterRestore();
    }

    @Test
    void theHeaderThatWasFreedLastIsReusedWithAHigherStamp() {
        collections.reserve(20, 0);
        Header first = open(0);
        long stamp = open(100).stamp;
        collections.close(100);
        collections.close(0);
        assertThat(collections.count()).isZero();

        assertThat(open(2)).isSameAs(first);
        assertThat(first.stamp).isGreaterThan(stamp);
        assertThat(first.views).as("the stale view is no longer counted").isOne();
        assertThat(collections.count()).isOne();
    }

    @Test
    void aCollectionWithoutAViewKeepsAllOfItsStateInItsRow() {
        Header header = open(3);
        header.length = 5;
        header.capacity = Integer.MAX_VALUE;
        header.word0 = -1;
        header.word1 = 2;
        header.word2 = Long.MIN_VALUE;
        header.word3 = 4;
        header.removals = -1;
        long key = header.key;

        collections.removeView(header);
        assertThat(header.key).isEqualTo(Header.DEAD);

        assertThat(collections.header(3))
                .extracting(
                        "key", "handle", "length", "capacity", "word0", "word1", "word2", "word3", "bytes", "offset")
                .containsExactly(key, 3L, 5, Integer.MAX_VALUE, -1L, 2L, Long.MIN_VALUE, 4L, 3L, 24L);
        assertThat(Objects.requireNonNull(collections.header(3)).removals & Header.REMOVALS_MASK)
                .isEqualTo(Header.REMOVALS_MASK);
    }

    @Test
    void aLoneViewTakesItsHeaderToTheNextCollection() {
        collections.removeView(open(0));
        collections.removeView(open(2, MAP));
        Header header = open(1);
        header.length = 7;

        assertThat(collections.moveHeader(header, 2)).as("another type").isFalse();
        assertThat(collections.moveHeader(header, 1L << 28)).as("stale").isFalse();
        assertThat(collections.moveHeader(header, 5)).as("no collection").isFalse();
        assertThat(collections.moveHeader(header, 0)).isTrue();
        assertThat(header.length).isZero();
        assertThat(collections.moveHeader(header, 1)).isTrue();
        assertThat(header.length).isEqualTo(7);
    }

    @Test
    void aHeaderStaysWithItsCollectionWhileAnythingElseUsesIt() {
        collections.removeView(open(0));
        Header header = open(1);

        header.views = 2;
        assertThat(collections.moveHeader(header, 0)).isFalse();
        header.views = 1;
        header.loops = 1;
        assertThat(collections.moveHeader(header, 0)).isFalse();
        header.loops = 0;
        header.closing = true;
        collections.removeView(header);

        assertThat(collections.peek(1)).isSameAs(header);
    }

    @Test
    void aHeaderStaysHoweverManyViewsHaveBeenDropped() {
        Header header = open(0);
        header.views = Integer.MAX_VALUE / 2 + 1;

        header.addView();

        assertThat(header.views).as("it stops short of wrapping round").isEqualTo(Integer.MAX_VALUE / 2 + 1);
    }

    /** A job's thread asks, while the heap's own closes other collections and so moves rows. */
    @Test
    void aCollectionWithAHeaderIsFoundWithoutItsRow() {
        Header claimed = open(1);

        collections.clearRows();

        assertThat(collections.contains(1)).isTrue();
        assertThat(collections.contains(1 | 1L << 28)).as("another generation").isFalse();
        assertThat(collections.headerOrCopy(1)).isSameAs(claimed);
    }

    @Test
    void aHeapHoldsMoreTypesThanItFirstHasRoomFor() {
        IntStream.range(0, 100).forEach(slot -> collections.removeView(open(slot, new CollectionType("Any", slot))));

        assertThat(IntStream.range(0, 100))
                .allMatch(slot -> collections.type(slot).fingerprint() == slot);
    }

    @Test
    void aHeapThatKeepsItsHeadersGivesEachCollectionOne() {
        IntStream.range(0, 40).forEach(slot -> collections.removeView(open(slot)));

        collections.keepHeaders();
        collections.removeView(open(40));

        assertThat(IntStream.rangeClosed(0, 40).mapToObj(collections::peek)).doesNotHaveDuplicates();
    }

    @Test
    void aHeaderThatALoopStillUsesIsNotReused() {
        Header looped = open(0);
        looped.loops = 1;
        collections.close(0);
        assertThat(collections.count()).isZero();

        Header other = open(0);
        collections.close(0);

        assertThat(other).isNotSameAs(looped);
        assertThat(open(0)).isSameAs(other);
    }

    @Test
    void aRestoreIsRefusedOnlyInsideALoopOverALiveCollection() {
        open(0);
        Header looped = open(1);
        owner.loops = 1;
        assertThatNoException().isThrownBy(collections::checkNoLoop);

        looped.loops = 1;
        assertThatIllegalStateException()
                .isThrownBy(collections::checkNoLoop)
                .withMessageContaining("inside a loop over the List in heap \"persistent\"");
    }

    @Test
    void aRestoreFillsTheHeadersOfItsSlotsAndEmptiesTheRest() {
        Header kept = open(0);
        Header dropped = open(1);

        restore(LIST, 0, 5, 6);

        assertThat(kept.stamp).isEqualTo(1000);
        assertThat(dropped.stamp).isEqualTo(Header.DEAD);
        assertThat(collections.count()).isEqualTo(3);
        assertThat(owner.restores).isOne();
    }

    @Test
    void aSavedHeaderWithAViewServesOnlyItsSlotAndTypeUntilTheViewLeaves() {
        Header shown = open(0);
        collections.beforeSave();
        collections.close(0);

        assertThat(open(1)).isNotSameAs(shown);
        Header map = open(0, MAP);
        assertThat(map).isNotSameAs(shown);
        restore(LIST, 0);
        assertThat(shown.stamp).isEqualTo(1000);
        assertThat(map.stamp).isEqualTo(Header.DEAD);

        collections.close(0);
        collections.removeView(shown);
        assertThat(open(2)).isSameAs(shown);
    }

    @Test
    void parkedHeadersAreRevivedWhetherTheyAreFewOrMany() {
        List<Header> headers = IntStream.range(0, 6).mapToObj(this::open).toList();
        collections.beforeSave();

        for (int[] slots : new int[][] {{}, {4}, {}, {0, 2, 3, 5, 7, 8, 9}}) {
            restore(LIST, slots);
            assertThat(headers.stream().filter(header -> header.stamp != Header.DEAD))
                    .extracting(header -> (int) header.handle)
                    .isEqualTo(
                            IntStream.of(slots).filter(slot -> slot < 6).boxed().toList());
        }
    }

    @Test
    void aSharedHeapGivesAUsedHeaderOnlyToTheSameType() {
        collections = collectionsOf(new AccessGuard("the heap", true));
        Header list = open(0);
        collections.close(0);

        assertThat(open(0, MAP)).isNotSameAs(list);
        assertThat(open(1)).isSameAs(list);
    }

    @Test
    void findsTheFirstCollectionThatAJobWrites() {
        open(0).deny(Gate.WRITES);
        assertThat(collections.firstWritten()).isNull();

        Header written = open(1);
        written.deny(Gate.READS | Gate.WRITES);
        assertThat(collections.firstWritten()).isSameAs(written);
    }

    @Test
    void reservedRowsHeadersAndSlotsAreCountedAndAreEnough() {
        collections.removeView(open(0));
        long empty = collections.bookkeepingBytes();
        collections.reserve(101, 1000);
        long reserved = collections.bookkeepingBytes();
        IntStream.range(900, 1000).forEach(this::open);

        assertThat(reserved - empty).isBetween(1000 * 8 + 100 * 250L, 1000 * 8 + 100 * 300L);
        assertThat(collections.bookkeepingBytes()).isEqualTo(reserved);
        open(1);
        open(2);
        assertThat(collections.bookkeepingBytes()).isGreaterThan(reserved);
    }

    @Test
    void closingEndsEveryCollection() {
        List<Header> headers = List.of(open(0), open(1));

        collections.closeAll();

        assertThat(headers).allMatch(header -> header.stamp == Header.DEAD);
        assertThat(collections.count()).isZero();
    }
}
