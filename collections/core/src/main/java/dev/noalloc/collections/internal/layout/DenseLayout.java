package dev.noalloc.collections.internal.layout;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Spans;

/** The block of an array or a list: the elements in order, and nothing else. */
public final class DenseLayout extends Layout {
    private final int elementBytes;
    private final boolean fixed;

    private DenseLayout(Element element, boolean fixed) {
        super(fixed ? ContainerKind.ARRAY : ContainerKind.LIST, element.fingerprint(), element.alignment(), element);
        this.elementBytes = element.bytes();
        this.fixed = fixed;
    }

    public static DenseLayout ofArray(Element element) {
        return new DenseLayout(element, true);
    }

    public static DenseLayout ofList(Element element) {
        return new DenseLayout(element, false);
    }

    @Override
    public long bytes(int capacity) {
        return (long) capacity * elementBytes;
    }

    @Override
    public boolean isFixed() {
        return fixed;
    }

    @Override
    public void init(Header header) {
        header.length = fixed ? header.capacity : 0;
    }

    @Override
    public void spans(Header header, int used, Spans out) {
        out.add(0, (long) header.length * elementBytes);
    }

    @Override
    void verifyWords(Header header) {
        invariant(!fixed || header.length() == header.capacity, "the length is not the capacity", header.length());
        invariant((header.word0 | header.word1 | header.word2) == 0, "an unused word is set", 0);
    }
}
