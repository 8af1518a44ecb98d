package dev.noalloc.gate;

import static dev.noalloc.gate.AllocationGate.assertNoAllocation;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.noalloc.collections.NativeIntIntMap;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.ManagedValues;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Playback;
import dev.noalloc.memory.Recorder;
import dev.noalloc.memory.RollbackRing;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.ValueSerializer;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("allocation")
class SnapshotAllocationTest {
    private final MemoryManager memory =
            MemoryManager.builder().stackHeap("level", 4096).build();
    private final GeneralHeap heap = memory.persistent();
    private final Snapshot empty = memory.snapshot();
    private final NativeIntList list = NativeIntList.allocate(heap, 4);
    private final NativeIntList spare = NativeIntList.unbound(memory);
    private final long cell = heap.allocate(24, 8, memory.tag("rules"));

    private interface Io {
        void run() throws IOException;
    }

    @BeforeEach
    void fill() {
        memory.setRoot("list", list.handle());
        memory.stackHeap("level").allocate(100, 8);
        memory.stackHeap("level").mark();
    }

    @AfterEach
    void close() {
        memory.restore(empty);
        memory.close();
    }

    @Test
    void snapshotChecksumAndRestore() {
        Snapshot reused = memory.snapshot();
        assertNoAllocation(() -> {
            memory.snapshot(reused);
            list.close();
            heap.free(cell);
            spare.create(heap, 100);
            memory.setRoot("spare", spare.handle());
            memory.checksum();
            memory.checksum(heap);
            memory.restore(reused);
            list.bind(memory.root("list"));
        });
    }

    @Test
    void rollback() {
        RollbackRing ring = RollbackRing.create(memory, 4);
        assertNoAllocation(() -> {
            for (int i = 0; i < 3; i++) {
                ring.save();
                memory.endFrame();
            }
            ring.rollBackTo(ring.newestFrame() - 1);
        });
    }

    @Test
    void rollbackOfRootsThatAreKeptReplacedAndUndone() {
        NativeIntList kept = NativeIntList.root(heap, "kept", 4);
        NativeIntList replaced = NativeIntList.root(heap, "replaced", 4);
        Snapshot early = memory.snapshot();
        NativeIntList late = NativeIntList.root(heap, "late", 4);
        Snapshot later = memory.snapshot();
        assertNoAllocation(() -> {
            spare.create(heap, 4);
            memory.setRoot("replaced", spare.handle());
            kept.add(1);
            replaced.add(2);
            late.add(3);
            memory.restore(early);
            memory.restore(later);
        });
        assertThat(kept.size() + replaced.size() + late.size()).isZero();
    }

    @Test
    void aReservedRingWhileTheStateGrows() {
        heap.reserve(100_000, 4);
        try (RollbackRing ring = RollbackRing.create(memory, 4)) {
            ring.reserve(4 << 20);
            assertNoAllocation(() -> {
                // The state doubles with each few rounds, until the first region is full.
                heap.allocate(Math.min(64 * memory.frame(), 8192), 8);
                ring.save();
                memory.endFrame();
            });
        }
    }

    /** The warm-up is in a world of its own, so that the measured one meets each thing for the first time. */
    @Test
    void aReservedWorldIsSummedAndRecordedWhileItGrowsDense(@TempDir Path folder) throws IOException {
        // Past the calls after which the JDK spins a customised form of a method handle.
        for (int i = 0; i < 5; i++) {
            bytesToGrowAWorld(folder.resolve("warm"));
        }

        assertThat(bytesToGrowAWorld(folder.resolve("measured"))).isZero();
    }

    private static long bytesToGrowAWorld(Path file) throws IOException {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        byte[] input = new byte[4];
        MemoryManager world = MemoryManager.builder()
                .persistent(1 << 18)
                .preallocate("persistent")
                .build();
        GeneralHeap units = world.persistent();
        NativeIntList route = NativeIntList.unbound(world);
        NativeIntIntMap lateType = NativeIntIntMap.unbound(world);
        dev.noalloc.memory.Tag tag = world.tag("units");
        units.free(units.allocate(8, 8, tag));
        units.reserve(1000, 1000);
        try (RollbackRing ring = RollbackRing.create(world, 2)) {
            ring.reserve(1 << 17);
            ring.save();
            ring.rollBackTo(0);
            ring.get(0).checksum();
            try (Recorder recorder = Recorder.create(ring.get(0), file, 3)) {
                world.endFrame();
                ring.save();
                recorder.record(ring.get(1), input);
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int frame = 2; frame <= 30; frame++) {
                    for (int i = 0; i < 5; i++) {
                        route.create(units, 4);
                        lateType.create(units, 4);
                        units.allocate(24, 8, tag);
                    }
                    world.endFrame();
                    ring.save();
                    ring.rollBackTo(frame);
                    recorder.record(ring.get(frame), input);
                }
                return threads.getCurrentThreadAllocatedBytes() - before;
            }
        } finally {
            world.closeWithoutLeakCheck();
        }
    }

    @Test
    void managedValuesAndTheirSnapshots() {
        ManagedValues<String> names = ManagedValues.create(memory, "names", new ValueSerializer<>() {
            @Override
            public void write(String value, DataOutput out) throws IOException {
                out.writeUTF(value);
            }

            @Override
            public String read(DataInput in) throws IOException {
                return in.readUTF();
            }
        });
        Snapshot reused = memory.snapshot();
        assertNoAllocation(() -> {
            long name = names.add("Ada");
            names.set(name, names.get(name));
            memory.snapshot(reused);
            memory.checksum();
            names.remove(name);
        });
    }

    @Test
    void recordingAndPlayingAFrame(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("run");
        // Large enough that playback has to read on while it is measured.
        byte[] input = new byte[4000];
        try (Recorder recorder = Recorder.create(memory, file, 7)) {
            assertNoAllocationIn(() -> {
                memory.endFrame();
                recorder.record(input);
                recorder.sync();
            });
        }
        try (Playback playback = Playback.open(memory, file, played -> {})) {
            assertNoAllocationIn(playback::playFrame);
            assertThat(memory.frame()).isEqualTo(playback.frameLimit());
        }
    }

    @Test
    void summingAndRecordingFramesFromTheRing(@TempDir Path folder) throws IOException {
        byte[][] arrays = {new byte[4], new byte[9]};
        ByteBuffer buffer = ByteBuffer.allocateDirect(16);
        try (RollbackRing confirmed = RollbackRing.create(memory, 4);
                NativeIntList sparse = NativeIntList.allocate(memory.persistent(), 500);
                NativeIntList full = NativeIntList.allocate(memory.persistent(), 1)) {
            sparse.add(1);
            full.add(2);
            confirmed.save();
            try (Recorder recorder = Recorder.create(confirmed.get(memory.frame()), folder.resolve("run"), 2)) {
                assertNoAllocationIn(() -> {
                    for (byte[] array : arrays) {
                        memory.endFrame();
                        confirmed.save();
                        recorder.record(confirmed.get(memory.frame()), array);
                    }
                    memory.endFrame();
                    confirmed.save();
                    confirmed.get(memory.frame()).checksum();
                    recorder.record(confirmed.get(memory.frame()), buffer);
                });
            }
        }
    }

    private static void assertNoAllocationIn(Io round) {
        assertNoAllocation(() -> {
            try {
                round.run();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
