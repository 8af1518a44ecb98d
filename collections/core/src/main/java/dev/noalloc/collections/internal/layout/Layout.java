package dev.noalloc.collections.internal.layout;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.collections.internal.migration.ElementDiff;
import dev.noalloc.collections.internal.migration.LayoutText;
import dev.noalloc.collections.internal.migration.OddNaNs;
import dev.noalloc.collections.internal.migration.Shape;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.StoredForm;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How one type of collection lies in its block. A collection's own state is in its header, in words that the layout names. */
public abstract class Layout implements StoredForm {
    /** Files hold this for each type. A kind whose block changes takes the next number, and keeps a layout for the old one. */
    static final int VERSION = 1;

    /** Suits vector instructions and native code. */
    private static final int MIN_ALIGNMENT = 16;

    /** The only flag in {@code word3}, which every layout has for flags. */
    private static final long NO_GROWTH = 1;

    public final CollectionType type;
    public final long contentFingerprint;
    public final int alignment;

    final ContainerKind kind;

    /** The types of element: a key's before its value's. Each is a <em>column</em>, numbered from 0. */
    final List<Element> columns;

    /**
     * Describes a type.
     *
     * @param contentFingerprint whatever the stored form depends on besides the type's name, the same in every process
     * @param elements a key before its value
     */
    @SuppressWarnings("this-escape") // the type only keeps the reference
    Layout(ContainerKind kind, long contentFingerprint, int alignment, Element... elements) {
        String name = kind.typeName(elements);
        long fingerprint = (fingerprintOf(name) ^ contentFingerprint) * 0x9E3779B97F4A7C15L;
        this.type = new CollectionType(name, fingerprint, VERSION, recipeOf(elements), this);
        this.contentFingerprint = contentFingerprint;
        this.alignment = Math.max(alignment, MIN_ALIGNMENT);
        this.kind = kind;
        this.columns = List.of(elements);
    }

    /** What {@link LayoutResolver} needs to make this layout again. */
    private static List<String> recipeOf(Element... elements) {
        List<String> recipe = new ArrayList<>();
        for (Element element : elements) {
            recipe.add(element.view());
            recipe.add(element.layoutText());
        }
        return List.copyOf(recipe);
    }

    /** Whether adding to a full collection may make it grow. */
    public static boolean isGrowable(Header header) {
        return (header.word3 & NO_GROWTH) == 0;
    }

    public static void setGrowable(Header header, boolean growable) {
        header.word3 = growable ? header.word3 & ~NO_GROWTH : header.word3 | NO_GROWTH;
    }

    /** FNV-1a. Saved files hold the result, so it must never change. */
    public static long fingerprintOf(String text) {
        long hash = 0xCBF29CE484222325L;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001B3L;
        }
        return hash;
    }

    /** Mixes a handle's bits, so that numbers derived from two handles lie far apart. */
    static long scatter(long handle) {
        long mixed = (handle ^ (handle >>> 32)) * 0x9E3779B97F4A7C15L;
        return (mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L;
    }

    /** The size of the block for a capacity that {@link #round} gave. */
    public abstract long bytes(int capacity);

    /** The size of one collection's block at some capacity, for a type whose size depends on more than the capacity. */
    public long bytes(Header header, int capacity) {
        return bytes(capacity);
    }

    /** Checks the header's first three words, as far as {@link #spans} and {@link #rebuild} rely on them. */
    abstract void verifyWords(Header header);

    /** Checks the block of a sound header. It must throw nothing but IllegalStateException, and end, on any bytes. */
    void verify(Header header) {}

    /** The bits of {@code word3} that are no flags, for a type that needs more than three words. */
    long ownBitsOfWord3() {
        return 0;
    }

    public int maxCapacity() {
        return Integer.MAX_VALUE;
    }

    /** The least capacity that this type can have of at least {@code capacity}, which is within the maximum. */
    public int round(int capacity) {
        return capacity;
    }

    /** The capacity that a trim may go down to, before it is rounded. */
    public int leastCapacity(Header header) {
        return header.length();
    }

    /** Whether the length never changes, so that anyone may ask for it while a job writes. */
    public boolean isFixed() {
        return false;
    }

    /** Sets up a new collection, whose capacity is set and whose block, length and words are zero. */
    public void init(Header header) {}

    /** Lays the contents out for the header's larger capacity. The added bytes are zero. */
    public void afterGrow(Header header, int oldCapacity) {}

    /** Lays the contents out for a smaller capacity, before the header and the block are given it. */
    public void beforeShrink(Header header, int newCapacity) {}

    @Override
    public int used(Header header) {
        return header.length();
    }

    @Override
    public void rebuild(Header header, int used) {}

    /** Where a column's element is in the block, for an index below the length. Migrations and comparisons use it. */
    long elementAt(Header header, int column, int index) {
        return (long) index * columns.get(column).bytes();
    }

    final Shape shapeOf(int column) {
        return LayoutText.parse(columns.get(column).layoutText());
    }

    /** The first element that differs among those that both have, as in {@code [5].hp: 10 against 9}. */
    @Nullable
    String firstDifference(Header a, Header b) {
        List<Shape> shapes =
                IntStream.range(0, columns.size()).mapToObj(this::shapeOf).toList();
        for (int index = 0; index < Math.min(a.length(), b.length()); index++) {
            for (int column = 0; column < shapes.size(); column++) {
                String found = ElementDiff.first(
                        shapes.get(column),
                        a.segment,
                        a.offset + elementAt(a, column, index),
                        b.segment,
                        b.offset + elementAt(b, column, index));
                if (found != null) {
                    return nameOf(a, index, column, shapes) + found;
                }
            }
        }
        return null;
    }

    @Override
    public final @Nullable String firstOddNaN(Header header) {
        List<Shape> shapes =
                IntStream.range(0, columns.size()).mapToObj(this::shapeOf).toList();
        for (int column = 0; column < shapes.size(); column++) {
            Shape shape = shapes.get(column);
            int count = OddNaNs.canBeIn(shape) ? header.length() : 0;
            for (int index = 0; index < count; index++) {
                String found = OddNaNs.first(shape, header.segment, header.offset + elementAt(header, column, index));
                if (found != null) {
                    return nameOf(header, index, column, shapes) + found;
                }
            }
        }
        return null;
    }

    /** A map's value goes by its key. */
    private String nameOf(Header header, int index, int column, List<Shape> shapes) {
        return column == 0
                ? "[" + index + "]" + (shapes.size() > 1 ? ".key" : "")
                : "[key " + shapes.getFirst().print(header.segment, header.offset + elementAt(header, 0, index)) + "]";
    }

    /**
     * The first step of a migration: copies all but the elements from a collection of the same kind, whose elements may
     * have other sizes. The target has the same capacity, and has had {@link #init}.
     */
    void copyStructure(Header from, Header to) {
        to.copyWords(from);
    }

    /** The last step of a migration, once the elements are in place. Returns an index whose key has a twin, or -1. */
    int finishMigration(Header header) {
        return -1;
    }

    @Override
    public final void check(Header header) {
        checkHeader(header);
        verify(header);
    }

    @Override
    public final void checkHeader(Header header) {
        int capacity = header.capacity;
        invariant(capacity >= 0 && capacity <= maxCapacity(), "the capacity is impossible", capacity);
        invariant(
                round(capacity) == capacity && bytes(header, capacity) == header.bytes,
                "the block does not fit",
                capacity);
        invariant(header.length() >= 0 && header.length() <= capacity, "the length is impossible", header.length());
        invariant((header.word3 & ~(NO_GROWTH | ownBitsOfWord3())) == 0, "the flags are unknown", header.word3);
        verifyWords(header);
    }
}
