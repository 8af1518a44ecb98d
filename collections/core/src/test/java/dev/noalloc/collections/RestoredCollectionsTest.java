package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.SnapshotException;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.Header;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What snapshots, audits and verification see of collections. */
class RestoredCollectionsTest {
    private final MemoryManager memory = MemoryManager.create();
    private final Heap heap = memory.persistent();

    @AfterEach
    void close() {
        memory.closeWithoutLeakCheck();
    }

    private long sizeOfSnapshot() {
        try (Snapshot snapshot = memory.snapshot()) {
            return snapshot.sizeBytes();
        }
    }

    @Test
    void aListIsSavedWholeOnlyIfItIsSmallOrHalfFull() {
        long empty = sizeOfSnapshot();
        NativeIntList.allocate(heap, 64);
        assertThat(sizeOfSnapshot() - empty).isGreaterThan(256);

        NativeIntList list = NativeIntList.allocate(heap, 1000);
        list.resize(499);
        long sparse = sizeOfSnapshot();
        list.add(0);
        assertThat(sizeOfSnapshot() - sparse).isBetween(2000L, 2010L);
    }

    @Test
    void aHeapOfMostlyEmptyListsIsSavedWithoutTheirCapacity() {
        for (int i = 0; i < 100; i++) {
            NativeIntList.allocate(heap, 1000).add(i);
        }

        assertThat(sizeOfSnapshot()).isLessThan(10_000);
    }

    @Test
    void aFileInWhichTwoCollectionsHaveOneStampIsRefused() throws IOException {
        Header first = NativeIntList.allocate(heap, 1).live();
        NativeIntList.allocate(heap, 1).live().setStamp(first.stamp);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (Snapshot snapshot = memory.snapshot()) {
            snapshot.writeTo(file);
        }

        try (Snapshot read = Snapshot.readFrom(new ByteArrayInputStream(file.toByteArray()))) {
            assertThatThrownBy(() -> memory.restore(read))
                    .isInstanceOf(SnapshotException.class)
                    .hasMessageContaining("two collections have one stamp");
        }
    }

    @Test
    void theAuditNamesAnOddNaNByItsRoot() {
        heap.allocate(8, 8);
        NativeIntList.allocate(heap, 1).add(-1);
        NativeFloatList speeds = NativeFloatList.root(heap, "speeds", 2);
        speeds.add(Float.NaN);
        assertThat(Bridge.manager(memory).firstOddNaN()).isNull();

        speeds.add(Float.intBitsToFloat(0xFFC00000));

        assertThat(Bridge.manager(memory).firstOddNaN()).startsWith("speeds[1]: NaN (0xffc00000), in ");
    }

    @Test
    void verifyFindsAHeaderThatDiffersFromItsBlock() {
        Header header = NativeIntList.allocate(heap, 4).live();
        List<Consumer<Header>> flips = List.of(h -> h.offset ^= 8, h -> h.bytes ^= 4, h -> h.handle ^= 1L << 40);

        for (Consumer<Header> flip : flips) {
            flip.accept(header);
            assertThatIllegalStateException().isThrownBy(memory::verify).withMessageContaining("its block differ");
            flip.accept(header);
            memory.verify();
        }
        header.parked = true;
        assertThatIllegalStateException().isThrownBy(memory::verify).withMessageContaining("wrong chain or list");
        header.parked = false;
    }
}
