package dev.noalloc.memory.internal.snapshot;

import dev.noalloc.memory.SnapshotException;
import dev.noalloc.memory.internal.CollectionChecker;
import dev.noalloc.memory.internal.CollectionChecker.Converter;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.MigrationRules;
import dev.noalloc.memory.internal.state.Catalog;
import dev.noalloc.memory.internal.state.Contents;
import dev.noalloc.memory.internal.state.ImageReader;
import dev.noalloc.memory.internal.state.SnapshotImage;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot that is ready to be read.
 *
 * @param types those of the catalog, each with its stored form
 * @param contents reads them to any place
 */
record Source(SnapshotImage image, List<CollectionType> types, Contents contents) {
    /** For an image that holds its own contents. */
    static Source of(SnapshotImage image) {
        return of(image, new SnapshotImage.Cursor(false).open(image));
    }

    static Source of(SnapshotImage image, Contents contents) {
        Catalog catalog = image.catalog();
        List<CollectionType> types = catalog.origin != null
                ? catalog.types
                : catalog.types.stream()
                        .map(type -> ask(type, checker -> checker.resolve(type)))
                        .toList();
        return new Source(image, types, contents);
    }

    Catalog catalog() {
        return image.catalog();
    }

    ImageReader open(ImageReader reader) {
        return reader.use(image, types, contents);
    }

    /** Throws unless this program has each saved struct just as it was saved. */
    void checkTypesUnchanged(String remedy) {
        for (CollectionType type : types) {
            ask(type, checker -> {
                checker.checkUnchanged(type, remedy);
                return type;
            });
        }
    }

    boolean holdsStructs() {
        return types.stream().anyMatch(type -> type.form() != null && ask(type, checker -> checker.holdsStructs(type)));
    }

    /** For each type that a migration changes. */
    Map<CollectionType, Converter> converters(MigrationRules rules) {
        List<CollectionType> known =
                types.stream().filter(type -> type.form() != null).toList();
        if (known.isEmpty()) {
            return Map.of();
        }
        CollectionChecker checker = ask(known.getFirst(), found -> found);
        try {
            return checker.converters(known, rules, catalog().saveVersion);
        } catch (IllegalArgumentException e) {
            throw new SnapshotException("cannot migrate a " + e.getMessage(), e);
        }
    }

    /** Puts a question about a saved type to the collections module, and words its refusal. */
    static <T extends @Nullable Object> T ask(CollectionType type, Function<CollectionChecker, T> question) {
        String holds = "the snapshot holds a " + type.name() + ", but ";
        if (Service.CHECKER == null) {
            throw new SnapshotException(holds + "this program does not have noalloc-collections, or was packaged"
                    + " without that jar's META-INF/services");
        }
        try {
            return question.apply(Service.CHECKER);
        } catch (IllegalArgumentException e) {
            throw new SnapshotException(holds + e.getMessage(), e);
        }
    }

    /** Looked up when it is first needed. */
    private static final class Service {
        static final @Nullable CollectionChecker CHECKER = ServiceLoader.load(
                        CollectionChecker.class, CollectionChecker.class.getClassLoader())
                .findFirst()
                .orElse(null);
    }
}
