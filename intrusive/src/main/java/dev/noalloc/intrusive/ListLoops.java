package dev.noalloc.intrusive;

import java.util.ArrayList;

/**
 * The open loops over one {@link IntrusiveList}. Each has a cursor, which steps aside when its link leaves. A link that
 * arrives is hidden from the loops open at the time, and uncovered as they end, so no counter can wrap.
 */
@SuppressWarnings("ReferenceEquality") // A link is an identity, whatever a subclass makes of equals.
final class ListLoops<T> {
    private final ListLink<T> sentinel;

    /** The link that each loop visits next, outermost loop first. */
    private final ArrayList<ListLink<T>> cursors = new ArrayList<>(2);

    private int hiddenCount;

    ListLoops(ListLink<T> sentinel) {
        this.sentinel = sentinel;
    }

    /** Opens a loop, and returns its level: the number of loops around it. */
    int open(ListLink<T> first) {
        cursors.add(first);
        return cursors.size() - 1;
    }

    /** Returns the next link that the loop may see, or the sentinel, which is never hidden. */
    ListLink<T> advance(int level) {
        ListLink<T> link = cursors.get(level);
        while (link.hiddenFrom > level) {
            link = link.next(sentinel);
        }
        cursors.set(level, link.next(sentinel));
        return link;
    }

    /** Ends the innermost loop. The search for hidden links starts at the back, where most arrive. */
    void close() {
        int level = cursors.size() - 1;
        cursors.remove(level);
        ListLink<T> link = sentinel;
        for (int left = hiddenCount; left > 0; ) {
            link = link.previous;
            if (link.hiddenFrom != 0) {
                link.hiddenFrom = Math.min(link.hiddenFrom, level);
                left--;
            }
        }
        if (level == 0) {
            hiddenCount = 0;
        }
    }

    void arrived(ListLink<T> link) {
        link.hiddenFrom = cursors.size();
        hiddenCount++;
    }

    void leaving(ListLink<T> link) {
        for (int level = 0; level < cursors.size(); level++) {
            if (cursors.get(level) == link) {
                cursors.set(level, link.next(sentinel));
            }
        }
        if (link.hiddenFrom != 0) {
            link.hiddenFrom = 0;
            hiddenCount--;
        }
    }
}
