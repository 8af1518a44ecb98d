package dev.noalloc.bench.compare;

import java.util.Map;

/** One contender at one set of parameters. Time and bytes are per operation, and medians over the iterations. */
record Measurement(
        Contender contender,
        Map<String, String> parameters,
        double nanos,
        double minNanos,
        double maxNanos,
        double bytes) {}
