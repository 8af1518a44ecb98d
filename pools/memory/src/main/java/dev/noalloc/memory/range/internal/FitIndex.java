package dev.noalloc.memory.range.internal;

import static dev.noalloc.memory.range.internal.Tlsf.NONE;

import dev.noalloc.memory.internal.TableCopy;

/**
 * The free ranges that lie deep in crowded bins, in a treap whose links are in their rows. A search that the front of a
 * bin cannot answer asks here, instead of walking the rest.
 *
 * <p>The order is by size, and then by the start's bits from the lowest up. Ranges of one size that need the same
 * padding for an alignment are therefore adjacent, and a search passes over all of them at once.
 */
final class FitIndex {
    /** In place of a row's left child. */
    static final int ABSENT = -1;

    private final Tlsf ranges;
    private int root;

    FitIndex(Tlsf ranges) {
        this.ranges = ranges;
    }

    void clear() {
        root = NONE;
    }

    void copy(TableCopy copy) {
        root = copy.number(root);
    }

    boolean contains(int range) {
        return left(range) != ABSENT;
    }

    void add(int range) {
        link(range, NONE, NONE);
        root = add(root, range, ranges.extent(range), order(range));
    }

    private int add(int tree, int range, long bytes, long order) {
        if (tree == NONE) {
            return range;
        }
        if (isBefore(tree, bytes, order)) {
            int child = add(right(tree), range, bytes, order);
            return priority(child) > priority(tree)
                    ? link(child, link(tree, left(tree), left(child)), right(child))
                    : link(tree, left(tree), child);
        }
        int child = add(left(tree), range, bytes, order);
        return priority(child) > priority(tree)
                ? link(child, left(child), link(tree, right(child), right(tree)))
                : link(tree, child, right(tree));
    }

    /** The range must still have the start and the size with which it was added. */
    void remove(int range) {
        root = remove(root, range, ranges.extent(range), order(range));
        link(range, ABSENT, NONE);
    }

    private int remove(int tree, int range, long bytes, long order) {
        if (tree == range) {
            return merge(left(tree), right(tree));
        }
        return isBefore(tree, bytes, order)
                ? link(tree, left(tree), remove(right(tree), range, bytes, order))
                : link(tree, remove(left(tree), range, bytes, order), right(tree));
    }

    private int merge(int low, int high) {
        if (low == NONE || high == NONE) {
            return low == NONE ? high : low;
        }
        return priority(low) > priority(high)
                ? link(low, left(low), merge(right(low), high))
                : link(high, merge(low, left(high)), right(high));
    }

    /** The first range that fits, or {@link Tlsf#NONE}. */
    int firstFit(long bytes, long alignment) {
        int range = ceiling(bytes, Long.MIN_VALUE);
        while (range != NONE && !ranges.fits(range, bytes, alignment)) {
            long lastAlike = order(range) | -1L >>> Long.numberOfTrailingZeros(alignment);
            range = lastAlike == Long.MAX_VALUE
                    ? ceiling(ranges.extent(range) + 1, Long.MIN_VALUE)
                    : ceiling(ranges.extent(range), lastAlike + 1);
        }
        return range;
    }

    private int ceiling(long bytes, long order) {
        int found = NONE;
        for (int tree = root; tree != NONE; ) {
            if (isBefore(tree, bytes, order)) {
                tree = right(tree);
            } else {
                found = tree;
                tree = left(tree);
            }
        }
        return found;
    }

    /** 0 if the index is empty. */
    long largestBytes() {
        int last = root;
        while (last != NONE && right(last) != NONE) {
            last = right(last);
        }
        return last == NONE ? 0 : ranges.extent(last);
    }

    /** Whether a search leads to the range. */
    boolean finds(int range) {
        return ceiling(ranges.extent(range), order(range)) == range;
    }

    private boolean isBefore(int range, long bytes, long order) {
        long extent = ranges.extent(range);
        return extent < bytes || (extent == bytes && order(range) < order);
    }

    private long order(int range) {
        return Long.reverse(ranges.start(range)) ^ Long.MIN_VALUE;
    }

    /** It shapes the tree, and has no say in what a search finds. */
    private static int priority(int range) {
        int mixed = range * 0x9E37_79B9;
        return (mixed ^ (mixed >>> 16)) * 0x85EB_CA6B;
    }

    private int left(int range) {
        return ranges.get(range, Tlsf.LEFT);
    }

    private int right(int range) {
        return ranges.get(range, Tlsf.RIGHT);
    }

    private int link(int range, int left, int right) {
        ranges.set(range, Tlsf.LEFT, left);
        ranges.set(range, Tlsf.RIGHT, right);
        return range;
    }
}
