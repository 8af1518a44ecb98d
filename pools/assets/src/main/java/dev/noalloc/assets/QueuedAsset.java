package dev.noalloc.assets;

import dev.noalloc.intrusive.ListLink;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An asset that was {@linkplain AssetScope#enqueue queued}. It belongs to the memory manager's thread.
 *
 * @param <T> what its loader makes
 */
public final class QueuedAsset<T> {
    final ListLink<QueuedAsset<?>> link = ListLink.of(this);

    private final AssetScope scope;
    private final AssetCatalog<T> catalog;
    private final String name;

    /** Its own fetch, and those of the dependencies announced so far. */
    private final List<Fetch<?>> fetches = new ArrayList<>();

    private final Set<Fetch.Target> fetched = new HashSet<>();

    /** How many of the fetches are done, with their dependencies started. */
    private int followed;

    /** For a large blob whose copy to the stack has begun. */
    private @Nullable BlobCopy copy;

    private @Nullable Asset<T> asset;
    private @Nullable Throwable failure;

    QueuedAsset(AssetScope scope, AssetCatalog<T> catalog, String name) {
        this.scope = scope;
        this.catalog = catalog;
        this.name = name;
    }

    /** Whether it has left the queue: loaded, failed or cancelled. Does not allocate. */
    public boolean isDone() {
        scope.loading.settings.owner.checkThread();
        return !link.isLinked();
    }

    /**
     * What the loader made, in its latest run. Never waits, and does not allocate.
     *
     * @throws IllegalStateException if it is still queued, was cancelled or has been unloaded, or if it failed, with that
     *     failure as the cause
     */
    public T get() {
        scope.loading.settings.owner.checkThread();
        if (asset == null) {
            throw notLoaded();
        }
        return asset.get();
    }

    private IllegalStateException notLoaded() {
        if (failure != null) {
            return new IllegalStateException(this + " failed to load: " + failure, failure);
        }
        return new IllegalStateException(
                link.isLinked()
                        ? this + " is still queued; call update() until it is done"
                        : this + " was cancelled as " + scope + " closed");
    }

    /**
     * Starts what can be started, and tells whether all that is known to be needed has been read.
     *
     * @param first whether it is at the front of its queue, which the read-ahead budget must not hold up
     */
    boolean advance(boolean first) {
        if (fetches.isEmpty()) {
            need(catalog, name, first);
        }
        while (followed < fetches.size() && fetches.get(followed).isDone()) {
            for (Fetch.Target dependency : fetches.get(followed++).dependencies) {
                need(dependency.catalog(), dependency.name(), first);
            }
        }
        for (int index = followed; index < fetches.size(); index++) {
            fetches.get(index).resume(first);
        }
        return followed == fetches.size();
    }

    private void need(AssetCatalog<?> catalog, String name, boolean urgent) {
        if (!catalog.loaded.containsKey(name) && fetched.add(new Fetch.Target(catalog, name))) {
            fetches.add(Fetch.join(scope.loading, catalog, name, urgent));
        }
    }

    /** For an asset that has been read: copies one slice if it is a large blob, and finishes anything else. */
    void step() {
        // A reload may have brought it in as a dependency.
        boolean isNewBlob = Blob.LOADER.equals(catalog.loader) && !catalog.loaded.containsKey(name);
        Fetch<T> fetch = isNewBlob ? catalog.fetches.get(name) : null;
        Content content = fetch != null && fetches.contains(fetch) ? fetch.waitingContent() : null;
        if (fetch != null && content != null && content.sizeBytes() > BlobCopy.SLICE_BYTES) {
            copy = copy != null ? copy : BlobCopy.tryStart(scope, toString(), content);
            if (copy != null) {
                if (!copy.copySlice()) {
                    return;
                }
                scope.hold(catalog.add(name, copy.toVersion(catalog.type, fetch.files())));
                copy = null;
                fetch.consume();
            }
        }
        finish();
    }

    void finish() {
        Failures failures = new Failures();
        abandonCopy(failures);
        try {
            asset = scope.loading.request(scope, catalog, name);
        } catch (Throwable e) {
            failure = e;
            leaveQueue(failures);
            failures.suppressIn(e);
            throw e;
        }
        leaveQueue(failures);
        failures.throwIfAny(this + " is loaded");
    }

    void leaveQueue(Failures failures) {
        link.unlink();
        abandonCopy(failures);
        fetches.forEach(fetch -> fetch.release(failures));
        fetches.clear();
        fetched.clear();
    }

    private void abandonCopy(Failures failures) {
        if (copy != null) {
            copy.abandon(failures);
            copy = null;
        }
    }

    @Override
    public String toString() {
        return catalog.describe(name);
    }
}
