package dev.noalloc.pools;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A loop in slot order. It is an interface so that {@link SlotLoops} can load its one implementation many times. */
interface SlotLoop extends BiConsumer<Consumer<Pooled>, Pooled> {
    /** Visits the object of each slot that is still in the bitmap {@code due} when its turn comes. */
    <T extends Pooled, C extends @Nullable Object> void run(
            long[] due, T[] objects, C context, BiConsumer<? super C, ? super T> action);

    /** Calls an action that needs no context. A shared adapter would see every action, and so inline none. */
    @Override
    void accept(Consumer<Pooled> action, Pooled object);
}
