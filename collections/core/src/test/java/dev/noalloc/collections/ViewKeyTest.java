package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.StaleHandleException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A view gets at its own collection, on its own thread, and at nothing else. */
class ViewKeyTest {
    private final MemoryManager memory = newManager();

    @AfterEach
    void close() {
        memory.closeWithoutLeakCheck();
    }

    @Test
    void aSaveWithTheStampOfAViewOfAnotherTypeDoesNotReviveIt() throws IOException {
        NativeLongArray longs = NativeLongArray.allocate(memory.persistent(), 777);
        long stamp = longs.live().stamp;
        MemoryManager peer = newManager();
        NativeByteArray bytes = NativeByteArray.allocate(peer.persistent(), 999);
        long handle = bytes.handle();
        bytes.live().setStamp(stamp);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (Snapshot snapshot = peer.snapshot()) {
            snapshot.writeTo(file);
        }
        peer.closeWithoutLeakCheck();
        // With no snapshot of its own collection, the view's header is free to serve the other type.
        longs.close();

        try (Snapshot edited = Snapshot.readFrom(new ByteArrayInputStream(file.toByteArray()))) {
            memory.restore(edited);
        }

        assertThat(NativeByteArray.view(memory, handle).live().stamp).isEqualTo(stamp);
        assertThat(longs.isLive()).isFalse();
        assertThatExceptionOfType(StaleHandleException.class).isThrownBy(() -> longs.set(500, 42));
    }

    @Test
    void aWrongStrideCannotMakeUpForAStaleKey() {
        NativeArray<DotView> stale = NativeArray.allocate(memory.persistent(), DotView.TYPE, 2);
        stale.close();
        NativeByteArray.allocate(memory.persistent(), 2).close();
        NativeArray.allocate(memory.persistent(), DotView.TYPE, 2);
        Scalar.Accessors accessors = stale.values();

        for (int stride = 1; stride < 1024; stride++) {
            Scalar.OfByte place = new Scalar.OfByte(stride, 0);
            assertThatExceptionOfType(StaleHandleException.class).isThrownBy(() -> accessors.readByte(0, place));
        }
    }

    @Test
    void aRestoreIsRefusedInsideALoopOverACollectionThatHasEnded() {
        NativeIntArray array = NativeIntArray.allocate(memory.persistent(), 1);
        array.set(0, 7);
        try (Snapshot snapshot = memory.snapshot()) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> array.forEach(value -> {
                        memory.persistent().freeAll();
                        memory.restore(snapshot);
                    }))
                    .withMessageContaining("restore after the loop");
            memory.restore(snapshot);
        }

        assertThat(array.get(0)).isEqualTo(7);
    }

    @Test
    void aViewThatIsReboundUnderAnotherThreadNeverLetsItIntoAConfinedHeap() {
        NativeIntArray view = NativeIntArray.allocate(memory.generalHeap("shared"), 1);
        NativeIntArray confined = NativeIntArray.allocate(memory.persistent(), 1);
        long shared = view.handle();
        Runnable intrude = () -> {
            for (int i = 0; i < 50_000; i++) {
                try {
                    view.set(0, 1);
                } catch (RuntimeException refused) {
                    // The view showed the confined array, or was half way there.
                }
            }
        };

        CompletableFuture<Void> intruder = CompletableFuture.runAsync(intrude, Thread.ofPlatform()::start);
        while (!intruder.isDone()) {
            view.bind(confined.handle());
            view.bind(shared);
        }

        intruder.join();
        assertThat(confined.get(0)).isZero();
        view.bind(confined.handle());
        assertThat(CompletableFuture.runAsync(() -> view.set(0, 1), Thread.ofPlatform()::start)
                        .handle((nothing, failure) -> failure)
                        .join())
                .hasCauseInstanceOf(WrongThreadException.class);
    }

    private static MemoryManager newManager() {
        return MemoryManager.builder().sharedHeap("shared", 1 << 20).build();
    }
}
