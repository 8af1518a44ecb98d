package dev.noalloc.collections.internal.layout;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The layouts of this program's structs. Those whose views are loaded announce themselves. For each of the others the
 * processor has left a resource, and a name in a file may load a class only if it has such a resource.
 */
public final class KnownStructs {
    private static final String RESOURCES = "META-INF/noalloc/";

    /** An element has only texts and numbers, so this keeps no class loader alive. */
    private static final Deque<Element> LOADED = new ConcurrentLinkedDeque<>();

    private static final Map<Element, WeakReference<Class<?>>> RECORDS = new ConcurrentHashMap<>();

    /** What the processor wrote for a view, and where it was found. */
    private record Resource(ClassLoader loader, String view, String layoutText) {
        /** Only the running enum knows the order of its constants. */
        boolean isTrusted() {
            return !layoutText.contains("{");
        }
    }

    private KnownStructs() {}

    public static void add(Element struct, Class<?> record) {
        RECORDS.put(struct, new WeakReference<>(record));
        LOADED.remove(struct);
        LOADED.addFirst(struct);
    }

    /** Null for a primitive, and for a struct whose view is not loaded. */
    static @Nullable Class<?> recordOf(Element struct) {
        WeakReference<Class<?>> record = RECORDS.get(struct);
        return record == null ? null : record.get();
    }

    /** Null if this program has no such view. It initialises the view. */
    static @Nullable Class<?> recordOfView(String view) {
        resources(view).forEach(KnownStructs::initialise);
        return loadedViews(view).findFirst().map(KnownStructs::recordOf).orElse(null);
    }

    /** Of several with one view, as after a program has reloaded its classes, the one that was loaded last. */
    static Element newest(List<Element> structs) {
        return LOADED.stream().filter(structs::contains).findFirst().orElse(structs.getFirst());
    }

    /**
     * This program's structs of a simple name, with that of {@code savedView} first. It first initialises that view or, if
     * that gives no such struct, the view that the name would have by default in the same package.
     *
     * @throws IllegalArgumentException if such a view cannot be initialised
     */
    static List<Element> today(String structName, String savedView) {
        resources(savedView).forEach(KnownStructs::initialise);
        if (loadedViews(savedView).noneMatch(struct -> struct.name().equals(structName))) {
            String samePackage = savedView.substring(0, savedView.lastIndexOf('.') + 1);
            resources(samePackage + structName + "View").forEach(KnownStructs::initialise);
        }
        return LOADED.stream()
                .filter(struct -> struct.name().equals(structName))
                .sorted(Comparator.comparing((Element struct) -> !struct.view().equals(savedView))
                        .thenComparing(Element::view)
                        .thenComparing(Element::layoutText))
                .toList();
    }

    static List<Element> loaded() {
        return List.copyOf(LOADED);
    }

    /** Initialises each view whose layout has one of those simple names in it. It reads all the resources. */
    static void loadViewsThatMention(List<String> names) {
        // A jar with no entries for its folders cannot be listed.
        Stream<String> usual = LOADED.stream()
                .map(struct -> struct.view().substring(0, struct.view().lastIndexOf('.') + 1))
                .distinct()
                .flatMap(prefix -> names.stream().map(name -> prefix + name + "View"));
        Stream<String> listed = loaders().flatMap(loader -> ResourceFolder.list(loader, RESOURCES).stream());
        Stream.concat(usual, listed).distinct().toList().stream()
                .flatMap(view -> resources(view).stream())
                .filter(resource -> names.stream().anyMatch(resource.layoutText()::contains))
                .forEach(KnownStructs::initialise);
    }

    /** Throws IllegalArgumentException unless this program has a struct with that layout. */
    static void check(String name, String view, String layoutText, String remedy) {
        if (LOADED.stream().anyMatch(struct -> struct.layoutText().equals(layoutText))) {
            return;
        }
        List<String> layoutTexts = layoutTextsOf(view);
        if (layoutTexts.isEmpty()) {
            throw new IllegalArgumentException("this program has no struct " + name + " with the view " + view
                    + "; if it has moved, or the build has renamed the view or dropped " + RESOURCES
                    + ", use its view's TYPE before the restore; if it has another name now, " + remedy);
        }
        if (!layoutTexts.contains(layoutText)) {
            throw new IllegalArgumentException("struct " + name + " has changed: it was " + layoutText + " and is now "
                    + layoutTexts.getFirst() + "; " + remedy);
        }
    }

    /** There may be one for each class loader. It initialises the view only if it must. */
    private static List<String> layoutTextsOf(String view) {
        List<Resource> resources = loadedViews(view).findAny().isPresent() ? List.of() : resources(view);
        resources.stream().filter(resource -> !resource.isTrusted()).forEach(KnownStructs::initialise);
        return Stream.concat(
                        loadedViews(view).map(Element::layoutText),
                        resources.stream().filter(Resource::isTrusted).map(Resource::layoutText))
                .toList();
    }

    private static Stream<Element> loadedViews(String view) {
        return LOADED.stream().filter(struct -> struct.view().equals(view));
    }

    /** Makes the view announce itself. */
    private static void initialise(Resource resource) {
        try {
            Class.forName(resource.view(), true, resource.loader());
        } catch (ClassNotFoundException removedOrRenamed) {
            // The resource has outlived its class, so the program has no such view.
        } catch (LinkageError e) {
            throw new IllegalArgumentException(
                    "the view " + resource.view() + " cannot be loaded (" + e + "); build the program again", e);
        }
    }

    private static List<Resource> resources(String view) {
        if (!isClassName(view)) {
            return List.of();
        }
        return loaders()
                .flatMap(loader -> Stream.ofNullable(resource(loader, view)))
                .toList();
    }

    private static Stream<ClassLoader> loaders() {
        return Stream.of(Thread.currentThread().getContextClassLoader(), KnownStructs.class.getClassLoader())
                .filter(Objects::nonNull)
                .distinct();
    }

    private static boolean isClassName(String view) {
        return !view.isEmpty()
                && !view.startsWith(".")
                && view.codePoints().allMatch(c -> c == '.' || Character.isJavaIdentifierPart(c));
    }

    private static @Nullable Resource resource(ClassLoader loader, String view) {
        try (InputStream in = loader.getResourceAsStream(RESOURCES + view)) {
            return in == null
                    ? null
                    : new Resource(loader, view, new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + RESOURCES + view, e);
        }
    }
}
