package dev.noalloc.bench.jmh.containers;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.PollutedObjects;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.intrusive.IntrusiveMpscQueue;
import dev.noalloc.intrusive.MpscLink;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.Stream;
import org.jctools.queues.MpscArrayQueue;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * The sustained rate from one producer, JMH's thread, to one consumer. Not a JMH group, which would count an empty poll
 * as work done, and let an unbounded queue run ahead of its consumer.
 */
@Row(group = "mpsc", title = "Pass a message from one producer to one consumer")
public class MpscHandOver extends PollutedObjects {
    private static final int BURST = 256;

    /** The most messages on their way, and so the number that the producer reuses in turn. */
    private static final int WINDOW = 16 * BURST;

    @Benchmark
    @Ours("IntrusiveMpscQueue")
    @OperationsPerInvocation(BURST)
    public void intrusive(Intrusive state) {
        state.sendBurst();
    }

    @Benchmark
    @Peer("JCTools MpscArrayQueue")
    @OperationsPerInvocation(BURST)
    public void jcToolsArray(JcTools state) {
        state.sendBurst();
    }

    static final class Linked extends MpscLink<Linked> {
        long sequence;
    }

    static final class Plain {
        long sequence;
    }

    @State(Scope.Thread)
    public abstract static class Base extends Workload {
        static final long NOTHING = -1;

        /** The middle element of {@link #progress}, which has its cache lines to itself. */
        private static final int RECEIVED = 16;

        private final AtomicLongArray progress = new AtomicLongArray(2 * RECEIVED);
        private Thread consumer;
        private long sent;

        abstract void send(long sequence);

        /** Returns the number that the next message carries, or {@link #NOTHING}. */
        abstract long receive();

        @Setup
        public void start() {
            age();
            consumer = Thread.ofPlatform().daemon().start(this::consume);
        }

        @TearDown
        public void stop() throws InterruptedException {
            consumer.interrupt();
            consumer.join();
        }

        final void sendBurst() {
            long first = sent;
            while (first + BURST - progress.getAcquire(RECEIVED) > WINDOW) {
                if (!consumer.isAlive()) {
                    throw new IllegalStateException("the consumer has failed");
                }
                Thread.onSpinWait();
            }
            for (int i = 0; i < BURST; i++) {
                send(first + i);
            }
            sent = first + BURST;
        }

        private void consume() {
            long expected = 0;
            while (!Thread.currentThread().isInterrupted()) {
                long sequence = receive();
                if (sequence == NOTHING) {
                    Thread.onSpinWait();
                } else if (sequence != expected++) {
                    throw new IllegalStateException("message " + sequence + " came out of turn");
                } else if (expected % BURST == 0) {
                    progress.setRelease(RECEIVED, expected);
                }
            }
        }
    }

    public static class Intrusive extends Base {
        private final IntrusiveMpscQueue<Linked> queue = new IntrusiveMpscQueue<>();
        private final Linked[] messages =
                Stream.generate(Linked::new).limit(WINDOW).toArray(Linked[]::new);

        @Override
        void send(long sequence) {
            Linked message = messages[(int) (sequence % WINDOW)];
            message.sequence = sequence;
            queue.offer(message);
        }

        @Override
        long receive() {
            Linked message = queue.poll();
            return message == null ? NOTHING : message.sequence;
        }
    }

    public static class JcTools extends Base {
        /** Twice the window, so that the producer seldom has to read the consumer's index. */
        private final MpscArrayQueue<Plain> queue = new MpscArrayQueue<>(2 * WINDOW);

        private final Plain[] messages =
                Stream.generate(Plain::new).limit(WINDOW).toArray(Plain[]::new);

        @Override
        void send(long sequence) {
            Plain message = messages[(int) (sequence % WINDOW)];
            message.sequence = sequence;
            if (!queue.offer(message)) {
                throw new IllegalStateException("the queue is full");
            }
        }

        @Override
        long receive() {
            Plain message = queue.relaxedPoll();
            return message == null ? NOTHING : message.sequence;
        }
    }
}
