package dev.noalloc.memory.internal.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.internal.AccessGuard;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The handle of each collection here is its slot. */
class HeaderPoolTest {
    private static final CollectionType LIST = new CollectionType("List", 1);
    private static final CollectionType MAP = new CollectionType("Map", 2);
    private static final CollectionType SET = new CollectionType("Set", -3L << 32);

    private HeaderPool pool = new HeaderPool(null, new AccessGuard("the heap", false));

    private Header attach(int slot, CollectionType type) {
        pool.reserve(0, slot + 1);
        pool.makeRoom(type);
        Header header = pool.attach(slot, type);
        header.handle = slot;
        header.setType(type);
        header.setStamp(1);
        return header;
    }

    private Header park(int slot, CollectionType type) {
        Header header = attach(slot, type);
        header.saved = true;
        header.views = 1;
        pool.parkOrFree(header);
        return header;
    }

    @Test
    void aRestingHeaderIsDeadAndServesTheNextCollection() {
        Header first = attach(0, LIST);

        pool.rest(first);

        assertThat(first.key).isEqualTo(Header.DEAD);
        assertThat(pool.attachedCount()).isZero();
        assertThat(pool.hasNone(0)).isTrue();
        pool.verify();
        assertThat(attach(1, MAP)).isSameAs(first);
        assertThat(pool.lists.slotCount()).isOne();
    }

    @Test
    void onlyOneHeaderRestsAndNoneThatALoopUses() {
        Header looped = attach(0, LIST);
        Header second = attach(1, LIST);
        Header third = attach(2, LIST);
        looped.loops = 1;

        List.of(looped, second, third).forEach(pool::rest);

        assertThat(pool.attachedCount()).isZero();
        assertThat(List.of(attach(0, LIST), attach(1, LIST))).containsExactly(second, third);
        assertThat(attach(2, LIST)).isNotSameAs(looped);
    }

    @Test
    void freeingAllIncludesTheRestingHeader() {
        Header resting = attach(0, LIST);
        Header live = attach(1, LIST);
        pool.rest(resting);

        pool.freeAttached();

        pool.verify();
        assertThat(live.tenure).isOne();
        assertThat(List.of(attach(0, LIST), attach(1, LIST))).containsExactlyInAnyOrder(resting, live);
    }

    @Test
    void aSlotKeepsAParkedHeaderForEachType() {
        Header list = park(0, LIST);
        Header map = park(0, MAP);
        Header set = park(0, SET);
        assertThat(pool.attached(0)).isNull();
        assertThat(pool.hasNone(0)).isFalse();

        pool.free(list);

        pool.verify();
        assertThat(pool.unpark(0, LIST)).isNull();
        assertThat(pool.unpark(0, MAP)).isSameAs(map).isSameAs(pool.attached(0));
        assertThat(set.parked).isTrue();
        pool.verify();
    }

    @Test
    void aSlotBeyondTheTableHasNoHeaderAndCannotTakeOne() {
        assertThat(pool.first(0)).isNull();
        assertThat(pool.hasNone(0)).isFalse();
    }

    @Test
    void aSharedHeapFindsTheUsedHeaderOfEachType() {
        pool = new HeaderPool(null, new AccessGuard("the heap", true));
        List<Header> used = List.of(attach(0, LIST), attach(1, MAP), attach(2, SET));

        used.forEach(pool::free);

        assertThat(List.of(attach(3, LIST), attach(4, MAP), attach(5, SET))).isEqualTo(used);
    }

    @Test
    void verifyFindsAHeaderInTheWrongChainOrList() {
        Header header = attach(0, LIST);

        header.handle = 1;
        assertThatIllegalStateException().isThrownBy(pool::verify).withMessageContaining("wrong chain or list");
        header.handle = 0;
        header.parked = true;
        assertThatIllegalStateException().isThrownBy(pool::verify).withMessageContaining("wrong chain or list");
    }
}
