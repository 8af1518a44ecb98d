package dev.noalloc.assets;

import dev.noalloc.intrusive.ListLink;
import dev.noalloc.memory.internal.StackAccess;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A loaded asset. Every scope that shares it gets this same object, and it stays loaded while any of them is open. Once
 * unloaded it stays so, even if its name is loaded again. A {@linkplain AssetManager#reload reload} keeps this object
 * and changes its value. Any thread may use it, and no method allocates.
 *
 * @param <T> what its loader makes
 */
public final class Asset<T> {
    final AssetCatalog<T> catalog;

    /** By end of the stack: the scope that holds it there. */
    final @Nullable AssetScope[] holders = new AssetScope[StackAccess.ENDS];

    /** By end of the stack: its place in that scope's list. */
    final List<ListLink<Asset<?>>> links = List.of(ListLink.of(this), ListLink.of(this));

    /** Whether the user has asked for it, and not only other assets. */
    boolean requested;

    /** The failure that {@link AssetManager#reloadChanged} last reported for this version. */
    @Nullable
    ReloadFailure lastFailure;

    private final String name;
    private volatile @Nullable Version<T> published;
    private volatile int reloadCount;

    // During a reload, the thread that runs the loaders sees another version than all others do.
    private @Nullable Thread reloader;
    private @Nullable Version<T> staged;

    Asset(AssetCatalog<T> catalog, String name, Version<T> version) {
        this.catalog = catalog;
        this.name = name;
        published = version;
    }

    /**
     * What the loader made, in its latest run.
     *
     * @throws IllegalStateException once it is unloaded
     */
    public T get() {
        return version().value();
    }

    /** Whether {@link #get} would succeed. */
    public boolean isLoaded() {
        return published != null;
    }

    /** How often it has been reloaded. Code that keeps something made from its value can tell by this when to renew it. */
    public int reloadCount() {
        return reloadCount;
    }

    /** Its path from the root of the sources, without {@code .}, {@code ..} or doubled slashes. */
    public String name() {
        return name;
    }

    /** The type that it was loaded as. */
    public Class<T> type() {
        return catalog.type;
    }

    @SuppressWarnings("ReferenceEquality") // threads have no other equality
    Version<T> version() {
        Version<T> seen = reloader == Thread.currentThread() ? staged : published;
        if (seen == null) {
            throw new IllegalStateException(this + " was unloaded with its scope; load it again in an open one");
        }
        return seen;
    }

    boolean isStaged() {
        return staged != null;
    }

    void stage(Version<T> version) {
        staged = version;
        reloader = Thread.currentThread();
    }

    /** Publishes the staged version, and stages the old one in its place. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // only the manager's thread writes
    void swapVersions() {
        Version<T> old = published;
        published = Objects.requireNonNull(staged);
        staged = old;
        lastFailure = null;
        reloadCount++;
    }

    void unstage() {
        reloader = null;
        staged = null;
    }

    /** Takes room for its blocks at an end where they have none. */
    void reserveAt(int end) {
        version().blocks().reserveAt(end, "a second place for " + this + ", which the opposite end holds");
    }

    void leaveScopes() {
        for (int end = 0; end < StackAccess.ENDS; end++) {
            links.get(end).unlink();
            holders[end] = null;
        }
    }

    void forget() {
        published = null;
        catalog.loaded.remove(name);
    }

    /** Throws if anything but the pins of their own loaders holds a block of these assets. */
    static void checkCanEnd(Collection<Asset<?>> assets, String action) {
        Set<StackAccess.Group> ending = new HashSet<>();
        assets.forEach(asset -> ending.add(asset.version().blocks()));
        assets.forEach(asset -> asset.version().blocks().checkFree(ending, action));
    }

    @Override
    public String toString() {
        return catalog.describe(name);
    }
}
