package dev.noalloc.memory;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** A block that was unpinned and freed too early: a channel goes on reading it until {@link #finish}. */
final class BusySegment {
    /** More than a pipe holds. */
    static final int BYTES = 1 << 20;

    private final MemorySegment segment;
    private final Pipe pipe = Pipe.open();
    private final ByteBuffer received = ByteBuffer.allocate(BYTES);
    private final FutureTask<Integer> write;

    BusySegment(Heap heap) throws IOException {
        long block = heap.allocate(BYTES, 8);
        segment = heap.pin(block);
        heap.unpin(block);
        heap.free(block);
        write = new FutureTask<>(() -> pipe.sink().write(segment.asByteBuffer()));
        Thread.ofPlatform().daemon().start(write);
        // The write has begun, and cannot end until the pipe is drained.
        pipe.source().read(received.limit(1));
    }

    boolean isAllocated() {
        return segment.scope().isAlive();
    }

    void finish() throws IOException, InterruptedException, ExecutionException {
        for (received.limit(BYTES); received.hasRemaining(); ) {
            pipe.source().read(received);
        }
        write.get();
        pipe.sink().close();
        pipe.source().close();
    }
}
