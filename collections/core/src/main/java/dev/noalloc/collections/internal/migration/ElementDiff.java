package dev.noalloc.collections.internal.migration;

import dev.noalloc.collections.internal.migration.Shape.Field;
import dev.noalloc.collections.internal.migration.Shape.Sequence;
import dev.noalloc.collections.internal.migration.Shape.Struct;
import dev.noalloc.memory.internal.Bytes;
import java.lang.foreign.MemorySegment;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Names the first field in which two elements differ. */
public final class ElementDiff {
    private ElementDiff() {}

    /** Such as {@code .hp: 10 against 9}; null if they differ in nothing, or only in padding. */
    public static @Nullable String first(Shape shape, MemorySegment a, long atA, MemorySegment b, long atB) {
        if (MemorySegment.mismatch(a, atA, atA + shape.bytes(), b, atB, atB + shape.bytes()) < 0) {
            return null;
        }
        if (shape instanceof Struct struct) {
            for (Field field : struct.fields()) {
                String found = first(field.shape(), a, atA + field.offset(), b, atB + field.offset());
                if (found != null) {
                    return "." + field.name() + found;
                }
            }
            return null;
        }
        if (shape instanceof Sequence items && !items.isText() && items.size(a, atA) == items.size(b, atB)) {
            for (int index = 0; index < items.size(a, atA); index++) {
                String found = first(items.item(), a, items.itemAt(atA, index), b, items.itemAt(atB, index));
                if (found != null) {
                    return "[" + index + "]" + found;
                }
            }
            return null;
        }
        String left = shape.print(a, atA);
        String right = shape.print(b, atB);
        // Two NaNs print alike.
        return left.equals(right) && shape instanceof Primitive
                ? ": " + left + bits(shape, a, atA) + " against " + right + bits(shape, b, atB)
                : ": " + left + " against " + right;
    }

    static String bits(Shape shape, MemorySegment segment, long at) {
        int bytes = (int) shape.bytes();
        return " (0x" + HexFormat.of().toHexDigits(Bytes.getBits(segment, at, bytes), 2 * bytes) + ")";
    }
}
