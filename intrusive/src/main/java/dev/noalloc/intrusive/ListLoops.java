package dev.noalloc.intrusive;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The open loops over one {@link IntrusiveList}. Each has a cursor, which steps aside when its link leaves. A link that
 * arrives is hidden from the loops open at the time, and uncovered as they end, so no counter can wrap.
 *
 * <p>Storing a reference at each step would pay a write barrier. So the outermost loop keeps its cursor in a local
 * variable and marks that link, and is told of another only if the marked one leaves.
 */
@SuppressWarnings("ReferenceEquality") // A link is an identity, whatever a subclass makes of equals.
final class ListLoops<T> {
    /** In {@link ListLink#hiddenFrom}: the outermost loop visits this link next. */
    private static final int AWAITED = -1;

    private final ListLink<T> sentinel;

    /** The link that each loop visits next, outermost loop first. The first is null unless its marked link has left. */
    private @Nullable ListLink<T>[] cursors;

    private int openCount;
    private int hiddenCount;

    @SuppressWarnings("unchecked") // The array never leaves this class.
    ListLoops(ListLink<T> sentinel) {
        this.sentinel = sentinel;
        cursors = (ListLink<T>[]) new ListLink<?>[2];
    }

    /** Opens a loop, and returns its level: the number of loops around it. */
    int open() {
        if (openCount == cursors.length) {
            cursors = Arrays.copyOf(cursors, 2 * openCount);
        }
        return openCount++;
    }

    /** Puts the cursor on the first link from {@code from} that the loop may see. The sentinel is never hidden. */
    ListLink<T> await(int level, ListLink<T> from) {
        ListLink<T> link = from;
        while (link.hiddenFrom > level) {
            link = link.next(sentinel);
        }
        if (level == 0) {
            link.hiddenFrom = AWAITED;
        } else {
            cursors[level] = link;
        }
        return link;
    }

    /** Takes the cursor off its link and returns that link, which is {@code awaited} unless that has left. */
    ListLink<T> reach(int level, ListLink<T> awaited) {
        ListLink<T> link = cursors[level];
        if (link == null) {
            link = awaited;
        } else {
            cursors[level] = null;
        }
        if (level == 0) {
            link.hiddenFrom = 0;
        }
        return link;
    }

    /** Ends the innermost loop. The search for hidden links starts at the back, where most arrive. */
    void close(ListLink<T> awaited) {
        int level = --openCount;
        reach(level, awaited);
        ListLink<T> link = sentinel;
        for (int left = hiddenCount; left > 0; ) {
            link = link.previous;
            if (link.hiddenFrom > 0) {
                link.hiddenFrom = Math.min(link.hiddenFrom, level);
                left--;
            }
        }
        if (level == 0) {
            hiddenCount = 0;
        }
    }

    void arrived(ListLink<T> link) {
        link.hiddenFrom = openCount;
        hiddenCount++;
    }

    void leaving(ListLink<T> link) {
        for (int level = 1; level < openCount; level++) {
            if (cursors[level] == link) {
                await(level, link.next(sentinel));
            }
        }
        if (link.hiddenFrom == AWAITED) {
            cursors[0] = await(0, link.next(sentinel));
        } else if (link.hiddenFrom != 0) {
            hiddenCount--;
        }
        link.hiddenFrom = 0;
    }
}
