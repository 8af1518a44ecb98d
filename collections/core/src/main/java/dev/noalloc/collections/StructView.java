package dev.noalloc.collections;

import dev.noalloc.collections.internal.layout.RingLayout;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The base of the views generated for {@link Struct} records. A view belongs to one container object and shows the
 * elements of whichever collection that is bound to.
 *
 * <p>The protected methods are for generated code, and are not API. Each access is O(1) or linear in a text, allocates
 * nothing, makes all of the container's checks and stays inside one element.
 */
@SuppressWarnings("NullAway.Init") // attached by its StructType before anyone else sees it
public abstract class StructView extends Scalar.Accessors {
    /** Rises whenever the views that an earlier processor generated stop working. */
    private static final int GENERATED_FORM = 3;

    StructType<?> type;

    /** The next view that follows the same container. */
    @Nullable
    StructView next;

    NativeCollection container;
    private int stride;
    private long strideKey;
    private long containerKey;
    private long sizeFaults;
    private int skippedBytes;
    private boolean writable;

    /** All ones in a queue, whose indexes count from the ring's head, and otherwise 0. */
    private int ringMask;

    /** For generated views, which only their {@link StructType} can put to use. */
    protected StructView() {}

    /** The number of elements in the collection. */
    public final int size() {
        return checkSize().length();
    }

    private Header checkSize() {
        Header h = header;
        if ((h.faults(containerKey) & sizeFaults) != 0) {
            throw container.sizeRefusal();
        }
        return h;
    }

    /** A copy of an element, as its record. Allocates. */
    public abstract Record get(int index);

    /** An element as text, such as {@code Point[x=1, y=2]}, with the items of its arrays. Allocates. */
    public final String toString(int index) {
        StringBuilder text = new StringBuilder();
        print(text, index);
        return text.toString();
    }

    /** Appends the text of an element. */
    protected abstract void print(StringBuilder text, int index);

    /** Overwrites an element with a record of the struct. */
    protected abstract void writeRecord(int index, Record value);

    /** Describes a struct. The suppliers give a new view each time; the second's is for a queue or a map's keys. */
    protected static <V extends StructView> StructType<V> defineType(
            int generatedForm,
            Supplier<V> views,
            Supplier<V> indirectViews,
            Class<? extends Record> record,
            String name,
            String viewName,
            int stride,
            int alignment,
            StructType.Field... fields) {
        if (generatedForm != GENERATED_FORM) {
            throw new IncompatibleClassChangeError(
                    "the view of " + record.getName()
                            + " was generated for another release of noalloc; rebuild it from clean, with the noalloc-processor of this one");
        }
        return new StructType<>(views, indirectViews, record, name, viewName, stride, alignment, List.of(fields));
    }

    /** The {@linkplain StructType.Field#type() type} of a field that holds an enum, from its {@code values()}. */
    protected static String describeEnum(String name, Enum<?>[] constants) {
        return Arrays.stream(constants).map(Enum::name).collect(Collectors.joining(",", name + "{", "}"));
    }

    /** What is stored for a constant. */
    @SuppressWarnings("EnumOrdinal") // the type's fingerprint covers the order of the constants
    protected final int ordinalOf(@Nullable Enum<?> value, String field) {
        if (value == null) {
            throw missing(field);
        }
        return value.ordinal();
    }

    /** Returns a stored ordinal or size, or throws {@link IllegalStateException} unless it is from 0 to {@code max}. */
    protected final int atMost(int index, int value, int max, String field) {
        if (value < 0 || value > max) {
            throw damaged(index, field, value, max);
        }
        return value;
    }

    /** Reads a text. Allocates. */
    protected final String readText(int index, int offset, int capacity, String field) {
        return appendText(index, offset, capacity, field, new StringBuilder()).toString();
    }

    /** Appends a text to {@code target}, and returns that. */
    protected final StringBuilder appendText(int index, int offset, int capacity, String field, StringBuilder target) {
        return TextFields.append(this, index, offset, capacity, field, target);
    }

    /** Compares a stored text with another, by code point. */
    protected final int compareText(int index, int offset, int capacity, String field, CharSequence text) {
        return TextFields.compare(this, index, offset, capacity, field, text);
    }

    /** Compares the texts of two elements, by code point. */
    protected final int compareStoredTexts(int index, int offset, int capacity, String field, int otherIndex) {
        return TextFields.compareStored(this, index, offset, capacity, field, otherIndex);
    }

    /** Writes a text, or throws as {@link #checkText} does. */
    protected final void writeText(int index, int offset, int capacity, String field, CharSequence value) {
        if (!tryWriteText(index, offset, capacity, field, value)) {
            throw TextFields.tooLong(this, value, capacity, field);
        }
    }

    /** As {@link #writeText}, but returns false if the text is too long. */
    protected final boolean tryWriteText(int index, int offset, int capacity, String field, CharSequence value) {
        return TextFields.tryWrite(this, index, offset, capacity, field, value);
    }

    /** Throws {@link IllegalArgumentException} if a text is too long for the field, or has an unpaired surrogate. */
    protected final void checkText(CharSequence value, int capacity, String field) {
        if (TextFields.measure(this, value, field) > capacity) {
            throw TextFields.tooLong(this, value, capacity, field);
        }
    }

    /** Zeroes part of an element. */
    protected final void zeroBytes(int index, int offset, int bytes) {
        Header header = writing(index);
        Bytes.zero(header.segment, header.offset + locate(header, index, offset, bytes), bytes);
    }

    /** Cuts {@code bytes} out at {@code offset}: what follows, up to {@code end}, moves down and leaves zeros. */
    protected final void removeBytes(int index, int offset, int bytes, int end) {
        Header header = writing(index);
        long start = header.offset + locate(header, index, offset, end - offset);
        int kept = end - offset - bytes;
        Objects.checkFromIndexSize(bytes, kept, end - offset);
        MemorySegment.copy(header.segment, start + bytes, header.segment, start, kept);
        Bytes.zero(header.segment, start + kept, bytes);
    }

    /** Overwrites an element with one of a view of the same struct, which may be this one. */
    protected final void copyElement(int index, StructView source, int sourceIndex) {
        Header from = source.readingAs(type, sourceIndex);
        Header to = writing(index);
        to.copy(from, source.at(from, sourceIndex), at(to, index), stride);
    }

    /** Returns {@code item}, or throws {@link IndexOutOfBoundsException} unless it is below {@code size}. */
    protected final int checkItem(int item, int size, String field) {
        if (item < 0 || item >= size) {
            throw noSuchItem(item, size, field);
        }
        return item;
    }

    /** Throws {@link CollectionFullException} if a bounded list has no room for one more item. */
    protected final void checkRoom(int size, int capacity, String field) {
        if (size >= capacity) {
            throw new CollectionFullException(
                    name(field) + " is full at " + capacity + " items; remove one, or raise its @Capacity");
        }
    }

    /** Throws {@link IllegalArgumentException} unless an array of {@code length} items suits the field. */
    protected final void checkLength(int length, int min, int max, String field) {
        if (length < min || length > max) {
            throw new IllegalArgumentException(name(field) + " holds " + (min == max ? "exactly " : "at most ") + max
                    + " items, but the array has " + length);
        }
    }

    /** Throws {@link NullPointerException}, naming the field, if {@code value} is null. */
    protected final void checkPresent(@Nullable Object value, String field) {
        if (value == null) {
            throw missing(field);
        }
    }

    final void attach(
            StructType<?> type, NativeCollection container, boolean writable, int skippedBytes, boolean ring) {
        this.type = type;
        this.container = container;
        this.writable = writable;
        this.skippedBytes = skippedBytes;
        stride = type.stride();
        strideKey = Scalar.keyOf(stride);
        sizeFaults = container.sizeFaults;
        ringMask = ring ? -1 : 0;
        container.addFollower(this);
    }

    /** Shows the collection that the container has just been pointed at. */
    @SuppressWarnings("ReferenceEquality") // storing a reference costs a barrier
    final void follow(Header h, long containerKey) {
        if (header != h) {
            header = h;
        }
        follow(containerKey);
    }

    /** The same, if the container has kept its header. */
    final void follow(long containerKey) {
        this.containerKey = containerKey;
        key = containerKey ^ strideKey ^ (writable ? 0 : Gate.READ_ONLY);
    }

    /** The header, once the element may be read. */
    final Header reading(int index) {
        return reading(index, strideKey);
    }

    /** The same, for a caller that needs an element of {@code expected}. */
    @SuppressWarnings("ReferenceEquality") // a struct has one type object
    final Header readingAs(StructType<?> expected, int index) {
        if (type != expected) {
            throw new IllegalArgumentException("a view of " + expected + " is needed, but this shows " + type);
        }
        return reading(index);
    }

    final Header writing(int index) {
        return writing(index, strideKey);
    }

    /** Where in the block a checked element starts. */
    final long at(Header h, int index) {
        return at(h, index, stride);
    }

    @Override
    final long at(Header h, int index, long knownStride) {
        // Without a branch, whose profile all structs would share.
        int capacity = h.capacity;
        int slot = index - capacity + (RingLayout.head(h) & ringMask);
        slot += (slot >> 31) & capacity;
        return (long) capacity * skippedBytes + slot * knownStride;
    }

    /** Where part of a checked element is in the block. */
    final long locate(Header h, int index, int offset, int bytes) {
        return at(h, index) + Objects.checkFromIndexSize(offset, bytes, stride);
    }

    @Override
    final RuntimeException readRefusal(int index) {
        container.checkReadAt(index);
        return mismatch();
    }

    @Override
    final RuntimeException writeRefusal(int index) {
        if (!writable) {
            return readOnly();
        }
        container.checkWriteAt(index);
        return mismatch();
    }

    private NullPointerException missing(String field) {
        return new NullPointerException(name(field) + " is null, which a struct cannot store");
    }

    final String name(String field) {
        return field.isEmpty() ? "the " + type.name() : type.name() + "." + field;
    }

    private IndexOutOfBoundsException noSuchItem(int item, int size, String field) {
        return new IndexOutOfBoundsException("item " + item + " is outside " + name(field) + ", which has " + size);
    }

    private IllegalStateException damaged(int index, String field, int value, int max) {
        return new IllegalStateException(name(field) + " of element " + index + " holds " + value + ", not 0 to " + max
                + "; raw bytes were written over it, so set it again");
    }

    private UnsupportedOperationException readOnly() {
        return new UnsupportedOperationException(
                "this view of " + type.name() + " is read-only: it shows a read-only collection, or keys");
    }

    /** For a refused access that the container would allow. */
    private IllegalStateException mismatch() {
        return new IllegalStateException("another thread rebound this view of " + type
                + " while it was in use, or the view was not generated for that struct");
    }
}
