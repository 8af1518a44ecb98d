package dev.noalloc.memory.internal;

import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the test kit which threads run jobs. Its allocation check is given a step, and no scheduler. */
public final class JobThreads {
    /** Called on a thread that is about to run the bodies of a job. */
    public interface Listener {
        /** {@code owner} is the thread of the job's manager, if it has one. */
        void working(@Nullable Thread owner);
    }

    private static volatile Listener[] listeners = {};

    private JobThreads() {}

    public static synchronized void add(Listener listener) {
        listeners = Stream.concat(Arrays.stream(listeners), Stream.of(listener)).toArray(Listener[]::new);
    }

    public static synchronized void remove(Listener listener) {
        listeners = Arrays.stream(listeners)
                .filter(other -> !other.equals(listener))
                .toArray(Listener[]::new);
    }

    public static void working(AccessGuard manager) {
        for (Listener listener : listeners) {
            listener.working(manager.thread());
        }
    }
}
