package dev.noalloc.collections;

import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/**
 * A type of element, as the untyped algorithms see it. A slot counts elements from the start of the block.
 *
 * @param view the class name of a struct's view; empty for a primitive
 * @param layout the text behind the fingerprint
 */
record Element(String name, int bytes, int alignment, long fingerprint, boolean floating, String view, String layout) {
    static final Element BYTE = primitive("Byte", 1, false);
    static final Element SHORT = primitive("Short", 2, false);
    static final Element INT = primitive("Int", 4, false);
    static final Element LONG = primitive("Long", 8, false);
    static final Element FLOAT = primitive("Float", 4, true);
    static final Element DOUBLE = primitive("Double", 8, true);

    static Element of(StructType<?> type) {
        Objects.requireNonNull(type, "type");
        return new Element(
                type.name(), type.stride(), type.alignment(), type.fingerprint(), false, type.viewName, type.layout);
    }

    private static Element primitive(String name, int bytes, boolean floating) {
        return new Element(name, bytes, bytes, Shape.fingerprintOf(name) * bytes, floating, "", name);
    }

    /** Where a slot starts in the header's segment. */
    long at(Header header, int slot) {
        return header.offset + (long) slot * bytes;
    }

    /** The ranges may overlap. */
    void move(Header header, int from, int to, int count) {
        MemorySegment.copy(header.segment, at(header, from), header.segment, at(header, to), (long) count * bytes);
    }

    /** Removes elements that lie in order from slot 0, and closes the gap. */
    void cut(Header header, int slot, int count) {
        move(header, slot + count, slot, header.length() - slot - count);
        header.length -= count;
    }

    /** Overwrites a slot with an element that has been checked, of any collection. */
    void copy(Header source, long position, Header header, int slot) {
        MemorySegment.copy(source.segment, position, header.segment, at(header, slot), bytes);
    }

    void zero(Header header, int slot, int count) {
        Bytes.zero(header.segment, at(header, slot), (long) count * bytes);
    }

    /** Copies the first of {@code count} slots over the rest. */
    void repeat(Header header, int slot, int count) {
        Bytes.repeat(header.segment, at(header, slot), bytes, (long) count * bytes);
    }

    void swap(Header header, int first, int second) {
        MemorySegment segment = header.segment;
        long a = at(header, first);
        long b = at(header, second);
        int done = 0;
        for (; done + Long.BYTES <= bytes; done += Long.BYTES) {
            long word = segment.get(Bytes.LONG, a + done);
            segment.set(Bytes.LONG, a + done, segment.get(Bytes.LONG, b + done));
            segment.set(Bytes.LONG, b + done, word);
        }
        if (done + Integer.BYTES <= bytes) {
            int word = segment.get(Bytes.INT, a + done);
            segment.set(Bytes.INT, a + done, segment.get(Bytes.INT, b + done));
            segment.set(Bytes.INT, b + done, word);
            done += Integer.BYTES;
        }
        for (; done < bytes; done++) {
            byte one = segment.get(Bytes.BYTE, a + done);
            segment.set(Bytes.BYTE, a + done, segment.get(Bytes.BYTE, b + done));
            segment.set(Bytes.BYTE, b + done, one);
        }
    }

    /** The {@linkplain #rank(long) rank} of the primitive in a slot. */
    long rankAt(Header header, int slot) {
        MemorySegment segment = header.segment;
        long at = at(header, slot);
        return switch (bytes) {
            case 1 -> segment.get(Bytes.BYTE, at);
            case 2 -> segment.get(Bytes.SHORT, at);
            case 4 -> floating ? rank(segment.get(Bytes.FLOAT, at)) : segment.get(Bytes.INT, at);
            default -> floating ? rank(segment.get(Bytes.DOUBLE, at)) : segment.get(Bytes.LONG, at);
        };
    }

    /** A number that orders and equates primitives as their boxes do. */
    static long rank(long value) {
        return value;
    }

    static long rank(double value) {
        long bits = Double.doubleToLongBits(value);
        return bits ^ ((bits >> 63) >>> 1);
    }
}
