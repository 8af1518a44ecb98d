package dev.noalloc.testing.internal;

import dev.noalloc.testing.StructArbitrary;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.providers.ArbitraryProvider;
import net.jqwik.api.providers.TypeUsage;

/**
 * Lets a jqwik property take a {@code @Struct} record as a plain {@code @ForAll} parameter. jqwik finds it by itself on
 * the class path.
 */
public final class StructProvider implements ArbitraryProvider {
    // By name, because jqwik loads this class also where the collections jar is absent.
    private static final String STRUCT_VIEW = "dev.noalloc.collections.StructView";

    /** For jqwik's service loader. */
    public StructProvider() {}

    @Override
    public boolean canProvideFor(TypeUsage type) {
        return type.getRawType().isRecord() && viewOf(type.getRawType()).isPresent();
    }

    @Override
    public Set<Arbitrary<?>> provideFor(TypeUsage type, SubtypeProvider subtypes) {
        return Set.of(StructArbitrary.of(type.getRawType().asSubclass(Record.class)));
    }

    /** Below a user's own provider, which has 0 by default. */
    @Override
    public int priority() {
        return -1;
    }

    /** The generated view of a record, if it has the default name. */
    public static Optional<Class<?>> viewOf(Class<?> record) {
        String prefix = record.getPackageName().isEmpty() ? "" : record.getPackageName() + ".";
        try {
            Class<?> view = Class.forName(prefix + record.getSimpleName() + "View", false, record.getClassLoader());
            // The view of that name may belong to another record of the package with the same simple name.
            boolean isOwn =
                    Class.forName(STRUCT_VIEW, false, record.getClassLoader()).isAssignableFrom(view)
                            && view.getMethod("get", int.class).getReturnType() == record;
            return isOwn ? Optional.of(view) : Optional.empty();
        } catch (ClassNotFoundException | NoSuchMethodException e) {
            return Optional.empty();
        }
    }
}
