package dev.noalloc.intrusive;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Loops that survive removal, for containers in which a link that has left cannot tell what followed it.
 *
 * <p>Storing a reference at each step would pay a write barrier. So a loop keeps its next link in a local variable and
 * stores only that link's stamp, which no other member has.
 */
@SuppressWarnings("ReferenceEquality") // A link is an identity, whatever a subclass makes of equals.
abstract class CursorContainer<T, L extends KeyedLink<T>> extends KeyedContainer<T, L> {
    private static final int PREPARED_NESTING = 4;

    /** For each running loop, outermost first: the stamp of the link that it visits next, or 0 if there is none. */
    private long[] awaited = new long[PREPARED_NESTING];

    /** The link that a loop visits next, if the one that it awaited has left. */
    private @Nullable Object[] detours = new Object[PREPARED_NESTING];

    /** The link that a loop stops at. */
    private @Nullable Object[] ends = new Object[PREPARED_NESTING];

    private int loopCount;

    @Override
    public <C extends @Nullable Object> int removeIf(C context, BiPredicate<? super C, ? super T> filter) {
        Objects.requireNonNull(filter, "filter");
        long newest = arrivals;
        int loop = openLoop(null);
        try {
            int removed = 0;
            L next = await(loop, firstLink());
            for (L link = reach(loop, next); link != null; link = reach(loop, next)) {
                next = await(loop, successor(link));
                if (link.stamp <= newest && removeIfAccepted(link, context, filter)) {
                    removed++;
                }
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
        int loop = openLoop(end);
        try {
            L next = await(loop, from);
            for (L link = reach(loop, next); link != null; link = reach(loop, next)) {
                next = await(loop, successor(link));
                if (link.stamp <= newest) {
                    action.accept(context, link.item);
                }
            }
        } finally {
            closeLoop(loop);
        }
    }

    final boolean isLooping() {
        return loopCount != 0;
    }

    /** Moves every cursor off a link that is about to leave. */
    final void stepCursorsOff(L link) {
        for (int loop = 0; loop < loopCount; loop++) {
            if (awaited[loop] == link.stamp) {
                detours[loop] = await(loop, successor(link));
            }
            if (ends[loop] == link) {
                ends[loop] = successor(link);
            }
        }
    }

    final void endLoops() {
        Arrays.fill(awaited, 0);
    }

    private int openLoop(@Nullable L end) {
        if (loopCount == awaited.length) {
            detours = Arrays.copyOf(detours, 2 * loopCount);
            ends = Arrays.copyOf(ends, 2 * loopCount);
            awaited = Arrays.copyOf(awaited, 2 * loopCount);
        }
        ends[loopCount] = end;
        return loopCount++;
    }

    private @Nullable L await(int loop, @Nullable L link) {
        awaited[loop] = link == null ? 0 : link.stamp;
        return link;
    }

    /** Returns the link that the loop visits now, which is {@code next} unless that has left, or null at its end. */
    @SuppressWarnings("unchecked") // Nothing but an L is ever stored.
    private @Nullable L reach(int loop, @Nullable L next) {
        L link = next;
        if (detours[loop] != null) {
            link = (L) detours[loop];
            detours[loop] = null;
        }
        return awaited[loop] == 0 || link == ends[loop] ? null : link;
    }

    private void closeLoop(int loop) {
        detours[loop] = null;
        ends[loop] = null;
        loopCount = loop;
    }
}
