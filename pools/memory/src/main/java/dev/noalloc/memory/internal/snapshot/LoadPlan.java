package dev.noalloc.memory.internal.snapshot;

import dev.noalloc.memory.SnapshotException;
import dev.noalloc.memory.internal.CollectionChecker.Converter;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.MigrationRules;
import dev.noalloc.memory.internal.NativeBuffer;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.Handles;
import dev.noalloc.memory.internal.block.HeapContext;
import dev.noalloc.memory.internal.state.Capture;
import dev.noalloc.memory.internal.state.Catalog;
import dev.noalloc.memory.internal.state.HeapCodec;
import dev.noalloc.memory.internal.state.ImageReader;
import dev.noalloc.memory.internal.state.Roots;
import dev.noalloc.memory.internal.state.SnapshotImage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a state from a file, another manager or another configuration gets into a manager's heaps. Making the plan checks
 * all that can be checked and converts what must be, and leaves the manager as it is.
 */
final class LoadPlan implements AutoCloseable {
    /**
     * Where one of the manager's heaps gets its state.
     *
     * @param shape a heap that holds that state, to size the tables by
     * @param unchecked the saved heap, if its collections are to be checked once they are in place
     */
    record Step(
            HeapCodec heap,
            Source source,
            Catalog.Section section,
            HeapCodec shape,
            @Nullable SavedHeap unchecked) {}

    final List<Step> steps = new ArrayList<>();

    private final Source source;
    private final List<HeapCodec> covered;
    private final int saveVersion;
    private final Map<CollectionType, Converter> converters = new HashMap<>();
    private final SnapshotImage repacked = new SnapshotImage();
    private final NativeBuffer scratch = new NativeBuffer();

    LoadPlan(Source source, List<HeapCodec> covered, int saveVersion) {
        this.saveVersion = saveVersion;
        this.source = source;
        this.covered = covered;
    }

    /** With {@code checksInPlace}, checking the collections that need no conversion is left to the caller. */
    void make(HeapContext context, @Nullable MigrationRules rules, boolean checksInPlace) {
        boolean fromFile = source.catalog().origin == null;
        checkVersions(rules);
        if (rules != null) {
            converters.putAll(source.converters(rules));
        } else if (fromFile) {
            source.checkTypesUnchanged("pass Migration.byName() to convert it, with the rules that it needs");
        }
        Map<String, SavedHeap> saved = match(SavedHeap.readAll(source, false), context);
        List<HeapCodec> changed =
                covered.stream().filter(heap -> !keepsPlaces(heap, saved)).toList();
        checkValues();
        for (HeapCodec heap : covered) {
            SavedHeap from = saved.get(heap.allocator().name);
            if (from != null && fromFile) {
                from.checkStamps();
            }
            if (from != null && !changed.contains(heap)) {
                for (int item = 0; fromFile && !checksInPlace && item < from.items(); item++) {
                    from.readAndCheck(item, source.contents(), scratch);
                }
                steps.add(new Step(heap, source, from.section, from.codec, checksInPlace ? from : null));
            }
        }
        if (!changed.isEmpty()) {
            repack(changed, saved.keySet());
        }
        scratch.close();
    }

    /** The heap that a saved handle names, as it will be once loaded. It has no contents. */
    @Nullable
    Allocator savedHeapOf(long handle) {
        return steps.stream()
                .filter(step -> step.section().number == Handles.heap(handle))
                .map(step -> step.shape().allocator())
                .findFirst()
                .orElse(null);
    }

    private void checkVersions(@Nullable MigrationRules rules) {
        int saved = source.catalog().saveVersion;
        if (saved > saveVersion) {
            throw new SnapshotException(
                    "the snapshot has save version " + saved + ", which is newer than this program's " + saveVersion
                            + "; open it with a newer release of the program");
        }
        if (rules != null && rules.lastVersion() > saveVersion) {
            throw new SnapshotException("the migration has rules since(" + rules.lastVersion()
                    + "), but this manager writes save version " + saveVersion
                    + ", so they would apply again to its own saves; set saveVersion(" + rules.lastVersion()
                    + ") in its builder");
        }
    }

    /** By name, the saved heaps that this manager has. */
    private Map<String, SavedHeap> match(List<SavedHeap> heaps, HeapContext context) {
        Map<String, SavedHeap> matched = new HashMap<>();
        for (SavedHeap saved : heaps) {
            HeapCodec heap = covered.stream()
                    .filter(each -> each.allocator().name.equals(saved.section.name))
                    .findFirst()
                    .orElse(null);
            if (heap != null && heap.kind() == saved.section.kind) {
                matched.put(saved.section.name, saved);
                checkNumberIsFree(saved.section, context);
            } else if (!saved.allocator.isEmpty()) {
                throw new SnapshotException(
                        "the snapshot is of another configuration: it has blocks in " + saved.section
                                + ", but this manager "
                                + (heap == null
                                        ? "has no such heap, or leaves it out of snapshots"
                                        : "has " + new Catalog.Section().describe(heap))
                                + "; declare it as it was saved, with any size that its blocks fit in");
            }
        }
        return matched;
    }

    /** Handles name their heap by number, so a saved heap must get its own back. */
    private void checkNumberIsFree(Catalog.Section section, HeapContext context) {
        Allocator holder = context.withNumber(section.number);
        if (holder == null
                || holder.blocksExpire()
                || covered.stream().anyMatch(heap -> heap.allocator().equals(holder))) {
            return;
        }
        synchronized (holder) {
            if (!holder.isEmpty()) {
                throw new SnapshotException(
                        "the snapshot's heap \"" + section.name + "\" needs number " + section.number
                                + " for its handles, but " + holder + " has that number and live blocks; declare "
                                + holder + " after the saved heaps, or load before it is used");
            }
        }
    }

    /**
     * Gives each heap its saved number, or throws with every number as it was. It checks again that each number is free, because
     * another thread may have used a shared heap since the plan was made.
     */
    void renumberHeaps(HeapContext context) {
        Deque<Runnable> undo = new ArrayDeque<>(steps.size());
        try {
            for (Step step : steps) {
                Allocator heap = step.heap().allocator();
                int old = RestoreSteps.numberOf(step.heap());
                int number = step.section().number;
                if (number != 0 && number != old) {
                    undo.push(() -> context.renumber(heap, old));
                    synchronized (Objects.requireNonNullElse(context.withNumber(number), heap)) {
                        checkNumberIsFree(step.section(), context);
                        context.renumber(heap, number);
                    }
                }
            }
        } catch (RuntimeException | Error e) {
            undo.forEach(Runnable::run);
            throw e;
        }
    }

    /** The two ends of a stack share their memory, so if either is repacked, both are. */
    private boolean keepsPlaces(HeapCodec heap, Map<String, SavedHeap> saved) {
        return covered.stream()
                .filter(end -> end.allocator().regions.equals(heap.allocator().regions))
                .allMatch(end -> keepsPlaces(end, saved.get(end.allocator().name)));
    }

    private boolean keepsPlaces(HeapCodec heap, @Nullable SavedHeap saved) {
        return saved != null
                && saved.allocator.guardBytes == heap.allocator().guardBytes
                && heap.keepsPlacesOf(saved.codec)
                && IntStream.range(0, saved.items())
                        .mapToObj(saved::header)
                        .noneMatch(header -> header != null && converters.containsKey(header.type));
    }

    private void checkValues() {
        try {
            new ValueReader(new ValueTable()).stage(source.open(new ImageReader(null)), (handle, table, bytes) -> {});
        } catch (IllegalStateException e) {
            throw SavedHeap.damaged("table of managed values", e);
        }
    }

    /** Builds each of those heaps apart from the manager, and saves the result. One that the save lacks comes out empty. */
    private void repack(List<HeapCodec> changed, Set<String> savedNames) {
        List<SavedHeap> saved = changed.stream().anyMatch(heap -> savedNames.contains(heap.allocator().name))
                ? SavedHeap.readAll(source, true)
                : List.of();
        List<HeapCodec> built = new ArrayList<>();
        try (Capture capture = new Capture()) {
            capture.start(this, source.catalog().frame);
            for (HeapCodec heap : changed) {
                SavedHeap from = saved.stream()
                        .filter(each -> each.section.name.equals(heap.allocator().name)
                                && savedNames.contains(each.section.name))
                        .findFirst()
                        .orElse(null);
                Catalog.Section section = new Catalog.Section().describe(heap);
                section.number = from == null ? section.number : from.section.number;
                HeapCodec copy =
                        SavedHeap.emptyHeap(section, source.catalog().frame, built.isEmpty() ? null : built.getLast());
                built.add(copy);
                copy.allocator().preallocated = heap.allocator().preallocated;
                if (from != null) {
                    new Repacker(from, converters, copy).run(source.contents(), scratch);
                } else if (heap.allocator().preallocated) {
                    copy.allocator().reserveMemory();
                }
            }
            built.forEach(heap -> capture.save(heap, false));
            capture.beginValues();
            capture.finish(new Roots());
            capture.copyTo(repacked);
        } finally {
            built.forEach(heap -> heap.allocator().regions.closeAll());
        }
        Source result = Source.of(repacked);
        for (int i = 0; i < changed.size(); i++) {
            Catalog.Section section = repacked.catalog().section(i);
            // A heap that the save lacks needs no particular number.
            section.number = savedNames.contains(section.name) ? section.number : 0;
            steps.add(new Step(changed.get(i), result, section, built.get(i), null));
        }
    }

    @Override
    public void close() {
        repacked.close();
        scratch.close();
    }
}
