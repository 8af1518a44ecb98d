package dev.noalloc.collections;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The layouts of this program's structs. Those whose views are loaded announce themselves; for the others the
 * processor has left a resource, so that no name in a file makes a class load.
 */
final class KnownStructs {
    private static final String RESOURCES = "META-INF/noalloc/";

    /** Only texts, so as to keep no class loader alive. */
    private record Loaded(String view, String layout) {}

    private static final Set<Loaded> LOADED = ConcurrentHashMap.newKeySet();

    private KnownStructs() {}

    static void add(String view, String layout) {
        LOADED.add(new Loaded(view, layout));
    }

    /** Throws IllegalArgumentException unless this program has a struct with that layout. */
    static void check(String name, String view, String layout) {
        if (LOADED.stream().anyMatch(loaded -> loaded.layout().equals(layout))) {
            return;
        }
        List<String> layouts = LOADED.stream()
                .filter(loaded -> loaded.view().equals(view))
                .map(Loaded::layout)
                .toList();
        if (layouts.isEmpty() && isClassName(view)) {
            layouts = Stream.of(Thread.currentThread().getContextClassLoader(), KnownStructs.class.getClassLoader())
                    .filter(Objects::nonNull)
                    .flatMap(loader -> Stream.ofNullable(resource(loader, view)))
                    .toList();
        }
        if (layouts.isEmpty()) {
            throw new IllegalArgumentException("this program has no struct " + name + " with the view " + view
                    + "; if it has moved, or its jar has lost " + RESOURCES
                    + ", use its view's TYPE before the restore");
        }
        if (!layouts.contains(layout)) {
            throw new IllegalArgumentException("struct " + name + " has changed: it was " + layout + " and is now "
                    + layouts.getFirst() + "; load the file with the program that wrote it");
        }
    }

    private static boolean isClassName(String view) {
        return !view.startsWith(".") && view.codePoints().allMatch(c -> c == '.' || Character.isJavaIdentifierPart(c));
    }

    private static @Nullable String resource(ClassLoader loader, String view) {
        try (InputStream in = loader.getResourceAsStream(RESOURCES + view)) {
            return in == null ? null : new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + RESOURCES + view, e);
        }
    }
}
