package dev.noalloc.collections;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.Header;

/** The block of an array or a list: the elements in order, and nothing else. */
final class DenseShape extends Shape {
    private final int elementBytes;
    private final boolean fixed;

    private DenseShape(String name, Element element, boolean fixed) {
        super(name, element.fingerprint(), element.alignment(), element);
        this.elementBytes = element.bytes();
        this.fixed = fixed;
    }

    static DenseShape ofArray(String name, Element element) {
        return new DenseShape(name, element, true);
    }

    static DenseShape ofList(String name, Element element) {
        return new DenseShape(name, element, false);
    }

    @Override
    long bytes(int capacity) {
        return (long) capacity * elementBytes;
    }

    @Override
    boolean isFixed() {
        return fixed;
    }

    @Override
    void init(Header header) {
        header.length = fixed ? header.capacity : 0;
    }

    @Override
    void verify(Header header) {
        invariant(!fixed || header.length() == header.capacity, "the length is not the capacity", header.length());
        invariant((header.word0 | header.word1 | header.word2) == 0, "an unused word is set", 0);
    }
}
