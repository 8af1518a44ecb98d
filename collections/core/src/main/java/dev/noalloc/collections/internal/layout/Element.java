package dev.noalloc.collections.internal.layout;

import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import java.lang.foreign.MemorySegment;

/**
 * A type of element, as the untyped algorithms see it. A slot counts elements from the start of the block.
 *
 * @param view the class name of a struct's view; empty for a primitive
 * @param layoutText the text behind the fingerprint
 */
public record Element(String name, int bytes, int alignment, long fingerprint, String view, String layoutText) {
    public static final Element BYTE = primitive("Byte", 1);
    public static final Element SHORT = primitive("Short", 2);
    public static final Element INT = primitive("Int", 4);
    public static final Element LONG = primitive("Long", 8);
    public static final Element FLOAT = primitive("Float", 4);
    public static final Element DOUBLE = primitive("Double", 8);

    private static Element primitive(String name, int bytes) {
        return new Element(name, bytes, bytes, Layout.fingerprintOf(name) * bytes, "", name);
    }

    boolean isStruct() {
        return !view.isEmpty();
    }

    /** Where a slot starts in its block. */
    public static long start(int slot, int bytes) {
        return (long) slot * bytes;
    }

    /** Where a slot starts in the header's segment. */
    public long at(Header header, int slot) {
        return header.offset + (long) slot * bytes;
    }

    /** The ranges may overlap. */
    public void move(Header header, int from, int to, int count) {
        MemorySegment.copy(header.segment, at(header, from), header.segment, at(header, to), (long) count * bytes);
    }

    /** Removes elements that lie in order from slot 0, and closes the gap. */
    public void cut(Header header, int slot, int count) {
        move(header, slot + count, slot, header.length() - slot - count);
        if (count > 0) {
            header.truncate(header.length() - count);
        }
    }

    /** Overwrites a slot with an element that has been checked, of any collection. */
    public void copy(Header source, long sourceAt, Header header, int slot) {
        header.copy(source, sourceAt, (long) slot * bytes, bytes);
    }

    public void copySlot(Header source, int sourceSlot, Header header, int slot) {
        copy(source, (long) sourceSlot * bytes, header, slot);
    }

    public void zero(Header header, int slot) {
        header.zero((long) slot * bytes, bytes);
    }

    public void zero(Header header, int slot, int count) {
        Bytes.zero(header.segment, at(header, slot), (long) count * bytes);
    }

    /** Copies the first of {@code count} slots over the rest. */
    public void repeat(Header header, int slot, int count) {
        Bytes.repeat(header.segment, at(header, slot), bytes, (long) count * bytes);
    }

    public void swap(Header header, int first, int second) {
        long a = (long) first * bytes;
        long b = (long) second * bytes;
        int done = 0;
        for (; done + Long.BYTES <= bytes; done += Long.BYTES) {
            long word = header.getLong(a + done);
            header.setLong(a + done, header.getLong(b + done));
            header.setLong(b + done, word);
        }
        if (done + Integer.BYTES <= bytes) {
            int word = header.getInt(a + done);
            header.setInt(a + done, header.getInt(b + done));
            header.setInt(b + done, word);
            done += Integer.BYTES;
        }
        for (; done < bytes; done++) {
            byte one = header.getByte(a + done);
            header.setByte(a + done, header.getByte(b + done));
            header.setByte(b + done, one);
        }
    }
}
