package dev.noalloc.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.noalloc.memory.internal.Policy;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotEdgesTest extends SnapshotFixture {
    @TempDir
    Path folder;

    @Test
    void aRingHoldsFromOneFrameAndSaysWhyItLacksOne() {
        RollbackRing ring = RollbackRing.create(memory, 1);
        assertThat(ring.contains(0)).isFalse();
        memory.endFrame();
        ring.save();

        assertThatIllegalArgumentException().isThrownBy(() -> ring.get(0)).withMessageEndingWith("more capacity");
        assertThatIllegalArgumentException().isThrownBy(() -> ring.get(2)).withMessageEndingWith("in each frame");
        ring.clear();
        assertThat(ring.contains(1)).isFalse();
        ring.close();
    }

    @Test
    void aSnapshotWithBytesAfterItsEndOrANegativeLimitIsRefused() throws IOException {
        Path file = folder.resolve("save");
        memory.saveTo(file);
        Files.write(file, new byte[32], StandardOpenOption.APPEND);

        assertThatExceptionOfType(SnapshotException.class).isThrownBy(() -> Snapshot.readFrom(file));
        assertThatIllegalArgumentException().isThrownBy(() -> Snapshot.readFrom(InputStream.nullInputStream(), -1));
    }

    @Test
    void aSerialiserCanChangeNoValue() {
        List<Runnable> changes = new ArrayList<>();
        List<Throwable> refusals = new ArrayList<>();
        ManagedValues<String> texts = ManagedValues.create(memory, "texts", new ValueSerializer<>() {
            @Override
            public void write(String value, DataOutput out) {
                changes.forEach(change -> refusals.add(catchThrowable(change::run)));
            }

            @Override
            public String read(DataInput in) {
                return "";
            }
        });
        long text = texts.add("one");
        changes.addAll(List.of(
                () -> texts.set(text, "two"), () -> texts.remove(text), () -> ManagedValues.create(memory, "more")));

        memory.checksum();

        assertThat(refusals).hasSize(3).hasOnlyElementsOfType(IllegalStateException.class);
        assertThat(texts.get(text)).isEqualTo("one");
        assertThat(texts.toString()).contains("texts");
    }

    @Test
    void aLoadNeverDropsAValueWithoutASerialiser() throws IOException {
        Path file = folder.resolve("save");
        memory.saveTo(file);
        ManagedValues.<String>create(memory, "unsaved").add("one");

        assertThatIllegalStateException()
                .isThrownBy(() -> memory.loadFrom(file))
                .withMessageContaining("serialiser");
    }

    private Difference differenceAfter(Runnable change) {
        try (Snapshot before = memory.snapshot()) {
            change.run();
            try (Snapshot after = memory.snapshot()) {
                return before.firstDifference(after).orElseThrow();
            }
        }
    }

    @Test
    void aDifferenceNamesAValueThatOnlyOneHasOrElseTheirFreeSlots() {
        ManagedValues<String> texts = ManagedValues.create(memory, "texts", TEXT);
        long text = texts.add("one");

        assertThat(differenceAfter(() -> texts.remove(text)).description())
                .startsWith("value 0x" + Long.toHexString(text))
                .endsWith("only in the first snapshot");
        assertThat(differenceAfter(() -> texts.remove(texts.add("two"))).description())
                .contains("what is live in the managed values is equal");
    }

    @Test
    void snapshotsOfHeapsThatDifferOnlyInNameOrModeCannotBeCompared() {
        Snapshot plain = build(MemoryManager.builder().generalHeap("a", 1024)).snapshot();
        Snapshot renamed = build(MemoryManager.builder().generalHeap("b", 1024)).snapshot();
        Snapshot guarded = build(MemoryManager.builder().generalHeap("a", 1024).diagnostics())
                .snapshot();

        assertThatExceptionOfType(SnapshotException.class)
                .isThrownBy(() -> plain.firstDifference(renamed))
                .withMessageContaining("heap \"b\" as number");
        assertThatExceptionOfType(SnapshotException.class)
                .isThrownBy(() -> plain.firstDifference(guarded))
                .withMessageContaining("heap \"a\" in diagnostic mode");
    }

    @Test
    void aRecordingNeedsHeapsOfTheSameSizes() throws IOException {
        Path file = folder.resolve("run");
        Recorder.create(build(MemoryManager.builder().generalHeap("a", 1024)), file, 1)
                .close();
        MemoryManager larger = build(MemoryManager.builder().generalHeap("a", 2048));

        assertThatExceptionOfType(SnapshotException.class)
                .isThrownBy(() -> Playback.open(larger, file, input -> {}))
                .withMessageContaining("of 1024 bytes");
    }

    @Test
    void aPolicyReachesTheHeapsAndTheCollections() {
        assertThat(List.of(world.allocator.space.ranges.policy, memory.port.policy()))
                .containsOnly(Policy.CURRENT);

        memory.snapshots.use(Policy.of(1));

        assertThat(List.of(world.allocator.space.ranges.policy, memory.port.policy()))
                .containsOnly(Policy.VERSION_1);
    }

    @Test
    void aPreallocatedHeapHasAllItsMemoryAfterAnyRestore() {
        MemoryManager small = build(MemoryManager.builder().generalHeap("saved", 16 << 20));
        long block = small.generalHeap("saved").allocate(8, 8);
        MemoryManager large = build(MemoryManager.builder()
                .generalHeap("saved", 20 << 20)
                .generalHeap("new", 12 << 20)
                .preallocate("saved")
                .preallocate("new"));

        large.restore(small.snapshot());

        assertThat(large.generalHeap("saved").isLive(block)).isTrue();
        assertThat(large.generalHeap("saved").stats().reservedBytes()).isEqualTo(20 << 20);
        assertThat(large.generalHeap("new").stats().reservedBytes()).isEqualTo(12 << 20);
    }

    @Test
    void aRestoreTakesTheAgeOfATagBackWithTheFrame() {
        memory.endFrame();
        long block = world.allocate(8, 8, memory.tag("a"));
        Snapshot saved = memory.snapshot();
        memory.endFrame();
        memory.endFrame();

        memory.restore(saved);

        assertThat(world.birthFrameOf(block)).isOne();
        assertThat(world.birthFrameOf(world.allocate(8, 8, memory.tag("a")))).isOne();
    }
}
