package dev.noalloc.pools;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The loop that {@link SlotLoops} copies. It must have no state, lambda or nested class. */
final class BitmapLoop implements SlotLoop {
    @Override
    public <T extends Pooled, C extends @Nullable Object> void run(
            long[] due, T[] objects, C context, BiConsumer<? super C, ? super T> action) {
        for (int word = 0; word < due.length; word++) {
            int base = word << Bitmap.WORD_SHIFT;
            long bits = due[word];
            // The JIT compiler makes better code of a counted loop than of one that runs until no bit is left.
            for (int left = Long.bitCount(bits); left > 0; left--) {
                int slot = base + Long.numberOfTrailingZeros(bits);
                long later = bits & (bits - 1);
                // A test, not a mask: the next slot must not wait for what the action stores.
                if ((due[word] & (bits ^ later)) != 0) {
                    action.accept(context, objects[slot]);
                }
                bits = later;
            }
        }
    }

    @Override
    public void accept(Consumer<Pooled> action, Pooled object) {
        action.accept(object);
    }
}
