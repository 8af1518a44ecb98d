package dev.noalloc.diagnostics;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.LeakException;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.StackHeap;
import dev.noalloc.memory.StaleHandleException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Outside the library's packages, whose frames a site leaves out. */
class DiagnosticModeTest {
    private static final String HERE = "at dev.noalloc.diagnostics.DiagnosticModeTest.";

    private final MemoryManager memory = builder().diagnostics().build();
    private final GeneralHeap world = memory.persistent();

    private static MemoryManager.Builder builder() {
        return MemoryManager.builder().temp(1 << 16).stackHeap("stack", 1 << 16).sharedHeap("shared", 1 << 20);
    }

    @AfterEach
    void close() {
        memory.close();
    }

    private Heap heap(String name) {
        return memory.heaps().stream()
                .filter(heap -> heap.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static long openMenu(Heap heap) {
        return heap.allocate(100, 8);
    }

    private static void closeMenu(Heap heap, long block) {
        heap.free(block);
    }

    private static MemorySegment keepPastUnpin(Heap heap, long block) {
        MemorySegment segment = heap.pin(block);
        heap.unpin(block);
        return segment;
    }

    /** What native code does with an address and a wrong length. */
    @SuppressWarnings("restricted")
    private static void overrun(MemorySegment segment, long offset) {
        segment.reinterpret(offset + 1).set(JAVA_BYTE, offset, (byte) 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"persistent", "shared", "stack", "stack:opposite", "temp"})
    void aStaleHandleSaysWhereItsBlockBeganAndEnded(String name) {
        Heap heap = heap(name);
        long block = openMenu(heap);
        closeMenu(heap, block);

        assertThatExceptionOfType(StaleHandleException.class)
                .isThrownBy(() -> heap.getInt(block, 0))
                .withMessageContainingAll("allocated " + HERE + "openMenu", HERE + "closeMenu");
    }

    @Test
    void anExpiredBlockSaysWhichEndFrameEndedIt() {
        long block = openMenu(memory.temp());
        memory.endFrame();

        assertThatExceptionOfType(StaleHandleException.class)
                .isThrownBy(() -> memory.temp().getInt(block, 0))
                .withMessageContaining("ended " + HERE + "anExpiredBlock");
    }

    @Test
    void leaksAreGroupedBySite() {
        for (int i = 0; i < 5; i++) {
            openMenu(world);
        }
        world.allocate(7, 8);

        assertThatExceptionOfType(LeakException.class)
                .isThrownBy(memory::close)
                .withMessageContainingAll(
                        "5 blocks, 500 B\n    allocated " + HERE + "openMenu",
                        "1 block, 7 B\n    allocated " + HERE + "leaksAreGroupedBySite");
    }

    @ParameterizedTest
    @ValueSource(strings = {"persistent", "shared", "stack", "stack:opposite", "temp"})
    void guardsAreOutOfReachAndFollowAResize(String name) {
        Heap heap = heap(name);
        long block = heap.allocate(100, 8, memory.tag("menu"));
        heap.fill(block, 0, 100, (byte) 7);
        heap.reallocate(block, 50);
        heap.reallocate(block, 9000);

        assertThat(heap.sizeOf(block)).isEqualTo(9000);
        assertThat(keepPastUnpin(heap, block).byteSize()).isEqualTo(9000);
        assertThat(heap.tagStats(memory.tag("menu")).liveBytes()).isEqualTo(9000);
        assertThat(heap.stats().liveBytes()).isEqualTo(9000);
        assertThat(heap.getByte(block, 49)).isEqualTo((byte) 7);
        assertThat(heap.getLong(block, 50)).isZero();
        assertThatIndexOutOfBoundsException().isThrownBy(() -> heap.putByte(block, 9000, (byte) 1));
        assertThatExceptionOfType(HeapExhaustedException.class).isThrownBy(() -> heap.allocate(Long.MAX_VALUE, 8));
        memory.verify();
        heap.free(block);
    }

    @ParameterizedTest
    @ValueSource(strings = {"persistent", "shared", "stack", "stack:opposite", "temp"})
    void aWritePastABlockIsReportedOnceAtItsUnpin(String name) {
        Heap heap = heap(name);
        long block = openMenu(heap);
        overrun(heap.pin(block), 103);

        assertThatIllegalStateException()
                .isThrownBy(() -> heap.unpin(block))
                .withMessageContainingAll("past its end, at offset 103", "allocated " + HERE + "openMenu");
        heap.free(block);
    }

    @ParameterizedTest
    @ValueSource(strings = {"persistent", "stack", "tempJob"})
    void aWriteAfterUnpinIsToldFromCheckedWrites(String name) {
        Heap heap = heap(name);
        long block = openMenu(heap);
        MemorySegment kept = keepPastUnpin(heap, block);
        heap.putLong(block, 0, -1);
        heap.reallocate(block, 104);
        memory.endFrame();

        kept.set(JAVA_BYTE, 40, (byte) 1);
        heap.putLong(block, 8, -1);

        assertThatIllegalStateException()
                .isThrownBy(memory::endFrame)
                .withMessageContainingAll("after its unpin, at offset 40", "unpinned " + HERE + "keepPastUnpin");
        assertThat(memory.frame()).isOne();
        heap.free(block);
    }

    @Test
    void freedMemoryIsPoisonedAndAWriteToItIsCaughtEvenIfItIsReusedFirst() {
        long block = openMenu(world);
        MemorySegment kept = keepPastUnpin(world, block);
        closeMenu(world, block);
        assertThat(kept.get(JAVA_BYTE, 0)).isEqualTo((byte) 0xDD);

        kept.set(JAVA_BYTE, 0, (byte) 1);
        long successor = world.allocate(100, 8);

        assertThat(world.addressOf(successor)).isEqualTo(kept.address());
        assertThatIllegalStateException()
                .isThrownBy(memory::verify)
                .withMessageContainingAll("through an old pin after it had ended", "freed " + HERE + "closeMenu");
        world.free(successor);
    }

    @Test
    void aWriteToWhereCompactionTookABlockFromIsCaught() {
        long gap = world.allocate(8192, 8);
        long block = world.allocate(8000, 8);
        MemorySegment kept = keepPastUnpin(world, block);
        world.free(gap);
        world.compact(Long.MAX_VALUE);

        kept.set(JAVA_BYTE, 0, (byte) 1);

        assertThatIllegalStateException().isThrownBy(memory::endFrame).withMessageContaining("after it had moved");
        world.free(block);
    }

    @ParameterizedTest
    @ValueSource(strings = {"stack", "stack:opposite"})
    void aLeakAtEitherEndOfAStackIsReportedAsALeak(String name) {
        openMenu(heap(name));

        assertThat(heap(name).stats().peakLiveBytes()).isEqualTo(100);
        assertThatExceptionOfType(LeakException.class).isThrownBy(memory::close).withMessageContaining("openMenu");
    }

    @Test
    void closeReportsDamageThatNothingElseHasSeen() {
        long block = openMenu(world);
        MemorySegment kept = keepPastUnpin(world, block);
        world.free(block);
        kept.set(JAVA_BYTE, 0, (byte) 1);

        assertThatIllegalStateException().isThrownBy(memory::close).withMessageContaining("old pin");
    }

    @Test
    void oneEndOfAStackMayReuseWhatTheOtherHadPinned() {
        StackHeap low = memory.stackHeap("stack");
        long block = low.allocate(60_000, 8);
        keepPastUnpin(low, block);
        low.free(block);

        long other = low.opposite().allocate(60_000, 8);

        memory.verify();
        assertThat(low.opposite().getLong(other, 0)).isZero();
        low.opposite().free(other);
    }

    @Test
    void sitesAndGuardsSurviveARestore() {
        StackHeap stack = memory.stackHeap("stack");
        long mark = stack.mark();
        long old = openMenu(stack);
        keepPastUnpin(stack, old);
        Snapshot snapshot = memory.snapshot();
        stack.rewind(mark);
        long abandoned = world.allocate(8, 8);

        memory.restore(snapshot);

        memory.verify();
        assertThatExceptionOfType(StaleHandleException.class)
                .isThrownBy(() -> world.free(abandoned))
                .withMessageContaining("undone by the restore " + HERE + "sitesAndGuards");
        overrun(stack.pin(old), 100);
        assertThatIllegalStateException().isThrownBy(() -> stack.unpin(old)).withMessageContaining("openMenu");
        stack.rewind(mark);
    }

    @Test
    void aSnapshotsFileLoadsInEitherMode(@TempDir Path folder) throws IOException {
        long block = openMenu(world);
        memory.snapshot().writeTo(folder.resolve("save"));
        world.free(block);
        Snapshot saved = Snapshot.readFrom(folder.resolve("save"));

        memory.restore(saved);

        assertThat(world.sizeOf(block)).isEqualTo(100);
        assertThat(world.stats().liveBytes()).isEqualTo(100);
        world.free(block);
        try (MemoryManager plain = builder().build()) {
            plain.restore(saved);
            assertThat(plain.heapOf(block).sizeOf(block)).isEqualTo(100);
            plain.free(block);
        }
    }

    @Test
    void aTraceHasOneHeapsCallsAndFollowsARestore(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("game.mtrace");
        long block;
        try (MemoryManager traced = builder().recordTrace("persistent", file).build()) {
            block = openMenu(traced.persistent());
            openMenu(traced.temp());
            Snapshot snapshot = traced.snapshot();
            traced.persistent().reallocate(block, 4096);
            traced.restore(snapshot);
            closeMenu(traced.persistent(), block);
        }

        assertThat(Files.readAllLines(file).get(1)).matches("@ dev.*DiagnosticModeTest.openMenu:\\d+\\[0x0] \\+ .*");
        assertThat(Files.readAllLines(file))
                .map(line -> line.replaceFirst("@ \\S+ ", "").replace("0x" + Long.toHexString(block), "B"))
                .containsExactly("= Start", "+ B 0x64", "< B", "> B 0x1000", "- B", "+ B 0x64", "- B", "= End");
    }

    @Test
    void aTraceIsWrittenOutAtEachEndFrame(@TempDir Path folder) {
        Path file = folder.resolve("game.mtrace");
        try (MemoryManager traced = builder().recordTrace("temp", file).build()) {
            traced.temp().allocate(0, 8);
            assertThat(file).isEmptyFile();
            traced.endFrame();

            assertThat(file).content().containsPattern(" \\+ 0x\\p{XDigit}+ 0x0\n");
        }
    }

    @Test
    void liveBytesLeaveOutGuardsAfterAFree() {
        long kept = openMenu(world);
        closeMenu(world, openMenu(world));

        assertThat(world.stats().liveBytes()).isEqualTo(100);
        closeMenu(world, kept);
    }

    @Test
    void aTraceThatCannotBeWrittenIsRefusedAtOnce(@TempDir Path folder) {
        MemoryManager.Builder builder = builder().recordTrace("temp", folder);

        assertThatExceptionOfType(UncheckedIOException.class)
                .isThrownBy(builder::build)
                .withMessageContaining(folder.toString());
        assertThatIllegalArgumentException().isThrownBy(() -> builder.recordTrace("stack", folder));
        assertThatIllegalArgumentException().isThrownBy(() -> builder.recordTrace("nowhere", folder.resolve("x")));
    }
}
