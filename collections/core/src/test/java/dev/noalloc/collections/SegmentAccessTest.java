package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.StaleHandleException;
import dev.noalloc.memory.internal.Bytes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The checked offsets through which the Vector API reaches elements. */
class SegmentAccessTest {
    private final MemoryManager memory = MemoryManager.create();
    private final Heap heap = memory.temp();

    @AfterEach
    void close() {
        memory.close();
    }

    @Test
    void offsetsLeadToTheElementsWhereverTheListHasMoved() {
        try (var list = NativeFloatList.allocate(memory.persistent(), 2);
                var neighbour = NativeFloatList.allocate(memory.persistent(), 2)) {
            list.resize(2);
            long before = list.offsetToWrite(1, 1);
            list.segment().set(Bytes.FLOAT, before, 7);
            long address = list.segment().address();
            list.resize(1000);

            assertThat(list.segment().address()).isNotEqualTo(address);
            assertThat(list.readOnly()
                            .segment()
                            .get(Bytes.FLOAT, list.readOnly().offsetToRead(1, 1)))
                    .isEqualTo(7);
            assertThat(list.get(1)).isEqualTo(7);
            assertThat(list.readOnly().segment().isReadOnly()).isTrue();
            assertThatIndexOutOfBoundsException().isThrownBy(() -> list.offsetToRead(1, 1000));
            assertThatIndexOutOfBoundsException().isThrownBy(() -> neighbour.offsetToWrite(0, 1));
        }
    }

    @Test
    void aSegmentHasOnlyTheCollectionsOwnElements() {
        var before = NativeIntArray.allocate(heap, 4);
        var list = NativeIntList.allocate(heap, 8);
        var pool = NativePool.allocate(heap, DotView.TYPE, 4);
        var after = NativeIntArray.allocate(heap, 4);
        list.resize(3);
        long id = pool.acquire();

        list.segment().fill((byte) -1);
        pool.segment().fill((byte) -1);

        assertThat(list.segment().byteSize()).isEqualTo(3L * Integer.BYTES);
        assertThat(list.readOnly().segment().byteSize()).isEqualTo(3L * Integer.BYTES);
        assertThat(list.toArray()).containsExactly(-1, -1, -1);
        assertThat(pool.segment().byteSize()).isEqualTo(DotView.TYPE.stride());
        assertThat(pool.indexOf(id)).isZero();
        assertThat(before.toArray()).containsOnly(0);
        assertThat(after.toArray()).containsOnly(0);
    }

    @Test
    void aStructsOffsetCountsInStrides() {
        var dots = NativeArray.allocate(heap, DotView.TYPE, 4);
        assertThat(dots.offsetToWrite(3, 1) - dots.offsetToRead(0, 4)).isEqualTo(3L * DotView.TYPE.stride());
    }

    @Test
    void anExpiredArrayGivesNeitherSegmentNorOffset() {
        var array = NativeIntArray.allocate(heap, 4);
        memory.endFrame();
        assertThatThrownBy(array::segment).isInstanceOf(StaleHandleException.class);
        assertThatThrownBy(() -> array.offsetToRead(0, 1)).isInstanceOf(StaleHandleException.class);
    }
}
