package dev.noalloc.assets;

import java.io.IOException;
import java.io.InputStream;

/** The file of an asset that is being loaded. It is valid only during the call that receives it. */
public sealed interface AssetFile permits LoadContext, Fetch {
    /** Its path from the root of the sources. */
    String name();

    /**
     * A new stream of its bytes. One that is left open is closed as the call ends.
     *
     * @throws java.nio.file.NoSuchFileException if no source has it
     */
    InputStream open() throws IOException;

    /**
     * Announces a dependency, so that a queued asset's dependencies are read and decoded in the background too. It loads
     * nothing: {@link LoadContext#require} does.
     *
     * @throws IllegalArgumentException if the name is bad or the type has no loader
     */
    void prefetch(String name, Class<?> type);

    /**
     * The name of a file at {@code path} from this one's folder. A backslash in {@code path} is taken as a slash.
     *
     * @throws IllegalArgumentException if {@code path} is empty or absolute, or leaves the source's root
     */
    default String sibling(String path) {
        return AssetNames.sibling(name(), path);
    }
}
