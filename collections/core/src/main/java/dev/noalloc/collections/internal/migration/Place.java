package dev.noalloc.collections.internal.migration;

import dev.noalloc.collections.internal.migration.Shape.Choice;
import dev.noalloc.collections.internal.migration.Shape.Sequence;
import dev.noalloc.collections.internal.migration.Shape.Struct;
import dev.noalloc.memory.internal.MigrationRules.Rule;
import java.lang.foreign.MemorySegment;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One part of an element, from the save to today. It reads that part into a value, takes the value through the patches, and
 * writes it. A null value is one that the save lacks and nothing has set. Each method throws
 * {@link IllegalArgumentException} where data would be lost, so a change matters only if some element has it.
 */
abstract sealed class Place permits StructPlace, ItemsPlace, LeafPlace {
    /** Null if it is new. */
    final @Nullable Shape saved;

    /** Null if it has gone. */
    final @Nullable Shape today;

    /** For messages. */
    final String path;

    Place(@Nullable Shape saved, @Nullable Shape today, String path) {
        this.saved = saved;
        this.today = today;
        this.path = path;
    }

    /** Two shapes must be {@linkplain #areAlike alike}. */
    static Place of(Plan plan, @Nullable Shape saved, @Nullable Shape today, Owner owner, String path) {
        Shape shape = saved != null ? saved : today;
        if (shape instanceof Struct) {
            return new StructPlace(new TypeHistory(plan, saved, today, owner), (Struct) saved, (Struct) today, path);
        }
        if (shape instanceof Choice) {
            return new ChoicePlace(new TypeHistory(plan, saved, today, owner), (Choice) saved, (Choice) today, path);
        }
        if (shape instanceof Sequence items && !items.isText()) {
            return new ItemsPlace(plan, (Sequence) saved, (Sequence) today, owner, path);
        }
        return shape instanceof Sequence
                ? new TextPlace((Sequence) saved, (Sequence) today, path)
                : new PrimitivePlace(plan, (Primitive) saved, (Primitive) today, path);
    }

    /** Whether they are of one kind, so that values of one may be values of the other. */
    static boolean areAlike(Shape saved, Shape today) {
        if (saved instanceof Primitive a && today instanceof Primitive b) {
            return a == b || (a.isNumber() && b.isNumber());
        }
        if (saved instanceof Sequence a && today instanceof Sequence b) {
            return areAlike(a.item(), b.item());
        }
        return saved.getClass() == today.getClass();
    }

    static String changed(String path, Shape saved, Shape today) {
        return path + " was of type " + saved + " and is now of type " + today;
    }

    abstract Object read(MemorySegment segment, long at);

    /** Writes to memory that is zero. */
    abstract void write(@Nullable Object value, MemorySegment segment, long at);

    /** The rules that the save needs, about the types in this part. */
    Stream<Rule> rules() {
        return Stream.empty();
    }

    /** One that later changes to the value do not reach. */
    Object copy(Object value) {
        return value;
    }

    /** Sets the defaults up to a patch, in the structs that the value has so far. */
    void setDefaults(Object value, int patch) {}

    /** Runs a patch's converters, the innermost first. They read {@code before}, and write {@code value}. */
    void convert(Object before, Object value, int patch) {}
}
