package dev.noalloc.intrusive;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Loops that survive removal, for containers in which a link that has left cannot tell what followed it. */
@SuppressWarnings("ReferenceEquality") // A link is an identity, whatever a subclass makes of equals.
abstract class CursorContainer<T, L extends StampedLink<T>> extends StampedContainer<T, L> {
    private static final int PREPARED_NESTING = 4;

    /** Two for each running loop, outermost first: the link it visits next, and the link it stops at. */
    private @Nullable Object[] cursors = new Object[2 * PREPARED_NESTING];

    private int cursorCount;

    /** Returns the member after {@code link} in loop order, or null after the last. */
    abstract @Nullable L successor(L link);

    /** Visits from {@code from} up to but not including {@code end}; null stands for the place after the last. */
    final <C extends @Nullable Object> void loop(
            @Nullable L from, @Nullable L end, C context, BiConsumer<? super C, ? super T> action) {
        Objects.requireNonNull(action, "action");
        int next = cursorCount;
        int stop = next + 1;
        if (next == cursors.length) {
            cursors = Arrays.copyOf(cursors, 2 * next);
        }
        cursors[stop] = end;
        cursorCount += 2;
        long newest = arrivals;
        try {
            for (L link = from; link != null && link != cursors[stop]; link = cursor(next)) {
                cursors[next] = successor(link);
                if (link.stamp <= newest) {
                    action.accept(context, link.item);
                }
            }
        } finally {
            cursors[next] = null;
            cursors[stop] = null;
            cursorCount = next;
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

    @SuppressWarnings("unchecked") // Nothing but an L is ever stored.
    private @Nullable L cursor(int index) {
        return (L) cursors[index];
    }
}
