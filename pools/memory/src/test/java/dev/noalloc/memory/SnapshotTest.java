package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SnapshotTest extends SnapshotFixture {
    @Test
    void theSameCallsAfterARestoreGiveTheSameHandlesPlacesAndChecksum() {
        churn(memory, 1);
        long checksum = memory.checksum();
        Snapshot before = memory.snapshot();
        List<Object> first = churn(memory, 2);

        memory.restore(before);
        assertThat(memory.checksum()).isEqualTo(checksum);
        assertThat(churn(memory, 2)).isEqualTo(first);

        MemoryManager other = newManager();
        churn(other, 3);
        other.restore(before);
        assertThat(churn(other, 2)).isEqualTo(first);
    }

    @Test
    void aRestoreRevivesWhatWasFreedAndEndsWhatWasBorn() {
        for (Heap heap : List.of(world, level, level.opposite())) {
            long old = heap.allocate(24, 8);
            heap.putLong(old, 16, 42);
            Snapshot before = memory.snapshot();
            heap.free(old);
            long young = heap.allocate(24, 8);

            memory.restore(before);
            assertThat(heap.getLong(old, 16)).isEqualTo(42);
            assertThat(heap.isLive(young)).isFalse();
        }
    }

    @Test
    void aMarkWorksAfterARestore() {
        long outer = level.mark();
        level.allocate(100, 4);
        long inner = level.mark();
        level.allocate(100, 4);
        Snapshot before = memory.snapshot();
        level.rewind(outer);

        memory.restore(before);
        level.rewind(inner);
        assertThat(level.usedBytes()).isEqualTo(100);
    }

    @Test
    void excludedAndSharedHeapsAreLeftAlone() {
        long checksum = memory.checksum();
        Snapshot before = memory.snapshot();
        for (Heap heap : List.of(memory.generalHeap("cache"), memory.generalHeap("shared"))) {
            long block = heap.allocate(8, 8);
            heap.pinAddress(block);
            assertThat(memory.checksum()).isEqualTo(checksum);
            memory.restore(before);
            heap.unpin(block);
            assertRefused(() -> memory.checksum(heap)).hasMessageContaining("outside this manager's snapshots");
            assertRefused(() -> memory.setRoot("r", block)).hasMessageContaining("outside this manager's snapshots");
        }
    }

    @Test
    void aRestoreExpiresTheFrameHeapsAndSetsTheFrame() {
        memory.endFrame();
        long scratch = memory.tempJob().allocate(8, 8);
        long checksum = memory.checksum();
        Snapshot before = memory.snapshot();
        memory.endFrame();
        assertThat(memory.checksum()).isEqualTo(checksum);

        memory.restore(before);
        assertThat(memory.tempJob().isLive(scratch)).isFalse();
        assertThat(memory.frame()).isEqualTo(before.frame()).isEqualTo(1);
    }

    @Test
    void heldMemoryRefusesSnapshotAndRestoreAndKeepsTheOldSnapshot() {
        long block = world.allocate(8, 8);
        Snapshot before = memory.snapshot();
        world.putInt(block, 0, 7);
        world.pinAddress(block);
        assertRefused(() -> memory.snapshot(before)).hasMessageContaining("is pinned");
        assertRefused(() -> memory.restore(before)).hasMessageContaining("is pinned");
        world.unpin(block);

        long scratch = memory.temp().allocate(8, 8);
        memory.temp().pinAddress(scratch);
        assertRefused(() -> memory.restore(before)).hasMessageContaining("\"temp\" is pinned");
        memory.temp().unpin(scratch);

        memory.restore(before);
        assertThat(world.getInt(block, 0)).isZero();
    }

    @Test
    void aWritingJobsHoldRefusesChecksumsToo() {
        Header header = world.allocator.port.create(new CollectionType("Grid", 1), 8, 8);
        Snapshot before = memory.snapshot();
        header.heap.hold(header);
        header.deny(Gate.ANY);
        for (Runnable call : List.<Runnable>of(memory::snapshot, memory::checksum, () -> memory.restore(before))) {
            assertThatThrownBy(call::run).hasMessageContaining("complete the job first");
        }
        header.heap.release(header);
    }

    @Test
    void regionsThatWereAddedOrTrimmedAreAsTheyWere() {
        world.allocate(8, 8);
        Snapshot small = memory.snapshot();
        long smallBytes = world.stats().reservedBytes();
        long first = world.allocate(5 << 20, 8);
        long second = world.allocate(12 << 20, 8);
        world.putInt(second, 11 << 20, 7);
        world.free(first);
        assertThat(world.trim()).isPositive();
        Snapshot withAGap = memory.snapshot();
        List<Extent> extents = world.walk();

        memory.restore(small);
        assertThat(world.stats().reservedBytes()).isEqualTo(smallBytes);
        world.allocate(6 << 20, 8);
        world.allocate(20 << 20, 8);
        memory.restore(withAGap);
        assertThat(world.walk()).isEqualTo(extents);
        assertThat(world.getInt(second, 11 << 20)).isEqualTo(7);
    }

    @Test
    void aSnapshotCostsWhatIsInUse() {
        world.free(world.allocate(30 << 20, 8));
        world.allocate(1000, 8);
        assertThat(memory.snapshot().sizeBytes()).isBetween(1000L, 2000L);
    }

    @Test
    void tagsComeBackByNameAndAreNoPartOfTheChecksum() {
        memory.endFrame();
        long block = world.allocate(100, 8);
        long checksum = memory.checksum();
        world.setTag(block, memory.tag("ai"));
        assertThat(memory.checksum()).isEqualTo(checksum);

        MemoryManager other = newManager();
        GeneralHeap copy = other.generalHeap("world");
        copy.allocate(50, 8, other.tag("audio"));
        other.restore(memory.snapshot());
        assertThat(copy.tagOf(block)).isSameAs(other.tag("ai"));
        assertThat(copy.birthFrameOf(block)).isEqualTo(1);
        assertThat(copy.tagStats(other.tag("ai")).liveBytes()).isEqualTo(100);
        assertThat(copy.tagStats(other.tag("audio")).liveBlocks()).isZero();
    }

    @Test
    void rootsArePartOfTheStateButTheirOrderIsNot() {
        long block = world.allocate(8, 8);
        long bare = memory.checksum();
        memory.setRoot("b", block);
        memory.setRoot("a", block);
        long named = memory.checksum();
        Snapshot before = memory.snapshot();
        memory.setRoot("a", 0);
        memory.setRoot("b", 0);
        assertThat(memory.checksum()).isEqualTo(bare).isNotEqualTo(named);
        memory.setRoot("a", block);
        memory.setRoot("b", block);
        assertThat(memory.checksum()).isEqualTo(named);

        memory.setRoot("c", block);
        memory.restore(before);
        assertThat(memory.root("a")).isEqualTo(block);
        assertRefused(() -> memory.root("c")).hasMessage("there is no root \"c\"; the roots are [a, b]");
        world.free(block);
        assertRefused(() -> memory.setRoot("c", block)).isInstanceOf(StaleHandleException.class);
    }

    @Test
    void everyBitOfABlockChangesItsHeapsChecksumAndNoOthers() {
        int bytes = 2 * 64 + 8 + 3;
        long block = world.allocate(bytes, 8);
        long stack = memory.checksum(level);
        Set<Long> sums = new HashSet<>(Set.of(memory.checksum(world)));
        for (int bit = 0; bit < 8 * bytes; bit++) {
            world.putByte(block, bit / 8, (byte) (1 << (bit % 8)));
            sums.add(memory.checksum(world));
            world.putByte(block, bit / 8, (byte) 0);
        }
        assertThat(sums).hasSize(8 * bytes + 1);
        assertThat(memory.checksum(level)).isEqualTo(stack);
    }

    @Test
    void deadBytesAreNoPartOfTheChecksum() {
        MemoryManager other = newManager();
        for (MemoryManager each : List.of(memory, other)) {
            GeneralHeap heap = each.generalHeap("world");
            long block = heap.allocate(1000, 8);
            heap.fill(block, 0, 1000, (byte) (heap.equals(world) ? 1 : 2));
            heap.free(block);
            heap.allocate(3, 8);
        }
        assertThat(memory.checksum()).isEqualTo(other.checksum());
    }

    @Test
    void anotherThreadIsRefused() {
        Snapshot before = memory.snapshot();
        RollbackRing ring = RollbackRing.create(memory, 1);
        ManagedValues<String> names = ManagedValues.create(memory, "names", TEXT);
        for (Runnable call : List.<Runnable>of(
                memory::snapshot, memory::checksum, () -> memory.restore(before), ring::save, () -> names.add("a"))) {
            assertRefused(CompletableFuture.runAsync(call)::join).hasCauseInstanceOf(WrongThreadException.class);
        }
    }

    @Test
    void anotherThreadMayUseNeitherARingNorManagedValues() {
        RollbackRing ring = RollbackRing.create(memory, 1);
        ManagedValues<String> names = ManagedValues.create(memory, "names", TEXT);
        long name = names.add("Ada");
        for (Runnable call : List.<Runnable>of(
                () -> RollbackRing.create(memory, 1),
                () -> ring.reserve(1024),
                ring::size,
                ring::clear,
                ring::close,
                () -> ManagedValues.create(memory, "others", TEXT),
                () -> names.get(name),
                () -> names.set(name, "Grace"),
                () -> names.isLive(name),
                names::size)) {
            assertRefused(CompletableFuture.runAsync(call)::join).hasCauseInstanceOf(WrongThreadException.class);
        }
    }

    @Test
    void theOrderInWhichTablesWereCreatedIsNoPartOfTheState() {
        MemoryManager other = newManager();
        ManagedValues<String> otherTowns = ManagedValues.create(other, "towns", TEXT);
        ManagedValues.create(other, "names", TEXT).add("Ada");
        otherTowns.add("Ely");
        ManagedValues.create(memory, "names", TEXT).add("Ada");
        ManagedValues.create(memory, "towns", TEXT).add("Ely");

        assertThat(other.checksum()).isEqualTo(memory.checksum());
    }
}
