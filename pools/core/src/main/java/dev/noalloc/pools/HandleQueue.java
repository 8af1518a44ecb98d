package dev.noalloc.pools;

import java.util.Arrays;
import java.util.function.LongPredicate;

/** The handles whose release is deferred, oldest first. One that goes stale stays until it is reached or swept. */
final class HandleQueue {
    private final LongPredicate isLive;
    private long[] handles = new long[0];
    private int head;
    private int tail;

    HandleQueue(LongPredicate isLive) {
        this.isLive = isLive;
    }

    /** Makes room for this many live handles, and for enough stale ones that sweeping is amortised O(1). */
    void reserve(int liveCount) {
        int length = liveCount + liveCount / 4;
        if (length > handles.length) {
            handles = Arrays.copyOf(handles, length);
        }
    }

    boolean isEmpty() {
        return head == tail;
    }

    long peek() {
        return handles[head];
    }

    void drop() {
        if (++head == tail) {
            head = 0;
            tail = 0;
        }
    }

    void add(long handle) {
        if (tail == handles.length) {
            sweep();
        }
        handles[tail++] = handle;
    }

    int countLive() {
        return (int) Arrays.stream(handles, head, tail).filter(isLive).count();
    }

    private void sweep() {
        int kept = 0;
        for (int i = head; i < tail; i++) {
            if (isLive.test(handles[i])) {
                handles[kept++] = handles[i];
            }
        }
        head = 0;
        tail = kept;
    }
}
