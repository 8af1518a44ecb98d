package dev.noalloc.intrusive;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Loops that survive removal, for containers in which a link that has left cannot tell what followed it. */
@SuppressWarnings("ReferenceEquality") // A link is an identity, whatever a subclass makes of equals.
abstract class CursorContainer<T, L extends KeyedLink<T>> extends KeyedContainer<T, L> {
    private static final int PREPARED_NESTING = 4;

    /** Two for each running loop, outermost first: the link it visits next, and the link it stops at. */
    private @Nullable Object[] cursors = new Object[2 * PREPARED_NESTING];

    private int cursorCount;

    @Override
    public <C extends @Nullable Object> int removeIf(C context, BiPredicate<? super C, ? super T> filter) {
        Objects.requireNonNull(filter, "filter");
        long newest = arrivals;
        int loop = openLoop(firstLink(), null);
        try {
            int removed = 0;
            for (L link = advance(loop, newest); link != null; link = advance(loop, newest)) {
                removed += removeIfAccepted(link, context, filter) ? 1 : 0;
            }
            return removed;
        } finally {
            closeLoop(loop);
        }
    }

    /** Visits from {@code from} up to but not including {@code end}; null stands for the place after the last. */
    final <C extends @Nullable Object> void loop(
            @Nullable L from, @Nullable L end, C context, BiConsumer<? super C, ? super T> action) {
        Objects.requireNonNull(action, "action");
        long newest = arrivals;
        int loop = openLoop(from, end);
        try {
            for (L link = advance(loop, newest); link != null; link = advance(loop, newest)) {
                action.accept(context, link.item);
            }
        } finally {
            closeLoop(loop);
        }
    }

    final boolean isLooping() {
        return cursorCount != 0;
    }

    /** Moves every cursor off a link that is about to leave. */
    final void stepCursorsOff(L link) {
        for (int i = 0; i < cursorCount; i++) {
            if (cursors[i] == link) {
                cursors[i] = successor(link);
            }
        }
    }

    final void endLoops() {
        Arrays.fill(cursors, null);
    }

    private int openLoop(@Nullable L from, @Nullable L end) {
        int loop = cursorCount;
        if (loop == cursors.length) {
            cursors = Arrays.copyOf(cursors, 2 * loop);
        }
        cursors[loop] = from;
        cursors[loop + 1] = end;
        cursorCount += 2;
        return loop;
    }

    /** Returns the loop's next link that arrived no later than {@code newest}, or null at its end. */
    private @Nullable L advance(int loop, long newest) {
        for (L link = cursor(loop); link != null && link != cursors[loop + 1]; link = cursor(loop)) {
            cursors[loop] = successor(link);
            if (link.stamp <= newest) {
                return link;
            }
        }
        return null;
    }

    private void closeLoop(int loop) {
        cursors[loop] = null;
        cursors[loop + 1] = null;
        cursorCount = loop;
    }

    @SuppressWarnings("unchecked") // Nothing but an L is ever stored.
    private @Nullable L cursor(int index) {
        return (L) cursors[index];
    }
}
