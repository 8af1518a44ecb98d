package dev.noalloc.collections;

import dev.noalloc.collections.internal.Utf8;
import dev.noalloc.memory.internal.Header;
import java.util.Objects;

/**
 * Reads and writes the texts of a {@link StructView}. A text is an {@code int} size at its offset, and then room for
 * {@code capacity} bytes of UTF-8, of which the unused ones are zero.
 */
final class TextFields {
    private TextFields() {}

    static StringBuilder append(
            StructView view, int index, int offset, int capacity, String field, StringBuilder target) {
        Objects.requireNonNull(target, "target");
        Header header = view.reading(index);
        long at = locateText(view, header, index, offset, capacity);
        Utf8.append(header, at, textBytes(view, header, at, index, capacity, field), target);
        return target;
    }

    static int compare(StructView view, int index, int offset, int capacity, String field, CharSequence text) {
        Objects.requireNonNull(text, "text");
        Header header = view.reading(index);
        long at = locateText(view, header, index, offset, capacity);
        int bytes = textBytes(view, header, at, index, capacity, field);
        if (Utf8.isPlain(text)) {
            return Utf8.compare(header, at, bytes, text);
        }
        view.container.enterLoop(header);
        try {
            return Utf8.compare(header, at, bytes, text);
        } catch (IllegalStateException e) {
            // If the text has closed the collection, this says so.
            view.container.checkThread();
            throw e;
        } finally {
            view.container.exitLoop(header);
        }
    }

    static int compareStored(StructView view, int index, int offset, int capacity, String field, int otherIndex) {
        Header header = view.reading(index);
        long at = locateText(view, header, index, offset, capacity);
        long otherAt = locateText(view, view.reading(otherIndex), otherIndex, offset, capacity);
        return Utf8.compare(
                header,
                at,
                textBytes(view, header, at, index, capacity, field),
                otherAt,
                textBytes(view, header, otherAt, otherIndex, capacity, field));
    }

    static boolean tryWrite(StructView view, int index, int offset, int capacity, String field, CharSequence value) {
        long bytes = measure(view, value, field);
        Header header = view.writing(index);
        long at = locateText(view, header, index, offset, capacity);
        if (bytes > capacity) {
            return false;
        }
        // The user's own class of text could otherwise remove the element.
        boolean plain = Utf8.isPlain(value);
        if (!plain) {
            view.container.enterLoop(header);
        }
        long state = Utf8.stateOf(header);
        int written = 0;
        try {
            Utf8.encode(value, header, at, (int) bytes);
            written = (int) bytes;
        } catch (IllegalStateException e) {
            view.container.checkThread();
            throw e;
        } finally {
            if (!plain) {
                view.container.exitLoop(header);
            }
            // After a failure, part of the old text is gone. An empty text is valid, and leaves no stray byte for a
            // checksum or a key.
            if (Utf8.stateOf(header) == state) {
                header.zero(at + written, capacity - written);
                header.setInt(at - Integer.BYTES, written);
            }
        }
        return true;
    }

    static long measure(StructView view, CharSequence value, String field) {
        view.checkPresent(value, field);
        long bytes = Utf8.measure(value);
        if (bytes == Utf8.UNPAIRED) {
            throw Utf8.unpaired("the text for " + view.name(field), value);
        }
        return bytes;
    }

    /** Where the bytes of a text start. */
    private static long locateText(StructView view, Header header, int index, int offset, int capacity) {
        return view.locate(header, index, offset, Integer.BYTES + Math.max(capacity, 0)) + Integer.BYTES;
    }

    private static int textBytes(StructView view, Header header, long at, int index, int capacity, String field) {
        return view.atMost(index, header.getInt(at - Integer.BYTES), capacity, field);
    }

    static IllegalArgumentException tooLong(StructView view, CharSequence value, int capacity, String field) {
        return new IllegalArgumentException(
                view.name(field) + " holds at most " + capacity + " bytes of UTF-8, but the text has "
                        + Utf8.measure(value) + "; shorten it, or raise the field's @Struct.Text");
    }
}
