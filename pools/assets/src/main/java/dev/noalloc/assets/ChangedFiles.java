package dev.noalloc.assets;

import dev.noalloc.assets.internal.FileStamp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One poll: a look at the files of all loaded assets, and the reloads that follow from it. */
final class ChangedFiles {
    /** Enough to halve any group down to one bad asset. Each try walks all assets, so their number needs a limit. */
    private static final int MAX_FAILURES_IN_A_ROW = 24;

    /** The files that had bytes when they were loaded, and are empty in this poll. */
    final Map<String, FileStamp> emptied = new HashMap<>();

    private final Loading loading;
    private final OpenScopes scopes;
    private final Sources sources;
    private final Map<String, FileStamp> emptiedBefore;
    private final Map<String, FileStamp> present = new HashMap<>();
    private final Set<String> hadBytes = new HashSet<>();

    /** The assets that are older than their files, each after its dependencies. */
    private final List<Asset<?>> changed = new ArrayList<>();

    /** The assets whose files have just been emptied. */
    private final List<Asset<?>> waiting = new ArrayList<>();

    /** The earlier failures whose files are still the same. Their errors are not thrown again. */
    private final IdentityHashMap<ReloadFailure, Boolean> stillStands = new IdentityHashMap<>();

    private final Set<Asset<?>> renewed = new LinkedHashSet<>();
    private final Map<Asset<?>, ReloadFailure> failed = new LinkedHashMap<>();
    private final Failures cleanUp = new Failures();
    private int failuresInARow;

    /** {@code emptiedBefore} is the {@link #emptied} of the previous poll. */
    ChangedFiles(Loading loading, OpenScopes scopes, Map<String, FileStamp> emptiedBefore) {
        this.loading = loading;
        this.scopes = scopes;
        this.emptiedBefore = emptiedBefore;
        sources = loading.settings.sources;
        sources.beforeReload();
        loading.settings.loadedInOrder().forEach(this::examine);
        // To reload a dependency would run the loader of the one that waits.
        changed.removeAll(new HashSet<>(Dependencies.inLoadOrder(waiting, any -> true)));
    }

    private void examine(Asset<?> asset) {
        Map<String, FileStamp> files = asset.version().files();
        boolean waits = false;
        for (Map.Entry<String, FileStamp> file : files.entrySet()) {
            // An asset's own file has no size here if it came from a source that is not watched.
            if (file.getKey().equals(asset.name())
                    ? !file.getValue().isEmpty()
                    : file.getValue().hasBytes()) {
                hadBytes.add(file.getKey());
                FileStamp stamp = presentStamp(file.getKey());
                if (stamp.isEmpty()) {
                    emptied.put(file.getKey(), stamp);
                    waits |= isJustEmptied(file.getKey(), stamp);
                }
            }
        }
        if (!anyChanged(files)) {
            asset.lastFailure = null;
        } else if (waits) {
            waiting.add(asset);
        } else {
            changed.add(asset);
            if (asset.lastFailure != null) {
                stillStands.computeIfAbsent(asset.lastFailure, failure -> !anyChanged(failure.files()));
            }
        }
    }

    private FileStamp presentStamp(String name) {
        return present.computeIfAbsent(name, sources::stamp);
    }

    private boolean anyChanged(Map<String, FileStamp> files) {
        return files.entrySet().stream()
                .anyMatch(file -> sources.hasChanged(file.getKey(), file.getValue(), presentStamp(file.getKey())));
    }

    /** Many editors empty a file first, and then write it. */
    private boolean isJustEmptied(String name, FileStamp stamp) {
        FileStamp before = emptiedBefore.get(name);
        return stamp.isEmpty() && hadBytes.contains(name) && (before == null || !before.matches(stamp));
    }

    List<Asset<?>> reload() {
        if (changed.size() <= 1) {
            reloadInHalves(changed);
        } else if (attempt(changed) != null) {
            reloadAroundFaults();
        }
        List<RuntimeException> errors = noteFailures();
        if (!errors.isEmpty()) {
            RuntimeException first = errors.getFirst();
            errors.stream().distinct().skip(1).forEach(first::addSuppressed);
            cleanUp.suppressIn(first);
            throw first;
        }
        cleanUp.throwIfAny("the changed assets are reloaded");
        return renewed.stream().filter(Asset::isLoaded).toList();
    }

    /** Finds all that fail in one dry run, so that the rest can still be reloaded together. */
    private void reloadAroundFaults() {
        Map<Asset<?>, ReloadFailure> faults = newReload(changed).findFaults(cleanUp);
        Set<Asset<?>> involved = new HashSet<>(Dependencies.inLoadOrder(List.copyOf(faults.keySet()), any -> true));
        List<Asset<?>> sound = new ArrayList<>();
        List<Asset<?>> neededByFaulty = new ArrayList<>();
        List<Asset<?>> faulty = new ArrayList<>();
        for (Asset<?> asset : changed) {
            (faults.containsKey(asset) ? faulty : involved.contains(asset) ? neededByFaulty : sound).add(asset);
        }
        // Even the faulty get a try: their dependants may do without them, or the stack may have room for one at a
        // time.
        for (List<Asset<?>> group : List.of(sound, neededByFaulty, faulty)) {
            failuresInARow = 0;
            reloadInHalves(group);
        }
        // An asset that failed in a group may have an error of its own.
        failed.replaceAll((asset, failure) -> faults.getOrDefault(asset, failure));
    }

    /** Reloads a group together, or else each half of it in the same way. */
    private void reloadInHalves(List<Asset<?>> group) {
        List<Asset<?>> left = group.stream().filter(this::isLeft).toList();
        ReloadFailure failure = left.isEmpty() ? null : attempt(left);
        if (failure == null) {
            return;
        }
        left.forEach(asset -> failed.put(asset, failure));
        if (left.size() > 1) {
            int middle = left.size() / 2;
            for (List<Asset<?>> half : List.of(left.subList(0, middle), left.subList(middle, left.size()))) {
                if (failuresInARow < MAX_FAILURES_IN_A_ROW) {
                    reloadInHalves(half);
                }
            }
        }
    }

    private boolean isLeft(Asset<?> asset) {
        return asset.isLoaded() && !renewed.contains(asset);
    }

    /** Null if it succeeds. */
    private @Nullable ReloadFailure attempt(List<Asset<?>> group) {
        Reload reload = newReload(group);
        try {
            renewed.addAll(reload.run(cleanUp));
            failuresInARow = 0;
            return null;
        } catch (RuntimeException e) {
            failuresInARow++;
            return reload.takeFailure(e);
        }
    }

    private Reload newReload(List<Asset<?>> group) {
        return new Reload(loading, scopes, group, this::isJustEmptied);
    }

    /** Has each asset that is still outdated remember its failure, and returns the errors that are news. */
    private List<RuntimeException> noteFailures() {
        List<RuntimeException> errors = new ArrayList<>();
        failed.forEach((asset, failure) -> {
            if (!isLeft(asset) || failure.kind() == ReloadFailure.Kind.WRITE_IN_PROGRESS) {
                return;
            }
            if (failure.kind() == ReloadFailure.Kind.REFUSAL) {
                errors.add(failure.error());
            } else if (!wasReported(asset, failure)) {
                errors.add(failure.error());
                asset.version().files().keySet().forEach(name -> failure.files().putIfAbsent(name, presentStamp(name)));
                asset.lastFailure = failure;
            }
        });
        return errors;
    }

    private boolean wasReported(Asset<?> asset, ReloadFailure failure) {
        ReloadFailure last = asset.lastFailure;
        return last != null
                && stillStands.getOrDefault(last, false)
                && last.error().getClass() == failure.error().getClass();
    }
}
