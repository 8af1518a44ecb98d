package dev.noalloc.collections;

import dev.noalloc.memory.internal.SortScratch;
import org.jspecify.annotations.Nullable;

/** What sorts one view of an array or a list. There is a generated subclass for each type of element. */
abstract class Sorter {
    final NativeCollection view;

    private @Nullable SortScratch lastScratch;

    Sorter(NativeCollection view) {
        this.view = view;
    }

    /** Scratch that no other sort is using. The caller releases it. */
    final SortScratch acquireScratch() {
        SortScratch scratch = view.manager.sortScratch().acquire(lastScratch);
        lastScratch = scratch;
        return scratch;
    }
}
