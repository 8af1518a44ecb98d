package dev.noalloc.collections;

import dev.noalloc.memory.internal.Header;
import java.util.ConcurrentModificationException;

/** Tells an iterator, a sublist or a stream that its collection's structure has changed, through any view. */
final class ChangeDetector {
    private final NativeCollection collection;
    private long stamp;
    private long length;
    private int removals;
    private int restores;

    ChangeDetector(NativeCollection collection) {
        this.collection = collection;
        accept();
    }

    /** Takes the present state as the expected one. Follows each change that the detector's owner has made. */
    void accept() {
        Header header = collection.checkSize();
        stamp = header.stamp;
        length = header.length;
        removals = header.removals;
        restores = header.owner.restores;
    }

    boolean hasChanged() {
        Header now = collection.checkSize();
        return now.stamp != stamp
                || now.length != length
                || ((now.removals ^ removals) & Header.REMOVALS_MASK) != 0
                || now.owner.restores != restores;
    }

    void check() {
        if (hasChanged()) {
            throw new ConcurrentModificationException("a " + collection.layout.type.name()
                    + " was changed, restored or rebound since an iterator, sublist or stream of it was made");
        }
    }
}
