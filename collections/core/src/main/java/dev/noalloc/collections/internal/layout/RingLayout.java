package dev.noalloc.collections.internal.layout;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Spans;

/** The block of a queue: the first element is in the slot {@link #head}, and the rest follow it round the end. */
public final class RingLayout extends Layout {
    public final Element element;

    public RingLayout(Element element) {
        super(ContainerKind.QUEUE, element.fingerprint(), element.alignment(), element);
        this.element = element;
    }

    /** The slot of the first element. */
    public static int head(Header h) {
        return (int) h.word0;
    }

    public static void setHead(Header h, long slot) {
        h.word0 = slot;
    }

    /** The slot of an index from 0 to the capacity. */
    public static int slot(Header header, int index) {
        int wrapped = index - (header.capacity - head(header));
        return wrapped + (header.capacity & (wrapped >> 31));
    }

    /** How many of {@code count} elements from a slot come before the end of the block. */
    public static int beforeEnd(Header header, int slot, int count) {
        return Math.min(count, header.capacity - slot);
    }

    @Override
    public long bytes(int capacity) {
        return (long) capacity * element.bytes();
    }

    @Override
    public void afterGrow(Header header, int oldCapacity) {
        int head = head(header);
        int front = oldCapacity - head;
        if (front < header.length()) {
            element.move(header, head, header.capacity - front, front);
            setHead(header, header.capacity - (long) front);
        }
    }

    @Override
    public void beforeShrink(Header header, int newCapacity) {
        unwrap(header);
    }

    /** Moves the first element to slot 0, in O(n). */
    public void unwrap(Header header) {
        int head = head(header);
        int front = beforeEnd(header, head, header.length());
        int back = header.length() - front;
        element.move(header, head, back, front);
        if (back > 0) {
            reverse(header, 0, back);
            reverse(header, back, header.length());
            reverse(header, 0, header.length());
        }
        setHead(header, 0);
    }

    private void reverse(Header header, int from, int to) {
        for (int low = from, high = to - 1; low < high; low++, high--) {
            element.swap(header, low, high);
        }
    }

    @Override
    public void spans(Header header, int used, Spans out) {
        int front = beforeEnd(header, head(header), header.length());
        out.add(0, (long) (header.length - front) * element.bytes());
        out.add((long) head(header) * element.bytes(), (long) front * element.bytes());
    }

    @Override
    long elementAt(Header header, int column, int index) {
        return (long) slot(header, index) * element.bytes();
    }

    @Override
    void verifyWords(Header header) {
        long head = header.word0;
        invariant(head >= 0 && head < Math.max(1, header.capacity), "the head is outside the ring", head);
        invariant((header.word1 | header.word2) == 0, "an unused word is set", 0);
    }
}
