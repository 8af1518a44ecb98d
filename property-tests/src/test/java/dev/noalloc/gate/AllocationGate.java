package dev.noalloc.gate;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Measures the Java heap that a piece of work takes. Its users carry {@code @Tag("allocation")}. */
public final class AllocationGate {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** Past the 127 calls after which the JDK spins a customised form of a method handle. */
    private static final int WARM_UP_ROUNDS = 200;

    private static final int MEASURED_ROUNDS = 50;

    private AllocationGate() {}

    /** Fails unless {@code round}, which must be repeatable, takes no bytes on this thread once warm. */
    public static void assertNoAllocation(Runnable round) {
        assertThat(System.getProperty("java.vm.info"))
                .as("the gate needs -Xint")
                .contains("interpreted");
        repeat(round, WARM_UP_ROUNDS);
        long before = THREADS.getCurrentThreadAllocatedBytes();
        repeat(round, MEASURED_ROUNDS);
        long bytes = THREADS.getCurrentThreadAllocatedBytes() - before;
        assertThat(bytes).as("bytes allocated in %d rounds", MEASURED_ROUNDS).isZero();
    }

    private static void repeat(Runnable round, int times) {
        for (int i = 0; i < times; i++) {
            round.run();
        }
    }
}
