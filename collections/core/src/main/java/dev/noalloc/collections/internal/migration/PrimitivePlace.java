package dev.noalloc.collections.internal.migration;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A number or a boolean. */
final class PrimitivePlace extends LeafPlace {
    private static final String REMEDY = "; use dropField, and convert to say what it becomes";

    private final Plan plan;

    /** Where one is missing, it is the other. */
    private final Primitive from;

    private final Primitive to;

    PrimitivePlace(Plan plan, @Nullable Primitive saved, @Nullable Primitive today, String path) {
        super(saved, today, path);
        this.plan = plan;
        from = Objects.requireNonNull(saved != null ? saved : today);
        to = today != null ? today : from;
    }

    @Override
    Object getSaved(MemorySegment segment, long at, int stage) {
        if (!from.isNumber()) {
            return from.getInteger(segment, at) != 0;
        }
        if (from.isInteger()) {
            return from.getInteger(segment, at);
        }
        return from.getDouble(segment, at);
    }

    @Override
    Object zero(int stage) {
        return to.isNumber() ? (Object) 0L : false;
    }

    @Override
    void writeSaved(MemorySegment source, long sourceAt, MemorySegment segment, long at) {
        if (from == to) {
            MemorySegment.copy(source, sourceAt, segment, at, from.bytes());
            return;
        }
        boolean exact = from.isInteger()
                ? to.set(segment, at, from.getInteger(source, sourceAt))
                : to.set(segment, at, from.getDouble(source, sourceAt));
        if (!exact) {
            throw new IllegalArgumentException(
                    changed(path, from, to) + ", which cannot hold " + from.print(source, sourceAt) + REMEDY);
        }
        if (!from.widensTo(to)) {
            plan.narrows(changed(path, from, to) + ", which is narrower" + REMEDY);
        }
    }

    @Override
    boolean writeGiven(Given given, MemorySegment segment, long at) {
        if (given.value() instanceof Boolean flag) {
            return to == Primitive.BOOLEAN && Primitive.BYTE.set(segment, at, flag ? 1L : 0L);
        }
        if (given.value() instanceof Double number) {
            return to.isNumber() && (to.set(segment, at, number.doubleValue()) || isRounded(number));
        }
        return given.value() instanceof Long number && to.isNumber() && to.set(segment, at, number.longValue());
    }

    /** A float may lose digits, but not become infinite or zero. */
    private boolean isRounded(double number) {
        float rounded = (float) number;
        return to == Primitive.FLOAT && Float.isFinite(rounded) && rounded != 0;
    }
}
