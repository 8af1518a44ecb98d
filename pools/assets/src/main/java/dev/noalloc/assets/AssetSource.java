package dev.noalloc.assets;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** A place that has assets' files. With background loading, several threads use it at once. */
@FunctionalInterface
public interface AssetSource extends Closeable {
    /**
     * Opens a file. The name has been checked: it is relative, with {@code /} between its parts and no {@code ..}. Its
     * accents are composed (NFC); if there is no such file, it is asked for again with them decomposed. The stream's
     * {@link InputStream#available} is taken as a hint of its size.
     *
     * @throws java.nio.file.NoSuchFileException if there is none, so that the next source is tried
     */
    InputStream open(String name) throws IOException;

    /** Called as the manager closes; by default does nothing. */
    @Override
    default void close() throws IOException {}

    /**
     * The resources of {@code loader} below the folder {@code root}, which is empty for all of them. A named module must
     * open the packages that they lie in.
     */
    static AssetSource classPath(ClassLoader loader, String root) {
        return new ClassPathSource(loader, root.isEmpty() ? "" : AssetNames.normalize(root) + "/");
    }
}
