package dev.noalloc.collections;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.Header;

/** The block of a queue: the first element is in slot {@code word0}, and the rest follow it round the end. */
final class RingShape extends Shape {
    final Element element;

    RingShape(String name, Element element) {
        super(name, element.fingerprint(), element.alignment(), element);
        this.element = element;
    }

    /** The slot of an index from 0 to the capacity. */
    static int slot(Header header, int index) {
        int wrapped = index - (header.capacity - (int) header.word0);
        return wrapped + (header.capacity & (wrapped >> 31));
    }

    /** How many of {@code count} elements from a slot come before the end of the block. */
    static int beforeEnd(Header header, int slot, int count) {
        return Math.min(count, header.capacity - slot);
    }

    @Override
    long bytes(int capacity) {
        return (long) capacity * element.bytes();
    }

    @Override
    void spread(Header header, int oldCapacity) {
        int head = (int) header.word0;
        int front = oldCapacity - head;
        if (front < header.length()) {
            element.move(header, head, header.capacity - front, front);
            header.word0 = (long) header.capacity - front;
        }
    }

    @Override
    void pack(Header header, int newCapacity) {
        unwrap(header);
    }

    /** Moves the first element to slot 0, in O(n). */
    void unwrap(Header header) {
        int head = (int) header.word0;
        int front = beforeEnd(header, head, header.length());
        int back = header.length() - front;
        element.move(header, head, back, front);
        if (back > 0) {
            reverse(header, 0, back);
            reverse(header, back, header.length());
            reverse(header, 0, header.length());
        }
        header.word0 = 0;
    }

    private void reverse(Header header, int from, int to) {
        for (int low = from, high = to - 1; low < high; low++, high--) {
            element.swap(header, low, high);
        }
    }

    @Override
    void verify(Header header) {
        long head = header.word0;
        invariant(head >= 0 && head < Math.max(1, header.capacity), "the head is outside the ring", head);
        invariant((header.word1 | header.word2) == 0, "an unused word is set", 0);
    }
}
