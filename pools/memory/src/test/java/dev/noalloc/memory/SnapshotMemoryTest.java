package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.memory.internal.NativeBuffer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Who owns a snapshot's memory, and how much it takes. */
class SnapshotMemoryTest extends SnapshotFixture {
    /** In a JVM of its own, where nothing else takes or frees such memory. */
    static final class Owner {
        private Owner() {}

        public static void main(String[] args) throws InterruptedException {
            MemoryManager memory = MemoryManager.create();
            RollbackRing ring = RollbackRing.create(memory, 4);
            for (int frame = 0; frame < 32; frame++) {
                memory.persistent().allocate(1 << 20, 8);
                ring.save();
                memory.endFrame();
            }
            System.out.print((NativeBuffer.openBytes() < 5 * (32 << 20)) + " ");
            ring.close();
            memory.snapshot().close();
            System.out.print((NativeBuffer.openBytes() < 1 << 20) + " ");
            long peak = 0;
            for (int i = 0; i < 20; i++) {
                memory.snapshot();
                Thread.sleep(5);
                peak = Math.max(peak, NativeBuffer.openBytes());
            }
            System.out.print(peak < 10 * (32 << 20));
            memory.closeWithoutLeakCheck();
        }
    }

    @Test
    void memoryIsFreedOnGrowthOnCloseAndIfNeverClosed() throws IOException, InterruptedException {
        assertThat(OtherJvm.run(Owner.class, "-Xmx32m")).isEqualTo("true true true");
    }

    static final class Closer {
        private Closer() {}

        public static void main(String[] args) {
            MemoryManager memory = MemoryManager.create();
            memory.persistent().allocate(20 << 20, 8);
            takeTwoAndClose(memory);
            WeakReference<Object> untilACollection = new WeakReference<>(new Object());
            for (int frame = 0; frame < 5; frame++) {
                takeTwoAndClose(memory);
            }
            System.out.print(untilACollection.refersTo(null));
            memory.closeWithoutLeakCheck();
        }

        private static void takeTwoAndClose(MemoryManager memory) {
            Snapshot first = memory.snapshot();
            memory.snapshot().close();
            first.close();
        }
    }

    @Test
    void snapshotsThatAreClosedStartNoFurtherCollection() throws IOException, InterruptedException {
        assertThat(OtherJvm.run(Closer.class, "-Xmx32m", "-Xmn16m")).isEqualTo("false");
    }

    @Test
    void aClosedSnapshotRefusesUseButItsCopyLivesOn() {
        long block = world.allocate(8, 8);
        Snapshot snapshot = memory.snapshot();
        Snapshot copy = snapshot.copy();
        snapshot.close();
        snapshot.close();
        world.free(block);
        assertRefused(() -> memory.restore(snapshot)).hasMessage("the snapshot is closed");
        assertRefused(() -> memory.snapshot(snapshot)).hasMessage("the snapshot is closed");
        memory.restore(copy);
        assertThat(world.isLive(block)).isTrue();
    }

    @Test
    void aSaveThatHasBegunKeepsItsFrameWhileTheRingGoesRound() throws IOException {
        long block = world.allocate(1 << 20, 8);
        try (RollbackRing ring = RollbackRing.create(memory, 2)) {
            Runnable frame = () -> {
                world.fill(block, 0, 1 << 20, (byte) memory.frame());
                ring.save();
                memory.endFrame();
            };
            frame.run();
            frame.run();
            ByteArrayOutputStream out = new ByteArrayOutputStream() {
                @Override
                public synchronized void write(byte[] bytes, int offset, int length) {
                    frame.run();
                    super.write(bytes, offset, length);
                }
            };
            try (Snapshot lent = ring.get(1)) {
                lent.writeTo(out);
            }
            frame.run();
            frame.run();
            memory.restore(Snapshot.readFrom(new ByteArrayInputStream(out.toByteArray())));
        }
        assertThat(memory.frame()).isOne();
        assertThat(List.of(world.getByte(block, 0), world.getByte(block, (1 << 20) - 1)))
                .containsOnly((byte) 1);
    }

    @Test
    void blocksThatHaveGoneLeaveLittleBehindAndTheirHandlesStayStale() {
        SplittableRandom random = new SplittableRandom(1);
        ManagedValues<String> names = ManagedValues.create(memory, "names", TEXT);
        long[] blocks = new long[100_000];
        long[] values = new long[blocks.length];
        long mark = level.mark();
        long onStack = 0;
        for (int i = 0; i < blocks.length; i++) {
            blocks[i] = world.allocate(16, 8);
            values[i] = names.add("");
            onStack = level.allocate(8, 8);
        }
        // One slot is reused far more often than the rest.
        for (int i = 0; i < 1000; i++) {
            world.free(blocks[50_000]);
            blocks[50_000] = world.allocate(16, 8);
        }
        level.rewind(mark);
        for (int left = blocks.length - 1; left > 0; left--) {
            int pick = random.nextInt(left);
            long block = blocks[pick];
            blocks[pick] = blocks[left - 1];
            blocks[left - 1] = block;
            world.free(block);
            names.remove(values[left - 1]);
        }
        Snapshot small = memory.snapshot();
        assertThat(small.sizeBytes()).isLessThan(4096);

        MemoryManager other = newManager();
        ManagedValues.create(other, "names", TEXT);
        other.restore(small);
        Set<Long> old = LongStream.of(blocks).boxed().collect(Collectors.toSet());
        for (int i = 0; i < blocks.length; i++) {
            long block = world.allocate(16, 8);
            assertThat(old.contains(block) || other.generalHeap("world").allocate(16, 8) != block)
                    .isFalse();
            level.allocate(8, 8);
            other.stackHeap("level").allocate(8, 8);
        }
        assertThat(level.isLive(onStack)).isFalse();
        assertThat(other.checksum()).isEqualTo(memory.checksum());
        memory.restore(small);
        assertThat(names.get(values[blocks.length - 1])).isEmpty();
        assertThat(world.stats().liveBlocks()).isOne();
    }

    @Test
    void aTinyBlockTakesLittleMoreThanItsContents() {
        for (int i = 0; i < 10_000; i++) {
            world.allocate(16, 8);
        }
        assertThat(memory.snapshot().sizeBytes()).isLessThan(10_000 * 2 * 16);
    }

    /** It has a JVM of its own, in which no cleaner changes the count of open bytes. */
    static final class TinyBlocks {
        private TinyBlocks() {}

        public static void main(String[] args) {
            MemoryManager memory = MemoryManager.create();
            RollbackRing ring = RollbackRing.create(memory, 1);
            ring.reserve(1 << 20);
            long reserved = NativeBuffer.openBytes();
            do {
                for (int i = 0; i < 4000; i++) {
                    memory.persistent().allocate(1, 1);
                }
                ring.save();
            } while (ring.get(0).sizeBytes() < 900_000);
            System.out.print(NativeBuffer.openBytes() - reserved);
            memory.closeWithoutLeakCheck();
        }
    }

    @Test
    void aReservedRingHasRoomForAStateOfTinyBlocks() throws IOException, InterruptedException {
        assertThat(OtherJvm.run(TinyBlocks.class)).isEqualTo("0");
    }

    /** The memory that stays taken by a call. The cleaner may free other tests' meanwhile, which can only lower it. */
    private static long bytesTakenBy(Runnable call) {
        long before = NativeBuffer.openBytes();
        call.run();
        return NativeBuffer.openBytes() - before;
    }

    @Test
    void aReservedRingTakesNothingMoreAndClosingGivesAllOfItBack() {
        RollbackRing ring = RollbackRing.create(memory, 3);
        long block = world.allocate(8, 8);
        ring.save();
        ring.reserve(1 << 20);
        world.free(block);
        ring.rollBackTo(0);
        assertThat(world.isLive(block)).isTrue();

        assertThat(bytesTakenBy(() -> {
                    for (int frame = 0; frame < 9; frame++) {
                        world.allocate(100_000, 8);
                        ring.save();
                        memory.endFrame();
                    }
                }))
                .isNotPositive();
        assertThat(bytesTakenBy(ring::close)).isLessThanOrEqualTo(-3L << 20);
        assertThatThrownBy(ring::save).hasMessage("the snapshot is closed");
        assertThatThrownBy(() -> RollbackRing.create(memory, 1).reserve(0)).hasMessageContaining("size to reserve");
    }

    @Test
    void aCopyKeepsItsFrameAndItsMemoryGoesWithIt() {
        long block = world.allocate(1 << 20, 8);
        try (Snapshot reused = memory.snapshot()) {
            Snapshot copy = reused.copy();
            world.putInt(block, 0, 7);
            memory.endFrame();
            memory.snapshot(reused);

            memory.restore(copy);
            assertThat(world.getInt(block, 0)).isZero();
            assertThat(copy).hasToString("Snapshot[frame 0, 4 heaps, 1.0 MiB]");
            assertThat(bytesTakenBy(copy::close)).isLessThanOrEqualTo(-1L << 20);
            assertThat(copy).hasToString("Snapshot[closed]");
            memory.restore(reused);
            assertThat(world.getInt(block, 0)).isEqualTo(7);
        }
    }
}
