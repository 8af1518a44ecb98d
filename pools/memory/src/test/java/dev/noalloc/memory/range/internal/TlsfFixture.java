package dev.noalloc.memory.range.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A {@link Tlsf}, with short ways to fill it and to read it back. */
abstract class TlsfFixture {
    static final long MAX_BYTES = 1 << 20;

    final Tlsf ranges = new Tlsf(1, MAX_BYTES);

    int addSpan(long start, long bytes) {
        assertThat(ranges.makeRoom()).isTrue();
        return ranges.addSpan(start, bytes);
    }

    int take(long bytes, long alignment) {
        int range = ranges.search(bytes, alignment);
        assertThat(range).isNotEqualTo(Tlsf.NONE);
        assertThat(ranges.makeRoom()).isTrue();
        ranges.take(range, bytes, alignment, 0);
        return range;
    }

    /** Takes a range of each size in turn, and then frees those whose size was given as negative. */
    int[] carve(long... sizes) {
        int[] rows = new int[sizes.length];
        for (int i = 0; i < sizes.length; i++) {
            rows[i] = take(Math.abs(sizes[i]), 1);
        }
        for (int i = 0; i < sizes.length; i++) {
            if (sizes[i] < 0) {
                ranges.free(rows[i]);
            }
        }
        return rows;
    }

    /** Verifies, and draws a span with its free ranges in brackets and no padding, as in {@code 0-10 (10-99)}. */
    String layout(int span) {
        ranges.verify();
        StringJoiner layout = new StringJoiner(" ");
        for (int range = ranges.above(span); range != span; range = ranges.above(range)) {
            layout.add(
                    ranges.isFree(range)
                            ? "(" + ranges.start(range) + "-" + ranges.end(range) + ")"
                            : ranges.offset(range) + "-" + ranges.end(range));
        }
        return layout.toString();
    }

    /** Where the free ranges start, in the order that requests meet them. */
    List<Long> freeStarts() {
        List<Long> starts = new ArrayList<>();
        int range = ranges.firstFree();
        for (int i = 0; i < ranges.freeRanges(); i++) {
            starts.add(ranges.start(range));
            range = ranges.nextFree(range);
        }
        assertThat(range).isEqualTo(Tlsf.NONE);
        return starts;
    }
}
