package dev.noalloc.assets;

import dev.noalloc.assets.internal.FileStamp;
import dev.noalloc.memory.HeapExhaustedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One reload of some assets and their dependants, all or nothing.
 *
 * <p>It first does everything that can fail: it runs the loaders, with the new versions staged where only they can see
 * them, and reserves the room that each scope will need. Then it publishes the new versions, unloads the old ones, and
 * slides the stack together.
 */
final class Reload {
    /** A scope that is to hold an asset. */
    private record Hold(AssetScope scope, Asset<?> asset) {}

    /** The files that may have made a loader fail. */
    Map<String, FileStamp> failedFiles = new HashMap<>();

    private final Loading loading;
    private final OpenScopes scopes;
    private final String action;
    private final BiPredicate<String, FileStamp> isJustEmptied;

    /** Every asset that was loaded at the start, each after its dependencies. */
    private final List<Asset<?>> before;

    /** The changed assets and all that depend on them, in that order too. */
    private final Set<Asset<?>> outdated = new LinkedHashSet<>();

    /** The assets whose loaders have run, in the order in which those returned. Some may be new dependencies. */
    private final List<Asset<?>> made = new ArrayList<>();

    private final List<Hold> holds = new ArrayList<>();

    /** A file that a loader has read while something else was writing it. */
    private @Nullable String unfinishedFile;

    private boolean refused;
    private boolean dryRun;

    Reload(Loading loading, OpenScopes scopes, List<Asset<?>> changed, BiPredicate<String, FileStamp> isJustEmptied) {
        this.loading = loading;
        this.scopes = scopes;
        this.isJustEmptied = isJustEmptied;
        action = "reload " + changed.getFirst();
        before = loading.settings.loadedInOrder();
        Set<Asset<?>> targets = new HashSet<>(changed);
        for (Asset<?> asset : before) {
            if (targets.contains(asset)
                    || asset.version().dependencies().stream().anyMatch(outdated::contains)) {
                outdated.add(asset);
            }
        }
    }

    /**
     * Throws with every old version in place if a loader fails, or if a job or a pin of the user's holds a block that
     * would end. What fails after that point goes to {@code failures}.
     *
     * @return the assets that have a new version, each after its dependencies
     */
    List<Asset<?>> run(Failures failures) {
        checkCanEnd();
        loading.reload = this;
        try {
            for (Asset<?> asset : outdated) {
                // The others are renewed when a loader requires them, so a file that nothing needs now is not read.
                if (asset.requested && !asset.isStaged()) {
                    renew(asset);
                    checkFilesWereFinished();
                }
            }
            scopes.list.forEach(this::reserveFor);
        } catch (Throwable e) {
            rollBack(0, e);
            throw e;
        } finally {
            loading.reload = null;
        }
        return commit(failures);
    }

    private void checkCanEnd() {
        try {
            loading.settings.relocatable.settle();
            Asset.checkCanEnd(outdated, action);
        } catch (RuntimeException e) {
            refused = true;
            throw e;
        }
    }

    /**
     * Runs the loader of each outdated asset, and keeps nothing. Where one fails, its dependants get the old version.
     *
     * @return the assets that failed, or that a job or a pin holds
     */
    Map<Asset<?>, ReloadFailure> findFaults(Failures failures) {
        Map<Asset<?>, ReloadFailure> faults = new LinkedHashMap<>();
        dryRun = true;
        loading.reload = this;
        try {
            for (Asset<?> asset : List.copyOf(outdated)) {
                ReloadFailure failure = asset.isStaged() ? null : tryRenew(asset, failures);
                if (failure != null) {
                    faults.put(asset, failure);
                    outdated.remove(asset);
                }
            }
        } finally {
            loading.reload = null;
            discardAll(failures);
        }
        return faults;
    }

    private @Nullable ReloadFailure tryRenew(Asset<?> asset, Failures failures) {
        try {
            if (asset.version().blocks().isHeldByUser()) {
                refused = true;
                Asset.checkCanEnd(List.of(asset), "reload " + asset);
            }
            renew(asset);
            checkFilesWereFinished();
            return null;
        } catch (HeapExhaustedException e) {
            discardAll(failures);
            return takeFailure(e);
        } catch (RuntimeException e) {
            return takeFailure(e);
        }
    }

    /** Hands over all that is known of the latest error. */
    ReloadFailure takeFailure(RuntimeException error) {
        ReloadFailure.Kind kind = refused
                ? ReloadFailure.Kind.REFUSAL
                : unfinishedFile != null ? ReloadFailure.Kind.WRITE_IN_PROGRESS : ReloadFailure.Kind.LOAD;
        ReloadFailure failure = new ReloadFailure(error, kind, failedFiles);
        failedFiles = new HashMap<>();
        unfinishedFile = null;
        refused = false;
        return failure;
    }

    /** Called as a loader ends. It does not throw, since the loader of a dependant might catch that and go on. */
    void noteRead(String name, FileStamp stamp) {
        if (isJustEmptied.test(name, stamp)
                || (stamp.isReadable() && !stamp.matches(loading.settings.sources.stamp(name)))) {
            unfinishedFile = name;
        }
    }

    private void checkFilesWereFinished() {
        if (unfinishedFile != null) {
            String why = "\"" + unfinishedFile + "\" changed while it was read; try again once it is written";
            throw new UncheckedIOException("cannot " + action + ": " + why, new IOException(why));
        }
    }

    /** A dependency of a new version. No scope holds it until the commit. */
    <T> Asset<T> require(AssetScope scope, AssetCatalog<T> catalog, String name) {
        Asset<T> loaded = catalog.find(name);
        int keep = made.size();
        try {
            if (loaded == null) {
                Asset<T> added = catalog.add(name, loading.runLoader(scope, catalog, name));
                made.add(added);
                return added;
            }
            if (outdated.contains(loaded) && !loaded.isStaged()) {
                renew(loaded);
            }
            return loaded;
        } catch (Throwable e) {
            // The loader that asked may catch this and go on.
            rollBack(keep, e);
            throw e;
        }
    }

    private <T> void renew(Asset<T> asset) {
        AssetScope holder = Objects.requireNonNull(asset.holders[asset.holders[0] != null ? 0 : 1]);
        asset.stage(loading.runLoader(holder, asset.catalog, asset.name()));
        made.add(asset);
    }

    /** Plans to have a scope hold its renewed assets and what they now need, and takes their room at its end. */
    private void reserveFor(AssetScope scope) {
        List<Asset<?>> renewed =
                made.stream().filter(asset -> asset.holders[scope.end] == scope).toList();
        for (Asset<?> asset : Dependencies.inLoadOrder(renewed, needed -> !scope.sees(needed))) {
            holds.add(new Hold(scope, asset));
            asset.reserveAt(scope.end);
        }
    }

    private void rollBack(int keep, Throwable cause) {
        Failures failures = new Failures();
        while (made.size() > keep) {
            discard(made.removeLast(), failures);
        }
        for (Hold hold : holds) {
            if (hold.asset().isLoaded() && hold.asset().holders[hold.scope().end] == null) {
                hold.asset().version().blocks().leave(hold.scope().end);
            }
        }
        // Settling may walk the whole stack, so a dry run does not do it for each failure.
        if (!dryRun) {
            settle(failures);
        }
        failures.suppressIn(cause);
    }

    private void discardAll(Failures failures) {
        while (!made.isEmpty()) {
            discard(made.removeLast(), failures);
        }
        settle(failures);
    }

    private void settle(Failures failures) {
        loading.onStack("rewinding the stack", loading.settings.relocatable::settle, failures);
    }

    private <T> void discard(Asset<T> asset, Failures failures) {
        if (asset.isStaged()) {
            loading.dispose(asset, asset.version(), failures);
            asset.unstage();
        } else {
            loading.unload(asset, failures);
        }
    }

    private List<Asset<?>> commit(Failures failures) {
        holds.forEach(hold -> hold.scope().takeOver(hold.asset()));
        Set<Asset<?>> unused = findUnused();
        List<Asset<?>> renewed = made.stream().filter(Asset::isStaged).toList();
        // Other threads now get the new versions. This one still gets the old, which an unload may use.
        renewed.forEach(Asset::swapVersions);
        for (Asset<?> asset : before.reversed()) {
            if (asset.isStaged()) {
                discard(asset, failures);
            } else if (unused.contains(asset)) {
                asset.leaveScopes();
                loading.unload(asset, failures);
            }
        }
        loading.onStack("compacting the stack", loading.settings.relocatable::compact, failures);
        return renewed;
    }

    /** The assets that were only dependencies, and that no new version needs. */
    private Set<Asset<?>> findUnused() {
        List<Asset<?>> roots = new ArrayList<>(made);
        for (Asset<?> asset : before) {
            // One that the user is holding on to counts as asked for.
            asset.requested |=
                    !outdated.contains(asset) && asset.version().blocks().isHeldByUser();
            if (asset.requested) {
                roots.add(asset);
            }
        }
        Set<Asset<?>> unused = new HashSet<>(before);
        Dependencies.inLoadOrder(roots, any -> true).forEach(unused::remove);
        return unused;
    }
}
