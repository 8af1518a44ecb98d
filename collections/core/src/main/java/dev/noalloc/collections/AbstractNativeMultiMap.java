package dev.noalloc.collections;

import dev.noalloc.collections.internal.layout.MultiMapLayout;
import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;

/**
 * What the multimaps of every type have in common. An entry is one pair of a key and a value, so the size and the capacity
 * count pairs. The pairs of one key are chained in order of arrival, which no removal disturbs.
 */
public abstract class AbstractNativeMultiMap extends HashCollection {
    final MultiMapLayout chains;

    AbstractNativeMultiMap(ManagerAccess manager, MultiMapLayout layout) {
        super(manager, layout);
        chains = layout;
    }

    /**
     * Removes the pair at an index, in expected O(1), and returns the index of the next pair with the same key, or -1. That
     * lets a loop over a key go on, although the removal may have moved another pair.
     */
    public final int removeAndNext(int index) {
        checkStructural();
        return chains.pairs.removeAt(checkWriteAt(index), index);
    }

    /** The header, with room for one more pair after its length, which the caller raises. */
    final Header append() {
        Header h = checkOutsideLoops(Gate.APPEND);
        makeRoom(h, 1);
        return h;
    }
}
