package dev.noalloc.bench.results;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One line of {@code compare --json}: a contender at one set of parameters. */
public record Line(
        String group,
        String row,
        Map<String, String> parameters,
        String name,
        String benchmark,
        boolean ours,
        boolean limit,
        double nanosPerOperation,
        double minNanosPerOperation,
        double maxNanosPerOperation,
        @Nullable Double ratio,
        double bytesPerOperation,
        @Nullable Double slowestLaunchOverMedian) {
    /** Whether this is the form of ours that ratios are to. */
    boolean isBaseline() {
        return ours && ratio != null && ratio == 1;
    }
}
