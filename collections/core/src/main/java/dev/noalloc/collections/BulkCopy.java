package dev.noalloc.collections;

import dev.noalloc.collections.internal.layout.Element;
import dev.noalloc.collections.internal.layout.Layout;
import dev.noalloc.collections.internal.migration.LayoutText;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ReadOnlyBufferException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Bulk access to the elements of an array or a list. Each method makes all of its checks first. */
final class BulkCopy {
    private static final Map<String, Boolean> HAS_BYTE_ORDER = new ConcurrentHashMap<>();

    private BulkCopy() {}

    /** Checks a range of something that is not a native collection, which messages call {@code name}. */
    static void check(String name, long index, long count, long length) {
        if ((index | count) < 0 || index > length - count) {
            throw new IndexOutOfBoundsException(
                    "a range of " + count + " at " + index + " is outside the " + name + ", whose length is " + length);
        }
    }

    /** The generic types rule this out, unless the caller used an unchecked cast. */
    static void checkSameElements(NativeCollection source, NativeCollection target) {
        Layout from = Objects.requireNonNull(source, "source").layout;
        Layout to = Objects.requireNonNull(target, "target").layout;
        if (from.contentFingerprint != to.contentFingerprint) {
            throw new IllegalArgumentException("cannot copy from a " + from.type.name() + " to a " + to.type.name());
        }
    }

    static void copy(
            Element element,
            NativeCollection source,
            int sourceIndex,
            NativeCollection target,
            int targetIndex,
            int count) {
        checkSameElements(source, target);
        Header from = source.checkReadRange(sourceIndex, count);
        Header to = target.checkWriteRange(targetIndex, count);
        MemorySegment.copy(
                from.segment,
                element.at(from, sourceIndex),
                to.segment,
                element.at(to, targetIndex),
                (long) count * element.bytes());
    }

    static void copyIn(
            Element element, NativeCollection target, int index, MemorySegment source, long offset, int count) {
        Header h = target.checkWriteRange(index, count);
        long bytes = (long) count * element.bytes();
        check(
                "source segment",
                offset,
                bytes,
                Objects.requireNonNull(source, "source").byteSize());
        MemorySegment.copy(source, offset, h.segment, element.at(h, index), bytes);
    }

    static void copyOut(
            Element element, NativeCollection source, int index, MemorySegment target, long offset, int count) {
        Header h = source.checkReadRange(index, count);
        long bytes = (long) count * element.bytes();
        check(
                "target segment",
                offset,
                bytes,
                Objects.requireNonNull(target, "target").byteSize());
        MemorySegment.copy(h.segment, element.at(h, index), target, offset, bytes);
    }

    static void copyIn(Element element, NativeCollection target, int index, ByteBuffer source, int count) {
        Header h = target.checkWriteRange(index, count);
        long bytes = (long) count * element.bytes();
        check("source buffer", Objects.requireNonNull(source, "source").position(), bytes, source.limit());
        checkOrder(element, source);
        h.region.copyFrom(element.at(h, index), source, (int) bytes);
    }

    static void copyOut(Element element, NativeCollection source, int index, ByteBuffer target, int count) {
        Header h = source.checkReadRange(index, count);
        long bytes = (long) count * element.bytes();
        check("target buffer", Objects.requireNonNull(target, "target").position(), bytes, target.limit());
        if (target.isReadOnly()) {
            throw new ReadOnlyBufferException();
        }
        checkOrder(element, target);
        h.region.copyTo(element.at(h, index), target, (int) bytes);
    }

    /** It refuses and does not convert, because a buffer for a GPU or a file is often left big-endian by oversight. */
    private static void checkOrder(Element element, ByteBuffer buffer) {
        if (buffer.order() == ByteOrder.BIG_ENDIAN && element.alignment() > 1 && hasByteOrder(element)) {
            throw new IllegalArgumentException("the buffer is big-endian, but " + element.name()
                    + " elements are copied as little-endian bytes; call order(ByteOrder.LITTLE_ENDIAN) on a new buffer,"
                    + " a slice or a duplicate before you use it");
        }
    }

    /** The element's own alignment does not tell, because a struct of single bytes may ask for more. */
    private static boolean hasByteOrder(Element element) {
        return HAS_BYTE_ORDER.computeIfAbsent(
                element.layoutText(), text -> LayoutText.parse(text).alignment() > 1);
    }

    static void copyIn(
            Element element, NativeCollection target, int index, float[] source, int sourceIndex, int count) {
        Header h = target.checkWriteRange(index, count);
        long floats = floatsIn(element, count);
        check("source array", sourceIndex, floats, Objects.requireNonNull(source, "source").length);
        MemorySegment.copy(source, sourceIndex, h.segment, Bytes.FLOAT, element.at(h, index), (int) floats);
    }

    static void copyOut(
            Element element, NativeCollection source, int index, float[] target, int targetIndex, int count) {
        Header h = source.checkReadRange(index, count);
        long floats = floatsIn(element, count);
        check("target array", targetIndex, floats, Objects.requireNonNull(target, "target").length);
        MemorySegment.copy(h.segment, Bytes.FLOAT, element.at(h, index), target, targetIndex, (int) floats);
    }

    private static long floatsIn(Element element, int count) {
        if (element.bytes() % Float.BYTES != 0) {
            throw new UnsupportedOperationException(
                    "struct " + element.name() + " has " + element.bytes()
                            + " bytes, which is no whole number of floats; copy it with a ByteBuffer, or mark it @Struct.Align(4)");
        }
        return (long) count * (element.bytes() / Float.BYTES);
    }

    static MemorySegment pin(Element element, NativeCollection collection) {
        Header h = NativeCollection.unclaimed(collection.checkWriteAll(), "pin");
        return h.heap.pin(h).asSlice(0, (long) h.length * element.bytes());
    }

    static long pinAddress(NativeCollection collection) {
        Header h = NativeCollection.unclaimed(collection.checkWriteAll(), "pin");
        return h.heap.pinAddress(h);
    }

    static void unpin(NativeCollection collection) {
        Header h = NativeCollection.unclaimed(collection.checkWriteAll(), "unpin");
        h.heap.unpin(h);
    }
}
