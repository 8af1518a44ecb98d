package dev.noalloc.bench.compare;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One contender at one set of parameters. Time and bytes are per operation, and the time is the median JVM's.
 *
 * @param slowestLaunch the time in the slowest JVM over that in the median one; null if there was only one
 */
record Measurement(
        Contender contender,
        Map<String, String> parameters,
        double nanos,
        double minNanos,
        double maxNanos,
        double bytes,
        @Nullable Double slowestLaunch) {}
