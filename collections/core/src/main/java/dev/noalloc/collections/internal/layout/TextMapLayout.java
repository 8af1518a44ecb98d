package dev.noalloc.collections.internal.layout;

import static dev.noalloc.collections.internal.layout.TextEntries.IN_AREA;
import static dev.noalloc.collections.internal.layout.TextEntries.LENGTH_SHIFT;
import static dev.noalloc.collections.internal.layout.TextEntries.MAX_SHORT_BYTES;
import static dev.noalloc.collections.internal.layout.TextEntries.ROW_BYTES;
import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Spans;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The block of a text map: its {@link TextEntries}, its {@link HashIndex} and its {@link TextArea}. The area is whatever the
 * block has beyond {@link #bytes(int)}, so it grows apart from the capacity. The only column is the values.
 */
public final class TextMapLayout extends IndexedLayout {
    public TextMapLayout() {
        super(ContainerKind.TEXT_MAP, Element.LONG.fingerprint(), ROW_BYTES, Element.LONG);
    }

    @Override
    public void removeAt(Header header, int index) {
        TextEntries.removeAt(header, index);
    }

    @Override
    public void clear(Header header) {
        super.clear(header);
        TextArea.setUse(header, 0, 0);
    }

    @Override
    public long bytes(Header header, int capacity) {
        return bytes(capacity) + TextArea.room(header);
    }

    @Override
    public void afterGrow(Header header, int oldCapacity) {
        layOut(header, header.capacity);
    }

    @Override
    public void beforeShrink(Header header, int newCapacity) {
        layOut(header, newCapacity);
    }

    private void layOut(Header header, int capacity) {
        long from = header.offset + TextArea.start(header);
        MemorySegment.copy(header.segment, from, header.segment, header.offset + bytes(capacity), TextArea.top(header));
        placeTable(header, capacity);
        reindex(header);
    }

    @Override
    public void spans(Header header, int used, Spans out) {
        out.add(0, (long) header.length * ROW_BYTES);
        out.add(TextArea.start(header), TextArea.top(header));
    }

    @Override
    long elementAt(Header header, int column, int index) {
        return TextEntries.valueAt(index);
    }

    @Override
    @Nullable
    String firstDifference(Header a, Header b) {
        for (int i = 0; i < Math.min(a.length(), b.length()); i++) {
            if (!hasSoundKey(a, i) || !hasSoundKey(b, i)) {
                // A file may be compared before anything has verified it.
                return null;
            }
            int length = TextEntries.keyLength(a, i);
            if (length != TextEntries.keyLength(b, i)
                    || !KeyBytes.equal(a, TextEntries.keyAt(a, i), b, TextEntries.keyAt(b, i), length)) {
                return "[" + i + "].key: " + quoteKey(a, i) + " against " + quoteKey(b, i);
            }
            long first = a.getLong(TextEntries.valueAt(i));
            long second = b.getLong(TextEntries.valueAt(i));
            if (first != second) {
                return "[key " + quoteKey(a, i) + "]: " + first + " against " + second;
            }
        }
        return null;
    }

    private static String quoteKey(Header header, int index) {
        return KeyBytes.quote(header, TextEntries.keyAt(header, index), TextEntries.keyLength(header, index));
    }

    @Override
    long ownBitsOfWord3() {
        return TextArea.OWN_BITS;
    }

    @Override
    int hashAt(Header header, int index) {
        return TextEntries.hashAt(header, index);
    }

    @Override
    void fillIndex(Header header) {
        for (int i = 0; i < header.length(); i++) {
            if (hasSoundKey(header, i)) {
                HashIndex.enter(header, hashAt(header, i), i);
            }
        }
    }

    /** Whether a row's key can be read, and is stored in the only way that a search would match. */
    private static boolean hasSoundKey(Header header, int index) {
        long head = TextEntries.head(header, index);
        long tail = TextEntries.tail(header, index);
        if (tail == IN_AREA) {
            return TextArea.isInside(header, head)
                    && TextArea.ownerOf(header, head) == index
                    && TextArea.lengthOf(header, head) > MAX_SHORT_BYTES;
        }
        long length = tail >>> LENGTH_SHIFT;
        long rest = tail ^ length << LENGTH_SHIFT;
        return length <= MAX_SHORT_BYTES
                && rest >>> (Byte.SIZE * (length % Long.BYTES)) == 0
                && (length >= Long.BYTES || head == 0);
    }

    @Override
    void verifyWords(Header header) {
        super.verifyWords(header);
        long room = TextArea.room(header);
        long top = TextArea.top(header);
        invariant(room >= 0 && room <= TextArea.MAX_BYTES, "the size of the text area is impossible", room);
        invariant(top <= room && TextArea.removedBytes(header) <= top, "the use of the text area is impossible", top);
    }

    @Override
    void verify(Header header) {
        int inArea = 0;
        for (int i = 0; i < header.length(); i++) {
            invariant(hasSoundKey(header, i), "a key is malformed", i);
            inArea += TextEntries.tail(header, i) == IN_AREA ? 1 : 0;
        }
        verifyRecords(header, inArea);
        BitSet indexed = verifySlots(header);
        for (int i = 0; i < header.length(); i++) {
            long key = TextEntries.keyAt(header, i);
            verifyFound(indexed, i, TextEntries.find(header, header, key, TextEntries.keyLength(header, i)));
        }
    }

    private static void verifyRecords(Header header, int expected) {
        int owned = 0;
        long removedBytes = 0;
        for (long record = 0; record < TextArea.top(header); ) {
            invariant(TextArea.isInside(header, record), "a key runs past the end of the text", record);
            int owner = TextArea.ownerOf(header, record);
            long bytes = TextArea.recordBytes(TextArea.lengthOf(header, record));
            if (owner == TextArea.REMOVED) {
                removedBytes += bytes;
            } else {
                boolean isEntry = owner >= 0 && owner < header.length() && TextEntries.tail(header, owner) == IN_AREA;
                invariant(isEntry && TextEntries.head(header, owner) == record, "a key belongs to no entry", record);
                owned++;
            }
            record += bytes;
        }
        invariant(owned == expected, "a key lies inside another", owned);
        invariant(removedBytes == TextArea.removedBytes(header), "the count of removed text is wrong", removedBytes);
    }
}
