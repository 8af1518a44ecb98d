package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.LeakException;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Migration;
import dev.noalloc.memory.Playback;
import dev.noalloc.memory.Recorder;
import dev.noalloc.memory.RollbackRing;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.SnapshotException;
import dev.noalloc.memory.StackHeap;
import dev.noalloc.memory.StaleHandleException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RootTest {
    @Struct
    record Squad(int hp, long path) {}

    @Struct
    record Platoon(int hp, long path, int rank) {}

    private final MemoryManager memory = heaps().build();
    private final MemoryManager other = heaps().build();
    private final GeneralHeap heap = memory.persistent();

    @TempDir
    Path folder;

    private static MemoryManager.Builder heaps() {
        return MemoryManager.builder()
                .stackHeap("level", 1024)
                .sharedHeap("shared", 1 << 16)
                .generalHeap("cache", 1 << 16)
                .excludeFromSnapshots("cache");
    }

    @AfterEach
    void noRootIsALeak() {
        other.closeWithoutLeakCheck();
        memory.close();
    }

    private Path saveOfOther() throws IOException {
        Path file = folder.resolve("save");
        other.saveTo(file);
        return file;
    }

    @Test
    void aSecondCallFindsTheSameViewAndChangesNothing() {
        NativeIntList order = NativeIntList.root(heap, "order", 4);
        order.add(7);
        long sum = memory.checksum();

        assertThat(NativeIntList.root(memory.stackHeap("level"), "order", 99)).isSameAs(order);
        assertThat(memory.root("order")).isEqualTo(order.handle());
        assertThat(memory.checksum()).isEqualTo(sum);
    }

    @Test
    void aRefusedCallChangesNothing() {
        NativeIntList.root(heap, "order", 4);
        long block = heap.allocate(8, 8);
        memory.setRoot("block", block);
        long sum = memory.checksum();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> NativeLongList.root(heap, "order", 4))
                .withMessageContaining("root \"order\" must be a NativeLongList, but it is a NativeIntList");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> NativeIntList.root(heap, "block", 4))
                .withMessageContaining("no collection");
        assertThatIllegalArgumentException().isThrownBy(() -> NativeIntList.root(heap, "order", -1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> memory.setRoot("order", block))
                .withMessageContaining("must be a NativeIntList");
        assertThatExceptionOfType(HeapExhaustedException.class)
                .isThrownBy(() -> NativeIntList.root(memory.stackHeap("level"), "large", 1024));

        memory.restore(memory.snapshot());
        assertThat(memory.checksum()).isEqualTo(sum);
        heap.free(block);
    }

    @Test
    void aHeapOutsideSnapshotsHasNoRoots() {
        for (var outside : List.of(memory.temp(), memory.generalHeap("shared"), memory.generalHeap("cache"))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> NativeIntList.root(outside, "order", 4))
                    .withMessageContaining("outside this manager's snapshots");
        }
    }

    @Test
    void structAndReadOnlyViewsFollowALoad() throws IOException {
        other.persistent().free(other.persistent().allocate(8, 8));
        NativeList<SquadView> saved = NativeList.root(other.persistent(), "squads", SquadView.TYPE, 4);
        saved.values().setHp(saved.add(), 9);
        NativeList<SquadView> squads = NativeList.root(heap, "squads", SquadView.TYPE, 4);
        SquadView values = squads.values();
        var readOnly = squads.readOnly();
        Snapshot before = memory.snapshot();

        memory.loadFrom(saveOfOther());
        assertThat(values.hp(0)).isEqualTo(9);
        assertThat(readOnly.values().hp(0)).isEqualTo(9);
        assertThat(memory.checksum()).isEqualTo(other.checksum());

        memory.restore(before);
        assertThat(values.size() + readOnly.size()).isZero();
    }

    @Test
    void aViewFollowsAMigration() throws IOException {
        NativeList<SquadView> saved = NativeList.root(other.persistent(), "units", SquadView.TYPE, 4);
        saved.values().setHp(saved.add(), 9);
        Path file = saveOfOther();
        PlatoonView units = NativeList.root(heap, "units", PlatoonView.TYPE, 4).values();

        memory.loadFrom(file, Migration.byName().renameStruct("Squad", "Platoon"));
        assertThat(units.get(0)).isEqualTo(new Platoon(9, 0, 0));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLoadMakesMissingRootsAsCallsAfterItWould(boolean diagnostic) throws IOException {
        MemoryManager.Builder heaps = diagnostic ? heaps().diagnostics() : heaps();
        NativeIntList.root(other.persistent(), "old", 4).add(1);
        Path file = saveOfOther();
        try (MemoryManager early = heaps.build();
                MemoryManager late = heaps.build()) {
            NativeIntArray zones = NativeIntArray.root(early.persistent(), "zones", 3);
            NativeIntList added = NativeIntList.root(early.persistent(), "added", 4);
            NativeIntList old = NativeIntList.root(early.persistent(), "old", 4);
            zones.set(2, 5);
            added.add(5);
            early.loadFrom(file);

            late.loadFrom(file);
            NativeIntArray.root(late.persistent(), "zones", 3);
            NativeIntList.root(late.persistent(), "added", 4);
            NativeIntList.root(late.persistent(), "old", 4);

            assertThat(zones.asList()).containsExactly(0, 0, 0);
            assertThat(added.size()).isZero();
            assertThat(old.asList()).containsExactly(1);
            assertThat(early.checksum()).isEqualTo(late.checksum());
            early.verify();
        }
    }

    @Test
    void aLoadWhoseRootHasAnotherTypeChangesNothing() throws IOException {
        NativeLongList.root(other.persistent(), "order", 4);
        Path file = saveOfOther();
        NativeIntList order = NativeIntList.root(heap, "order", 4);
        order.add(7);
        long sum = memory.checksum();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> memory.loadFrom(file))
                .withMessageContaining("in the snapshot it is a NativeLongList");
        assertThatIllegalArgumentException().isThrownBy(() -> memory.restore(other.snapshot()));
        assertThat(order.asList()).containsExactly(7);
        assertThat(memory.checksum()).isEqualTo(sum);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLoadWithNoRoomForAMissingRootChangesNothing(boolean diagnostic) throws IOException {
        other.stackHeap("level").allocate(900, 8);
        Path file = saveOfOther();
        try (MemoryManager memory = (diagnostic ? heaps().diagnostics() : heaps()).build()) {
            NativeIntList fits = NativeIntList.root(memory.persistent(), "fits", 4);
            NativeIntList large = NativeIntList.root(memory.stackHeap("level"), "large", 100);
            fits.add(1);
            large.add(2);
            long sum = memory.checksum();

            assertThatExceptionOfType(SnapshotException.class)
                    .isThrownBy(() -> memory.loadFrom(file))
                    .withMessageContaining("no room for a root");
            assertThatExceptionOfType(SnapshotException.class).isThrownBy(() -> memory.restore(other.snapshot()));
            assertThat(fits.get(0) + large.get(0)).isEqualTo(3);
            assertThat(memory.checksum()).isEqualTo(sum);
            memory.verify();
        }
    }

    @Test
    void aPeerThatRollsBackOverTheFirstCallStaysEqualToOneThatDoesNot() {
        try (RollbackRing ring = RollbackRing.create(memory, 8)) {
            for (int frame = 0; frame < 5; frame++) {
                ring.save();
                makeRootInFrameThree(memory);
                memory.endFrame();
            }
            ring.rollBackTo(1);
            assertThat(memory.checksum()).isEqualTo(ring.get(1).checksum());
        }
        for (MemoryManager peer : List.of(memory, other)) {
            for (; peer.frame() < 5; peer.endFrame()) {
                makeRootInFrameThree(peer);
            }
        }
        assertThat(memory.checksum()).isEqualTo(other.checksum());
    }

    @Test
    void aRootThatARollbackUndidComesBackWithTheNextCallOrLoad() throws IOException {
        Snapshot unborn = memory.snapshot();
        NativeIntList order = NativeIntList.root(heap, "order", 4);
        order.add(7);

        memory.restore(unborn);
        assertThatExceptionOfType(StaleHandleException.class).isThrownBy(order::size);
        assertThat(NativeIntList.root(heap, "order", 4)).isSameAs(order);
        assertThat(order.size()).isZero();

        memory.restore(unborn);
        memory.loadFrom(saveOfOther());
        assertThat(order.size()).isZero();
    }

    @Test
    void aRootIsMadeAgainWithTheArgumentsOfTheCallThatMakesIt() throws IOException {
        StackHeap level = memory.stackHeap("level");
        NativeIntArray tiles = NativeIntArray.root(heap, "tiles", 4);
        tiles.close();
        assertThat(NativeIntArray.root(level, "tiles", 9)).isSameAs(tiles);
        assertThat(tiles.size()).isEqualTo(9);

        NativeIntArray.root(heap, "tiles", 0);
        memory.loadFrom(saveOfOther());
        NativeIntArray.root(other.stackHeap("level"), "tiles", 9);
        assertThat(memory.checksum()).isEqualTo(other.checksum());
    }

    @Test
    void aClosedRootIsOpenExactlyInTheStatesWhereItWas() {
        Snapshot unborn = memory.snapshot();
        NativeIntList order = NativeIntList.root(heap, "order", 4);
        order.add(7);
        Snapshot open = memory.snapshot();
        order.close();
        Snapshot closed = memory.snapshot();
        long sum = memory.checksum();

        memory.restore(unborn);
        assertThat(memory.hasRoot("order")).isFalse();
        memory.restore(open);
        assertThat(order.get(0)).isEqualTo(7);
        memory.restore(closed);
        assertThatExceptionOfType(StaleHandleException.class).isThrownBy(order::size);
        assertThat(memory.checksum()).isEqualTo(sum);

        NativeLongList successor = NativeLongList.root(heap, "order", 4);
        memory.restore(open);
        assertThat(successor.isLive()).isFalse();
        assertThat(order.get(0)).isEqualTo(7);
    }

    @Test
    void setRootMovesTheViewAndZeroEndsItsCare() {
        NativeIntList order = NativeIntList.root(heap, "order", 4);
        long first = order.handle();
        Snapshot before = memory.snapshot();
        NativeIntList next = NativeIntList.allocate(heap, 4);

        memory.setRoot("order", next.handle());
        assertThat(order.handle()).isEqualTo(next.handle());
        memory.restore(before);
        assertThat(order.handle()).isEqualTo(first);

        memory.setRoot("order", 0);
        memory.restore(memory.snapshot());
        assertThat(memory.hasRoot("order")).isFalse();
        assertThatExceptionOfType(LeakException.class).isThrownBy(memory::close);
    }

    @Test
    void whatARootLeadsToIsNoLeakButWhatItHasDroppedIs() {
        NativeList<SquadView> squads = NativeList.root(heap, "squads", SquadView.TYPE, 4);
        for (int i = 0; i < 3; i++) {
            NativeIntLongMap path = NativeIntLongMap.allocate(heap, 4);
            long block = heap.allocate(16, 8);
            heap.putLong(block, 0, path.handle());
            heap.putLong(block, 8, memory.stackHeap("level").allocate(8, 8));
            path.put(i, block);
            squads.values().setPath(squads.add(), path.handle());
        }
        squads.removeAt(2);

        assertThatExceptionOfType(LeakException.class).isThrownBy(memory::close).withMessageStartingWith("3 blocks");
    }

    @Test
    void aLoadedRootThatIsNeverAskedForIsNoLeakButANamedHandleIs() throws IOException {
        NativeLongList retired = NativeLongList.root(other.persistent(), "retired", 4);
        retired.add(NativeIntList.allocate(other.persistent(), 4).handle());
        other.setRoot("named", NativeIntList.allocate(other.persistent(), 4).handle());

        memory.loadFrom(saveOfOther());
        memory.loadFrom(saveAgain());
        assertThatExceptionOfType(LeakException.class).isThrownBy(memory::close).withMessageStartingWith("1 block");
    }

    private Path saveAgain() throws IOException {
        Path file = folder.resolve("again");
        try (Snapshot snapshot = memory.snapshot()) {
            snapshot.writeTo(file);
        }
        return file;
    }

    @Test
    void aRecordingPlaysInAProgramThatHasOneMoreRoot() throws IOException {
        NativeIntList recorded = NativeIntList.root(other.persistent(), "moves", 4);
        Path file = record(input -> recorded.add(input.get()));
        NativeIntList mines = NativeIntList.root(heap, "mines", 4);
        NativeIntList moves = NativeIntList.root(heap, "moves", 4);
        mines.add(1);

        try (Playback playback = Playback.open(memory, file, input -> moves.add(input.get() + mines.size()))) {
            playback.seek(7);
            assertThat(moves.size()).isEqualTo(7);
            playback.playToEnd();
            assertThat(mines.size()).isZero();
            assertThat(memory.checksum()).isEqualTo(other.checksum());
        }
        mines.add(2);
        memory.endFrame();
        assertThat(memory.root("mines")).isEqualTo(mines.handle());
    }

    @Test
    void aRecordingWhoseStepMakesARootPlaysAgainAndAgain() throws IOException {
        Path file = record(input -> makeRootInFrameThree(other));
        try (Playback playback = Playback.open(memory, file, input -> makeRootInFrameThree(memory))) {
            playback.playToEnd();
            playback.seek(0);
            playback.playToEnd();
        }
        assertThat(memory.checksum()).isEqualTo(other.checksum());
    }

    private static void makeRootInFrameThree(MemoryManager memory) {
        memory.free(memory.persistent().allocate(200, 8));
        if (memory.frame() >= 3) {
            NativeIntList.root(memory.persistent(), "late", 4).add(1);
        }
    }

    private Path record(Consumer<ByteBuffer> step) throws IOException {
        Path file = folder.resolve("recording");
        try (Recorder recorder = Recorder.create(other, file, 5)) {
            for (byte frame = 0; frame < 12; frame++) {
                byte[] input = {frame};
                step.accept(ByteBuffer.wrap(input));
                other.endFrame();
                recorder.record(input);
            }
        }
        return file;
    }
}
