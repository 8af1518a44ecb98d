package dev.noalloc.testing;

import dev.noalloc.collections.StructType;
import dev.noalloc.testing.internal.StructProvider;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.arbitraries.ArbitraryDecorator;

/**
 * A jqwik arbitrary for a {@code @Struct} record, whose values all fit its view: arrays have their length, and lists and
 * texts keep to their capacity. Numbers are jqwik's defaults, so floats are finite. Values that the record's constructor
 * refuses are skipped. It shrinks field by field. Immutable.
 *
 * <p>jqwik's constraints on the record's components apply. One that cannot, such as {@code @IntRange} on a {@code long},
 * throws {@link IllegalArgumentException}.
 *
 * @param <R> the record
 */
public final class StructArbitrary<R extends Record> extends ArbitraryDecorator<R> {
    private final Class<R> record;
    private final StructType<?> type;
    private final Map<String, Arbitrary<?>> chosen;
    private final Arbitrary<R> values;

    private StructArbitrary(Class<R> record, StructType<?> type, Map<String, Arbitrary<?>> chosen) {
        this.record = record;
        this.type = type;
        this.chosen = chosen;
        values = new FieldArbitraries(type, chosen).ofStruct(record);
    }

    /**
     * For a record whose view has the default name.
     *
     * @throws IllegalArgumentException if there is no such view
     */
    public static <R extends Record> StructArbitrary<R> of(Class<R> record) {
        Class<?> view = StructProvider.viewOf(record)
                .orElseThrow(() -> new IllegalArgumentException(record.getName() + " has no generated view named "
                        + record.getSimpleName() + "View; mark it @Struct and run noalloc-processor, or pass the TYPE"
                        + " of a view that has another name"));
        try {
            Field type = view.getField("TYPE");
            return of(record, (StructType<?>) FieldArbitraries.opened(type).get(null));
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(view.getName() + " is not a generated view: it has no TYPE", e);
        }
    }

    /**
     * For any record, given its view's {@code TYPE}.
     *
     * @throws IllegalArgumentException if the type is that of another record
     */
    public static <R extends Record> StructArbitrary<R> of(Class<R> record, StructType<?> type) {
        if (!type.name().equals(record.getSimpleName())) {
            throw new IllegalArgumentException("the type is that of struct " + type.name() + ", not of "
                    + record.getName() + "; pass the TYPE of that record's view");
        }
        return new StructArbitrary<>(record, type, Map.of());
    }

    /**
     * A copy that draws one field from {@code values}, which must have the field's type and fit it. A path such as
     * {@code at.x} leads into a struct, or into each struct of an array.
     *
     * @throws IllegalArgumentException if there is no such field, or it lies in one that has been set as a whole
     */
    public StructArbitrary<R> with(String field, Arbitrary<?> values) {
        Map<String, Arbitrary<?>> more = new HashMap<>(chosen);
        more.put(Objects.requireNonNull(field, "field"), Objects.requireNonNull(values, "values"));
        return new StructArbitrary<>(record, type, more);
    }

    @Override
    protected Arbitrary<R> arbitrary() {
        return values;
    }
}
