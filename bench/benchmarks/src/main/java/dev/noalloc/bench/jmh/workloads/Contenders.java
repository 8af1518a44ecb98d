package dev.noalloc.bench.jmh.workloads;

import org.openjdk.jmh.infra.BenchmarkParams;

/** For rows that are their own JMH state, and so must find out which contender to set up. */
public final class Contenders {
    private Contenders() {}

    /** The name of the benchmark method that this JVM measures. */
    public static String methodOf(BenchmarkParams params) {
        String benchmark = params.getBenchmark();
        return benchmark.substring(benchmark.lastIndexOf('.') + 1);
    }

    /** Moves what is live to the old generation, where a long-lived container is and write barriers cost most. */
    public static void tenure() {
        System.gc();
    }
}
