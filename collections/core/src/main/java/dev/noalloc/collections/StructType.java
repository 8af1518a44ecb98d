package dev.noalloc.collections;

import dev.noalloc.collections.internal.layout.Element;
import dev.noalloc.collections.internal.layout.KnownStructs;
import dev.noalloc.collections.internal.layout.Layout;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * The stored form of a {@link Struct} record. Each generated view has one, as {@code TYPE}. Immutable.
 *
 * @param <V> the generated view
 */
public final class StructType<V extends StructView> {
    /**
     * Where one field lies.
     *
     * @param name the path from the struct, such as {@code position.x}; within an array it leads to the first item, and
     *     the stored size of a bounded list or a text {@code items} is {@code items.size()}
     * @param type such as {@code float}, {@code float[4]}, {@code int[0..8]}, {@code utf-8[0..24]} or
     *     {@code Team{RED,BLUE}}; a struct that {@link Struct.Align} has padded has its size too, as in {@code Vec:16}
     * @param offset in bytes from the start of the struct
     */
    public record Field(String name, String type, int offset) {}

    final Class<? extends Record> record;

    private final Supplier<V> views;
    private final Supplier<V> indirectViews;
    private final String name;
    private final int stride;
    private final int alignment;
    private final List<Field> fields;
    private final Element element;

    StructType(
            Supplier<V> views,
            Supplier<V> indirectViews,
            Class<? extends Record> record,
            String name,
            String viewName,
            int stride,
            int alignment,
            List<Field> fields) {
        this.record = record;
        this.name = name;
        if (alignment < 1 || Integer.bitCount(alignment) != 1 || stride < 1 || stride % alignment != 0) {
            throw new IllegalArgumentException("struct " + name + " has stride " + stride + " and alignment "
                    + alignment + "; the alignment must be a power of two, and the stride a positive multiple of it");
        }
        this.views = views;
        this.indirectViews = indirectViews;
        this.stride = stride;
        this.alignment = alignment;
        this.fields = fields;
        String layoutText = toString();
        element = new Element(name, stride, alignment, Layout.fingerprintOf(layoutText), viewName, layoutText);
        KnownStructs.add(element, record);
    }

    /** The record's simple name. */
    public String name() {
        return name;
    }

    /** The bytes from one element to the next, padding included. */
    public int stride() {
        return stride;
    }

    /** In bytes: the size of the widest primitive inside, or more if {@link Struct.Align} asks for it. */
    public int alignment() {
        return alignment;
    }

    /** Every field in declaration order, each followed by the fields inside it. Unmodifiable. */
    public List<Field> fields() {
        return fields;
    }

    /**
     * The byte offset of the field with that {@linkplain Field#name() path}, found by a linear search.
     *
     * @throws IllegalArgumentException if there is none
     */
    public int offsetOf(String field) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name().equals(field)) {
                return fields.get(i).offset();
            }
        }
        throw new IllegalArgumentException("struct " + name + " has no field \"" + field + "\"; it has "
                + fields.stream().map(Field::name).toList());
    }

    /**
     * A hash of the name, the stride and every field, with the constants of its enums in their running order. It is
     * the same in every process. A file whose struct has changed since is restored only with a migration.
     */
    public long fingerprint() {
        return element.fingerprint();
    }

    /** The text behind the fingerprint, as in {@code Point(int x @0, int y @4) of 8 bytes}. */
    @Override
    public String toString() {
        List<String> parts = fields.stream()
                .map(field -> field.type() + " " + field.name() + " @" + field.offset())
                .toList();
        return name + "(" + String.join(", ", parts) + ") of " + stride + " bytes";
    }

    static Element elementOf(StructType<?> type) {
        return Objects.requireNonNull(type, "type").element;
    }

    /** A view of elements that start the container's block. */
    V newView(NativeCollection container, boolean writable) {
        return attached(container, writable, 0, false);
    }

    /** A view of elements that follow {@code skippedBytes} for each unit of the container's capacity. */
    V newColumnView(NativeCollection container, boolean writable, int skippedBytes) {
        return attached(container, writable, skippedBytes, false);
    }

    /** A view whose element 0 is at the ring's head, and which wraps at the capacity. */
    V newRingView(NativeCollection container, boolean writable) {
        return attached(container, writable, 0, true);
    }

    private V attached(NativeCollection container, boolean writable, int skippedBytes, boolean ring) {
        V view = ring || skippedBytes != 0 ? indirectViews.get() : views.get();
        view.attach(this, container, writable, skippedBytes, ring);
        return view;
    }
}
