package dev.noalloc.collections.internal.migration;

import dev.noalloc.collections.internal.migration.Shape.Field;
import dev.noalloc.collections.internal.migration.Shape.Sequence;
import dev.noalloc.collections.internal.migration.Shape.Struct;
import dev.noalloc.memory.internal.Bytes;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Finds a NaN whose bits are not those of {@code Float.NaN} or {@code Double.NaN}. Java leaves the bits of a NaN from
 * arithmetic to the processor.
 */
public final class OddNaNs {
    private OddNaNs() {}

    /** Whether the shape has a {@code float} or a {@code double}. */
    public static boolean canBeIn(Shape shape) {
        if (shape instanceof Struct struct) {
            return struct.fields().stream().anyMatch(field -> canBeIn(field.shape()));
        }
        return shape instanceof Sequence items
                ? canBeIn(items.item())
                : shape == Primitive.FLOAT || shape == Primitive.DOUBLE;
    }

    /** Such as {@code .x: NaN (0xffc00000)}, or null. */
    public static @Nullable String first(Shape shape, MemorySegment segment, long at) {
        if (shape instanceof Struct struct) {
            for (Field field : struct.fields()) {
                String found = first(field.shape(), segment, at + field.offset());
                if (found != null) {
                    return "." + field.name() + found;
                }
            }
        } else if (shape instanceof Sequence items) {
            for (int index = 0; index < items.size(segment, at); index++) {
                String found = first(items.item(), segment, items.itemAt(at, index));
                if (found != null) {
                    return "[" + index + "]" + found;
                }
            }
        }
        return isOdd(shape, segment, at) ? ": NaN" + ElementDiff.bits(shape, segment, at) : null;
    }

    /** The conversions to bits that are not raw give every NaN as Java's own. */
    private static boolean isOdd(Shape shape, MemorySegment segment, long at) {
        if (shape == Primitive.FLOAT) {
            return segment.get(Bytes.INT, at) != Float.floatToIntBits(segment.get(Bytes.FLOAT, at));
        }
        return shape == Primitive.DOUBLE
                && segment.get(Bytes.LONG, at) != Double.doubleToLongBits(segment.get(Bytes.DOUBLE, at));
    }
}
