package dev.noalloc.instrumented;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicNode;

/**
 * Loads a second copy of the project, in which the published classes report to {@link Probe}. So the product needs no
 * counters or failure hooks of its own. The tests' classes are loaded again too, unchanged, so that they use that copy.
 */
public final class InstrumentingLoader extends ClassLoader {
    private static final Pattern PRODUCT =
            Pattern.compile("dev\\.noalloc\\.(intrusive|pools|memory|assets|collections|jobs)\\..*");
    private static final InstrumentingLoader INSTANCE = new InstrumentingLoader();

    private final ClassFile classFiles = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(
            ClassHierarchyResolver.ofResourceParsing(getParent()).cached()));

    private InstrumentingLoader() {
        super(InstrumentingLoader.class.getClassLoader());
    }

    /** Tests that run against the instrumented product. It needs a constructor without parameters. */
    public interface Suite extends Supplier<Stream<DynamicNode>> {}

    /** The tests of a suite, for a {@code @TestFactory}. */
    public static Stream<DynamicNode> testsOf(Class<? extends Suite> suite) throws ReflectiveOperationException {
        var constructor = INSTANCE.loadClass(suite.getName()).getDeclaredConstructor();
        constructor.setAccessible(true);
        return ((Suite) constructor.newInstance()).get();
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("dev.noalloc.") || name.startsWith(InstrumentingLoader.class.getName())) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream in = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = PRODUCT.matcher(name).matches() ? instrument(in.readAllBytes()) : in.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    /** A loop that a pool copied from its class file would count no steps. Without the file, it runs the original. */
    @Override
    public @Nullable InputStream getResourceAsStream(String name) {
        return name.endsWith("/BitmapLoop.class") ? null : super.getResourceAsStream(name);
    }

    private byte[] instrument(byte[] bytes) {
        return classFiles.transformClass(
                classFiles.parse(bytes),
                ClassTransform.transformingMethodBodies(CodeTransform.ofStateful(ProbeInserter::new)));
    }
}
