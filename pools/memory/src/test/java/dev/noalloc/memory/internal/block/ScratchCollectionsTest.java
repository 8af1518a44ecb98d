package dev.noalloc.memory.internal.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.internal.AccessGuard;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import org.junit.jupiter.api.Test;

/** Heaps without rows, and the ways to a header other than a view's. The handle of each collection here is its slot. */
class ScratchCollectionsTest {
    private static final CollectionType LIST = new CollectionType("List", 1);
    private static final long SALT = 1L << 40;

    private final HeapCollections collections = collectionsOf(false);

    private static HeapCollections collectionsOf(boolean shared) {
        return new HeapCollections(null, new AccessGuard("the heap", shared), new Regions("the heap"));
    }

    private static Header open(HeapCollections in, int slot) {
        in.makeRoom(LIST, slot + 1);
        Header header = in.open(slot, LIST, 0, 8);
        header.views = 1;
        return header;
    }

    @Test
    void aCollectionIsFoundByItsSlotAndHandleWithOrWithoutRows() {
        for (HeapCollections each : new HeapCollections[] {collections, collectionsOf(true)}) {
            open(each, 1);

            assertThat(each.has(0)).isFalse();
            assertThat(each.has(1)).isTrue();
            assertThat(each.type(1)).isSameAs(LIST);
            assertThat(each.contains(1)).isTrue();
            assertThat(each.contains(SALT + 1)).isFalse();
            assertThat(each.contains(0)).isFalse();
        }
    }

    @Test
    void aCollectionOfASharedHeapKeepsItsHeaderWhenItsLastViewLeaves() {
        HeapCollections shared = collectionsOf(true);
        Header header = open(shared, 0);

        shared.removeView(header);

        assertThat(header.stamp).isNotEqualTo(Header.DEAD);
        assertThat(shared.count()).isOne();
    }

    @Test
    void aScratchCollectionEndsOnlyOnce() {
        collections.doWithoutRows();
        Header header = open(collections, 0);

        assertThat(collections.closeScratch(header)).isTrue();
        assertThat(collections.closeScratch(header)).isFalse();
        assertThat(collections.count()).isZero();
    }

    @Test
    void aJobGetsACopyOfItsOwnOfACollectionThatHasNoHeader() {
        Header shown = open(collections, 0);
        collections.removeView(open(collections, 1));

        assertThat(collections.headerOrCopy(0)).isSameAs(shown);
        assertThat(collections.headerOrCopy(1)).isNotSameAs(collections.headerOrCopy(1));
        assertThat(collections.headerOrCopy(1).handle).isOne();
        assertThat(collections.headerOrCopy(2)).isNull();
    }

    @Test
    void aViewThatJoinsAnotherIsCountedThereAndLeavesItsOwnHeader() {
        Header left = open(collections, 0);
        Header joined = open(collections, 1);
        assertThat(collections.join(left, SALT + 1, LIST.fingerprint())).isNull();
        assertThat(collections.join(left, 1, LIST.fingerprint() + 1)).isNull();

        assertThat(collections.join(left, 1, LIST.fingerprint())).isSameAs(joined);

        assertThat(joined.views).isEqualTo(2);
        assertThat(left.stamp).isEqualTo(Header.DEAD);
    }

    @Test
    void flippingReachesTheHandlesInHeadersAndInRows() {
        Header shown = open(collections, 0);
        collections.removeView(open(collections, 1));

        collections.flipHandles(SALT);

        assertThat(shown.handle).isEqualTo(SALT);
        assertThat(collections.contains(SALT + 1)).isTrue();
    }

    @Test
    void aCollectionThatNoSnapshotHoldsParksNoHeader() {
        collections.beforeSave();
        Header header = open(collections, 0);

        collections.close(0);

        assertThat(header.parked).isFalse();
    }

    @Test
    void aHeapThatIsReservedLikeAnotherTakesItsCollectionsWithoutGrowing() {
        for (int slot = 0; slot < 40; slot++) {
            collections.removeView(open(collections, slot));
        }
        HeapCollections twin = collectionsOf(false);
        twin.reserveLike(collections, 40);
        long reserved = twin.bookkeepingBytes();

        for (int slot = 0; slot < 40; slot++) {
            twin.removeView(open(twin, slot));
        }

        assertThat(twin.bookkeepingBytes()).isEqualTo(reserved);
    }
}
