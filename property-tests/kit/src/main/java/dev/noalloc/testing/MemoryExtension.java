package dev.noalloc.testing;

import dev.noalloc.memory.FragmentationLimit;
import dev.noalloc.memory.MemoryManager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;
import org.opentest4j.TestAbortedException;

/**
 * A JUnit 5 extension that gives each test a fresh {@link MemoryManager}, as a parameter of the test and of its
 * {@code @BeforeEach} and {@code @AfterEach} methods. Afterwards it verifies and closes the manager, and fails the test
 * on damage, on a leak, or on a broken fragmentation limit. When a test fails, it writes the heap map.
 *
 * <p>The manager is in diagnostic mode, so that a leak is reported with its site; see {@link WithoutDiagnostics}. Use
 * {@code @ExtendWith} for the defaults, and {@code @RegisterExtension} to change them. Immutable: each setting returns a
 * changed copy.
 */
public final class MemoryExtension implements ParameterResolver, AfterTestExecutionCallback, AfterEachCallback {
    private static final ExtensionContext.Namespace NAMESPACE =
            ExtensionContext.Namespace.create(MemoryExtension.class);

    private final Consumer<MemoryManager.Builder> heaps;
    private final @Nullable FragmentationLimit limit;
    private final Path mapFolder;

    /** The heaps of {@link MemoryManager#create}, no fragmentation limit, and maps in {@code target/heap-maps}. */
    public MemoryExtension() {
        this(builder -> {}, null, Path.of("target", "heap-maps"));
    }

    private MemoryExtension(Consumer<MemoryManager.Builder> heaps, @Nullable FragmentationLimit limit, Path mapFolder) {
        this.heaps = heaps;
        this.limit = limit;
        this.mapFolder = mapFolder;
    }

    /** Declares the heaps of each test's manager. */
    public MemoryExtension heaps(Consumer<MemoryManager.Builder> heaps) {
        return new MemoryExtension(Objects.requireNonNull(heaps, "heaps"), limit, mapFolder);
    }

    /**
     * Holds every general heap to a limit, at each {@code endFrame} and when the test method returns. A test fails if it
     * used those heaps but they were empty at all of those moments.
     */
    public MemoryExtension fragmentationLimit(FragmentationLimit limit) {
        return new MemoryExtension(heaps, Objects.requireNonNull(limit, "limit"), mapFolder);
    }

    /** Sets the folder for the heap maps of failed tests. It is made when the first is written. */
    public MemoryExtension heapMapsIn(Path folder) {
        return new MemoryExtension(heaps, limit, Objects.requireNonNull(folder, "folder"));
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == MemoryManager.class;
    }

    @Override
    public MemoryManager resolveParameter(ParameterContext parameter, ExtensionContext context) {
        if (context.getTestMethod().isEmpty()) {
            throw new ParameterResolutionException("a MemoryManager lasts for one test, so "
                    + parameter.getDeclaringExecutable().getName()
                    + " cannot have one; take it in the test or in a @BeforeEach method");
        }
        CheckedManager checked = find(context);
        if (checked == null) {
            MemoryManager.Builder builder = MemoryManager.builder();
            heaps.accept(wantsDiagnostics(context) ? builder.diagnostics() : builder);
            checked = new CheckedManager(builder.build(), limit, context.getDisplayName());
            context.getStore(NAMESPACE).put(CheckedManager.class, checked);
        }
        return checked.memory;
    }

    private static boolean wantsDiagnostics(ExtensionContext context) {
        return !AnnotationSupport.isAnnotated(context.getElement(), WithoutDiagnostics.class)
                && context.getParent().map(MemoryExtension::wantsDiagnostics).orElse(true);
    }

    private static @Nullable CheckedManager find(ExtensionContext context) {
        return context.getStore(NAMESPACE).get(CheckedManager.class, CheckedManager.class);
    }

    /** Looks at the heaps before the {@code @AfterEach} methods empty them. */
    @Override
    public void afterTestExecution(ExtensionContext context) {
        CheckedManager checked = find(context);
        if (checked != null) {
            checked.testEnded(context.getExecutionException().isPresent());
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        CheckedManager checked = find(context);
        if (checked == null) {
            return;
        }
        Throwable thrown = context.getExecutionException().orElse(null);
        checked.close(thrown != null);
        RuntimeException fault = checked.fault();
        if (fault != null) {
            throw new AssertionError(fault.getMessage() + "\n" + writeMap(checked, context), fault);
        }
        if (thrown != null && !(thrown instanceof TestAbortedException)) {
            // JUnit adds this to the test's own failure, as a suppressed exception.
            throw new AssertionError(writeMap(checked, context));
        }
    }

    /** Returns a sentence that says where the map is, or why there is none. */
    private String writeMap(CheckedManager checked, ExtensionContext context) {
        String html = checked.heapMap();
        if (html == null) {
            return "There is no heap map, because the manager could not be read.";
        }
        // The hash tells the invocations of a repeated or parameterised test apart.
        String name = "%s.%s-%08x.html"
                .formatted(
                        context.getRequiredTestClass().getSimpleName(),
                        context.getRequiredTestMethod().getName(),
                        context.getUniqueId().hashCode());
        try {
            Path file = Files.createDirectories(mapFolder).resolve(name.replaceAll("[^\\w.-]", "_"));
            return "The heap map is at " + Files.writeString(file, html).toUri();
        } catch (IOException e) {
            return "The heap map could not be written: " + e;
        }
    }
}
