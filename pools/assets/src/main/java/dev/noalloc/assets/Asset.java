package dev.noalloc.assets;

import dev.noalloc.intrusive.ListLink;
import dev.noalloc.memory.internal.StackAccess;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A loaded asset. Every scope that shares it gets this same object, and it stays loaded while any of them is open. Once
 * unloaded it stays so, even if its name is loaded again. Any thread may use it, and no method allocates.
 *
 * @param <T> what its loader makes
 */
public final class Asset<T> {
    final Catalog<T> catalog;
    final List<Asset<?>> dependencies;
    final long[] blocks;

    /** By end of the stack: the scope that holds it there. */
    final @Nullable AssetScope[] holders = new AssetScope[StackAccess.ENDS];

    /** By end of the stack: its place in that scope's list. */
    final List<ListLink<Asset<?>>> links = List.of(ListLink.of(this), ListLink.of(this));

    private final String name;
    private volatile @Nullable T value;

    Asset(Catalog<T> catalog, String name, T value, List<Asset<?>> dependencies, long[] blocks) {
        this.catalog = catalog;
        this.name = name;
        this.value = value;
        this.dependencies = dependencies;
        this.blocks = blocks;
    }

    /**
     * What the loader made.
     *
     * @throws IllegalStateException once it is unloaded
     */
    public T get() {
        T loaded = value;
        if (loaded == null) {
            throw new IllegalStateException(this + " was unloaded with its scope; load it again in an open one");
        }
        return loaded;
    }

    /** Whether {@link #get} would succeed. */
    public boolean isLoaded() {
        return value != null;
    }

    /** Its path from the root of the sources, without {@code .}, {@code ..} or doubled slashes. */
    public String name() {
        return name;
    }

    /** The type that it was loaded as. */
    public Class<T> type() {
        return catalog.type;
    }

    void unload() {
        try {
            catalog.loader.unload(get());
        } finally {
            value = null;
            catalog.loaded.remove(name);
        }
    }

    @Override
    public String toString() {
        return catalog.describe(name);
    }
}
