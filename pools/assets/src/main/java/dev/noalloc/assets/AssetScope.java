package dev.noalloc.assets;

import static dev.noalloc.memory.internal.Checks.invariant;
import static dev.noalloc.memory.internal.Sizes.count;

import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.intrusive.ListLink;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Assets that end together, such as a level's. A scope sees its own assets and those of the scopes that it lies on. While
 * another scope lies on it, it is <em>covered</em>: it can neither load nor close.
 *
 * <p>A refused call changes nothing. Calls on a closed or covered scope, or from inside a loader, throw
 * {@link IllegalStateException}; calls from any thread but the memory manager's throw {@link WrongThreadException}.
 */
public final class AssetScope implements AutoCloseable {
    final Loading loading;
    final ListLink<AssetScope> link = ListLink.of(this);

    /** The scope that it lies on, which may be at the other end. */
    final @Nullable AssetScope parent;

    final int end;

    /** In the order of loading, so each asset comes after its dependencies. */
    final IntrusiveList<Asset<?>> assets = new IntrusiveList<>();

    final LoadQueue queue;

    private final OpenScopes scopes;
    private final String name;
    private final int fence;

    /** How many have been queued since the queue was last empty. */
    private int batchSize;

    AssetScope(OpenScopes scopes, Loading loading, String name, @Nullable AssetScope parent, int end, int fence) {
        this.scopes = scopes;
        this.loading = loading;
        this.name = name;
        this.parent = parent;
        this.end = end;
        this.fence = fence;
        queue = new LoadQueue(loading.settings.readAhead);
    }

    /** The name that it was pushed with. Never throws. */
    public String name() {
        return name;
    }

    /** Whether it has not been closed. Never throws. */
    public boolean isOpen() {
        return link.isLinked();
    }

    /**
     * Loads an asset and its dependencies, or shares them if an open scope has them. Whatever the loader throws is passed
     * on, with the stack as it was. An asset that this scope sees already costs one hash look-up and no Java heap.
     *
     * @throws IllegalArgumentException if the name leaves the source's root, or the type has no loader
     * @throws java.io.UncheckedIOException if a file is missing or unreadable
     * @throws dev.noalloc.memory.HeapExhaustedException if the stack has no room
     * @throws IllegalStateException if the dependencies form a cycle, which it names, or are nested more than
     *     {@link AssetManager#MAX_DEPTH} deep
     */
    public <T> Asset<T> load(String name, Class<T> type) {
        checkOnTop("load into");
        return loading.request(this, loading.settings.catalog(type), name);
    }

    /**
     * Has the executor read and decode an asset, for {@link AssetManager#update} to finish in the order of these calls.
     * One that an open scope has is shared at once, as by {@link #load}. Allocates.
     *
     * @throws IllegalArgumentException if the name leaves the source's root, or the type has no loader
     * @throws IllegalStateException if the manager has no executor
     */
    public <T> QueuedAsset<T> enqueue(String name, Class<T> type) {
        checkOnTop("queue into");
        loading.settings.readers();
        AssetCatalog<T> catalog = loading.settings.catalog(type);
        QueuedAsset<T> queued = new QueuedAsset<>(this, catalog, AssetNames.normalize(name));
        int earlier = queue.size() == 0 ? 0 : batchSize;
        if (catalog.find(name) != null) {
            queued.finish();
        } else {
            queue.add(queued);
        }
        batchSize = earlier + 1;
        return queued;
    }

    /** How many assets are still queued. Does not allocate. */
    public int queuedCount() {
        loading.settings.owner.checkThread();
        return queue.size();
    }

    /** From 0 to 1: of the assets queued since the queue was last empty, the part that is done. Does not allocate. */
    public double progress() {
        return queuedCount() == 0 ? 1 : 1 - (double) queue.size() / batchSize;
    }

    /**
     * Finishes the whole queue now, waiting for what the executor has begun and doing the rest on this thread. If an asset
     * fails it throws as {@link #load} does, and the later ones stay queued.
     */
    public void finishQueue() {
        checkOnTop("finish the queue of");
        for (QueuedAsset<?> next = queue.first(); next != null; next = queue.first()) {
            if (!next.advance(true)) {
                queue.advanceAll();
            }
            next.finish();
        }
    }

    /**
     * Opens a scope on this one, at the same end of the stack.
     *
     * @throws IllegalStateException if this one has assets queued
     */
    public AssetScope push(String name) {
        checkOnTop("push onto");
        if (queue.size() > 0) {
            throw new IllegalStateException("cannot push onto " + this + ": it has " + count(queue.size(), "asset")
                    + " queued; finish them with update() or finishQueue() first");
        }
        return scopes.open(name, this, end);
    }

    /**
     * Opens a scope beside this one, at the opposite end of the stack: the next level, or a loading screen. Both lie on
     * the same scopes, and either may close first.
     *
     * <p>An asset that both use is loaded once, and keeps its object and its handles until the last of them closes. It
     * takes room at both ends meanwhile, so that closing the first only has to copy it. A block that a loader
     * has pinned stays where it is instead.
     *
     * @throws IllegalStateException naming the scope that is using the opposite end, unless this one lies on it
     */
    public AssetScope pushOpposite(String name) {
        checkUsable("push opposite");
        AssetScope other = scopes.topOf(1 - end);
        if (other != null && !liesOn(other)) {
            throw new IllegalStateException(
                    "cannot push opposite " + this + ": " + other + " is using that end; close it first");
        }
        return scopes.open(name, parent, 1 - end);
    }

    /** The assets that this scope holds, in the order of loading, without those of lower scopes. Allocates the list. */
    public List<Asset<?>> assets() {
        loading.settings.owner.checkThread();
        return assets.stream().toList();
    }

    /**
     * Cancels its queue without waiting, unloads its assets in the reverse order of loading and rewinds its end of the
     * stack. Assets that the opposite end shares move there instead. A second call does nothing.
     *
     * @throws IllegalStateException with nothing changed, if it is covered, or if a job or a pin that no loader left
     *     holds one of its blocks; or afterwards, if an {@code unload} threw, with the first such error as its cause and
     *     the others suppressed
     */
    @Override
    public void close() {
        if (isOpen()) {
            checkOnTop("close");
            checkCanEnd();
            Failures failures = new Failures();
            end(failures);
            failures.throwIfAny(this + " is closed");
        }
    }

    private void checkCanEnd() {
        String action = "close " + this;
        checkOwnBlocksNotHeld(action);
        List<Asset<?>> ending = new ArrayList<>();
        for (Asset<?> asset : assets) {
            if (asset.holders[1 - end] == null) {
                ending.add(asset);
            } else {
                asset.version().blocks().checkLeave(end, action);
            }
        }
        Asset.checkCanEnd(ending, action);
    }

    /** For the blocks that the user has allocated above its fence. */
    void checkOwnBlocksNotHeld(String action) {
        loading.settings.relocatable.checkRewind(end, fence, action);
    }

    void end(Failures failures) {
        queue.cancel(failures);
        loading.unwind(this, 0, failures);
        loading.onStack("rewinding the stack", () -> loading.settings.relocatable.rewind(end, fence), failures);
        scopes.remove(this);
    }

    <T> Asset<T> hold(Asset<T> asset) {
        assets.addLast(asset.links.get(end));
        asset.holders[end] = this;
        return asset;
    }

    /**
     * After a reload, makes the asset this scope's newest, taking it from a scope above if need be. Does nothing if a
     * scope below holds it at this end.
     */
    void takeOver(Asset<?> asset) {
        AssetScope holder = asset.holders[end];
        if (holder == null || !liesOn(holder)) {
            asset.links.get(end).unlink();
            hold(asset);
        }
    }

    /** Whether this scope holds the asset, or one that it lies on does. */
    boolean sees(Asset<?> asset) {
        for (AssetScope scope = this; scope != null; scope = scope.parent) {
            if (asset.holders[scope.end] == scope) {
                return true;
            }
        }
        return false;
    }

    private boolean liesOn(AssetScope lower) {
        AssetScope below = parent;
        while (below != null && below != lower) {
            below = below.parent;
        }
        return below != null;
    }

    private void checkUsable(String action) {
        loading.settings.owner.checkThread();
        if (!isOpen()) {
            throw new IllegalStateException("cannot " + action + " " + this + ": it is closed");
        }
        loading.checkIdle();
    }

    private void checkOnTop(String action) {
        checkUsable(action);
        for (AssetScope later = scopes.list.last(); later != this && later != null; ) {
            if (later.liesOn(this)) {
                throw new IllegalStateException(
                        "cannot " + action + " " + this + ": " + later + " lies on it; close that first");
            }
            later = scopes.list.before(later.link);
        }
    }

    void verify() {
        assets.verify();
        queue.verify();
        invariant(parent == null || parent.isOpen(), this + " lies on a closed scope", end);
        List<Asset<?>> held = assets();
        for (int index = 0; index < held.size(); index++) {
            Asset<?> asset = held.get(index);
            invariant(asset.holders[end] == this, this + " lists an asset that it does not hold", index);
            invariant(asset.catalog.loaded.get(asset.name()) == asset, this + " holds an unloaded asset", index);
            for (Asset<?> dependency : asset.version().dependencies()) {
                invariant(
                        sees(dependency) && held.indexOf(dependency) < index,
                        asset + " would outlive its dependency " + dependency,
                        index);
            }
        }
    }

    @Override
    public String toString() {
        return "scope \"" + name + "\"";
    }
}
