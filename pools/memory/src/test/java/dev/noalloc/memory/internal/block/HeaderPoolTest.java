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
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HeaderPoolTest {
    private static final CollectionType LIST = new CollectionType("List", 1);
    private static final CollectionType MAP = new CollectionType("Map", 2);

    private final MemoryManager memory = MemoryManager.create();
    private final AccessGuard owner = new AccessGuard("the heap", false);
    private final HeaderPool pool = new HeaderPool(Bridge.heap(memory.persistent()), owner);

    @AfterEach
    void close() {
        memory.close();
    }

    /** The handle of each collection here is its slot. */
    private Header open(int slot) {
        pool.makeRoom(LIST);
        return pool.open(slot, slot, LIST);
    }

    @Test
    void theHeaderThatWasFreedLastIsReusedWithAHigherStamp() {
        Header first = open(0);
        Header second = open(100);
        long stamp = second.stamp;
        pool.close(100);
        pool.close(0);
        assertThat(pool.activeCount()).isZero();

        assertThat(open(2)).isSameAs(first);
        assertThat(first.stamp).isGreaterThan(stamp);
        assertThat(pool.activeCount()).isOne();
        assertThat(owner.headers[2]).isSameAs(first);
    }

    @Test
    void aHeaderThatALoopStillUsesIsNotReused() {
        Header looped = open(0);
        looped.loops = 1;
        pool.close(0);
        assertThat(pool.activeCount()).isZero();

        Header other = open(0);
        pool.close(0);

        assertThat(other).isNotSameAs(looped);
        assertThat(open(0)).isSameAs(other);
    }

    @Test
    void aRestoreIsRefusedOnlyInsideALoopOverALiveCollection() {
        open(0);
        Header looped = open(1);
        owner.loops = 1;
        assertThatNoException().isThrownBy(pool::checkNoLoop);

        looped.loops = 1;
        assertThatIllegalStateException()
                .isThrownBy(pool::checkNoLoop)
                .withMessageContaining("inside a loop over the List in heap \"persistent\"");
    }

    @Test
    void aRestoreKeepsTheHeadersThatItRevivesAndClosesTheRest() {
        Header kept = open(0);
        Header dropped = open(1);
        int removals = kept.removals;

        pool.condemnAll();
        assertThat(pool.revive(0, 0, LIST)).isSameAs(kept);
        pool.closeCondemned();

        assertThat(kept.removals).isGreaterThan(removals);
        assertThat(dropped.stamp).isEqualTo(Header.DEAD);
        assertThat(pool.activeCount()).isOne();
    }

    @Test
    void aRestoreTakesTheNewestCondemnedHeaderBeforeItMakesOne() {
        Header older = open(0);
        Header newer = open(1);
        Header revived = open(2);

        pool.condemnAll();
        pool.revive(2, 2, LIST);
        assertThat(pool.revive(5, 5, LIST)).isSameAs(newer);
        assertThat(pool.revive(6, 6, LIST)).isSameAs(older);
        assertThat(pool.revive(7, 7, LIST)).isNotIn(older, newer, revived);
        pool.closeCondemned();

        assertThat(pool.activeCount()).isEqualTo(4);
    }

    @Test
    void aSavedHeaderWithAViewServesOnlyItsSlotAndTypeUntilTheViewLeaves() {
        Header shown = open(0);
        shown.saved = true;
        shown.views = 1;
        pool.close(0);

        assertThat(open(1)).isNotSameAs(shown);
        pool.makeRoom(MAP);
        assertThat(pool.open(0, 0, MAP)).isNotSameAs(shown);
        pool.condemnAll();
        assertThat(pool.revive(0, 0, LIST)).isSameAs(shown);
        pool.closeCondemned();

        pool.close(0);
        pool.removeView(shown);
        assertThat(open(2)).isSameAs(shown);
    }

    @Test
    void aSharedHeapGivesAUsedHeaderOnlyToTheSameType() {
        HeaderPool shared = new HeaderPool(Bridge.heap(memory.persistent()), new AccessGuard("the heap", true));
        shared.makeRoom(LIST);
        Header list = shared.open(0, 0, LIST);
        shared.close(0);

        shared.makeRoom(MAP);
        assertThat(shared.open(0, 0, MAP)).isNotSameAs(list);
        shared.makeRoom(LIST);
        assertThat(shared.open(1, 1, LIST)).isSameAs(list);
    }

    @Test
    void aRestoreThatChangesTheTypeInTheNewestSlotStillClosesTheOthers() {
        Header older = open(0);
        open(1);

        pool.condemnAll();
        Header map = pool.revive(1, 1, MAP);
        pool.closeCondemned();

        assertThat(older.stamp).isEqualTo(Header.DEAD);
        assertThat(pool.get(1)).isSameAs(map);
        assertThat(pool.activeCount()).isOne();
    }

    @Test
    void findsTheFirstCollectionThatAJobWrites() {
        open(0).deny(Gate.WRITES);
        assertThat(pool.firstWritten()).isNull();

        Header written = open(1);
        written.deny(Gate.READS | Gate.WRITES);
        assertThat(pool.firstWritten()).isSameAs(written);
    }

    @Test
    void reservedHeadersAndSlotsAreCountedAndAreEnough() {
        long empty = pool.bookkeepingBytes();
        pool.reserve(100, 1000);
        long reserved = pool.bookkeepingBytes();
        IntStream.range(900, 1000).forEach(this::open);

        assertThat(empty).isPositive();
        assertThat(reserved - empty).isBetween(1000 * 8 + 100 * 200L, 1000 * 8 + 100 * 240L);
        assertThat(pool.bookkeepingBytes()).isEqualTo(reserved);
        open(0);
        assertThat(pool.bookkeepingBytes()).isGreaterThan(reserved);
    }

    @Test
    void closingEndsEveryCollection() {
        List<Header> headers = List.of(open(0), open(1));

        pool.closeAll();

        assertThat(headers).allMatch(header -> header.stamp == Header.DEAD);
    }
}
