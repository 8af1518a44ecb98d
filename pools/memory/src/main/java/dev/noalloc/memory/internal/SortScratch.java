package dev.noalloc.memory.internal;

import java.lang.ref.SoftReference;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The working memory of one sort at a time. A manager has a chain of these, as long as the most sorts that it has had
 * running at once. The arrays are on the Java heap, so no snapshot, handle or budget concerns them.
 */
public final class SortScratch {
    /** Arrays of up to this length are kept for the manager's life. The collector may take longer ones back. */
    public static final int KEPT_LENGTH = 1 << 16;

    /** The widest digit of a radix sort. Its counts, and the cache lines that they point to, must fit in the cache. */
    public static final int DIGIT_BITS = 11;

    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

    /** What a radix sort of {@code long}s works in, with the keys for a sort by key. */
    public static final class Longs {
        public long[] keys = {};
        public long[] values = {};
        public long[] spare = {};
    }

    /** What a radix sort of {@code int}s works in. */
    public static final class Ints {
        public int[] values = {};
        public int[] spare = {};
    }

    private final AtomicBoolean busy = new AtomicBoolean();
    private final AtomicReference<@Nullable SortScratch> next = new AtomicReference<>();
    private final Ints ints = new Ints();
    private final Longs longs = new Longs();
    private SoftReference<@Nullable Longs> large = new SoftReference<>(null);
    private int[] counts = {};

    /**
     * Takes the first of the chain that is idle. It tries the caller's {@code last} one before, so that the workers of a job
     * each settle on their own.
     */
    public SortScratch acquire(@Nullable SortScratch last) {
        if (last != null && last.tryAcquire()) {
            return last;
        }
        SortScratch scratch = this;
        while (!scratch.tryAcquire()) {
            SortScratch following = scratch.next.get();
            if (following == null) {
                scratch.next.compareAndSet(null, new SortScratch());
            } else {
                scratch = following;
            }
        }
        return scratch;
    }

    private boolean tryAcquire() {
        return !busy.get() && busy.compareAndSet(false, true);
    }

    public void release() {
        busy.setRelease(false);
    }

    /** One for each value of a digit. */
    public int[] counts() {
        counts = fit(counts, 1 << DIGIT_BITS);
        return counts;
    }

    /** With room for {@code length} values, which is at most {@link #KEPT_LENGTH}. */
    public Ints ints(int length) {
        ints.values = fit(ints.values, length);
        ints.spare = fit(ints.spare, length);
        return ints;
    }

    /** With room for {@code length} values, which is at most {@link #KEPT_LENGTH}. */
    public Longs longs(int length) {
        longs.values = fit(longs.values, length);
        longs.spare = fit(longs.spare, length);
        return longs;
    }

    /** With room for any number of values and their keys. */
    public Longs keyed(int length) {
        // A long sort also makes room for all shorter ones, which must not keep its arrays in use.
        int kept = Math.min(length, KEPT_LENGTH);
        longs(kept).keys = fit(longs.keys, kept);
        if (length == kept) {
            return longs;
        }
        Longs arrays = large.get();
        if (arrays == null) {
            arrays = new Longs();
            large = new SoftReference<>(arrays);
        }
        arrays.keys = fit(arrays.keys, length);
        arrays.values = fit(arrays.values, length);
        arrays.spare = fit(arrays.spare, length);
        return arrays;
    }

    private static int[] fit(int[] array, int length) {
        return array.length >= length ? array : new int[withSlack(length)];
    }

    private static long[] fit(long[] array, int length) {
        return array.length >= length ? array : new long[withSlack(length)];
    }

    private static int withSlack(int length) {
        return length <= KEPT_LENGTH
                ? Integer.highestOneBit(2 * length - 1)
                : Math.max(length, (int) Math.min(length + length / 4L, LONGEST_ARRAY));
    }
}
