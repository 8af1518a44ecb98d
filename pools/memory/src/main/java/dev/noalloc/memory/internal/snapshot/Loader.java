package dev.noalloc.memory.internal.snapshot;

import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.SnapshotException;
import dev.noalloc.memory.internal.MigrationRules;
import dev.noalloc.memory.internal.block.BlockObserver;
import dev.noalloc.memory.internal.block.Handles;
import dev.noalloc.memory.internal.block.HeapContext;
import dev.noalloc.memory.internal.state.Catalog;
import dev.noalloc.memory.internal.state.HeapCodec;
import dev.noalloc.memory.internal.state.ImageReader;
import dev.noalloc.memory.internal.state.SnapshotImage;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Puts a state from a file, another manager or another configuration into the heaps. If it reads the contents straight from a file,
 * or must add a root, that can fail midway, so it keeps a copy of the heaps to undo the load with.
 */
final class Loader {
    private static final Comparator<HeapCodec> BY_NUMBER =
            Comparator.<HeapCodec>comparingInt(HeapCodec::orderNumber).thenComparing(HeapCodec::kind);

    private final Snapshots state;
    private final Restorer.Host host;
    private final RestoreSteps steps;
    private final HeapContext context;
    private final List<HeapCodec> covered;
    private final ImageReader reader = new ImageReader(null);

    Loader(Snapshots state, Restorer.Host host, RestoreSteps steps) {
        this.state = state;
        this.host = host;
        this.steps = steps;
        context = state.context;
        covered = state.covered;
    }

    void load(Source source, @Nullable MigrationRules rules, boolean readsFile) {
        steps.checkNothingHeld();
        boolean lacksRoots = state.rootViews.prepare(source.catalog().roots);
        boolean mayFailMidway = readsFile || lacksRoots;
        try (LoadPlan plan = new LoadPlan(source, covered, state.saveVersion);
                SnapshotImage undo = new SnapshotImage()) {
            try {
                // Undoing a load would end the iterators of live collections, so then the saved ones are checked first.
                plan.make(context, rules, readsFile && !hasCollections());
                checkRoots(source.catalog());
                state.rootViews.checkTypes(plan::savedHeapOf);
                state.valueReader.stage(source.open(new ImageReader(null)), null);
                steps.checkNothingHeld();
                if (mayFailMidway) {
                    state.takeHeaps(undo);
                }
                prepare(plan, source.catalog());
            } catch (OutOfMemoryError e) {
                throw new SnapshotException("the snapshot needs more memory than this process can get: " + e, e);
            }
            plan.renumberHeaps(context);
            covered.sort(BY_NUMBER);
            steps.forEachObserver(BlockObserver::restoring);
            try {
                carryOut(plan);
                if (lacksRoots) {
                    createMissingRoots();
                }
            } catch (RuntimeException | Error e) {
                if (mayFailMidway) {
                    undo(undo);
                }
                throw e;
            }
            steps.finish(source.catalog());
        } finally {
            steps.dropStaged();
        }
    }

    private boolean hasCollections() {
        return covered.stream().anyMatch(heap -> heap.allocator().collections.count() > 0);
    }

    private static void checkRoots(Catalog catalog) {
        for (int i = 0; i < catalog.roots.size(); i++) {
            long handle = catalog.roots.handle(i);
            if (!ValueTable.isValue(handle)
                    && catalog.sections().stream().noneMatch(section -> section.number == Handles.heap(handle))) {
                throw new SnapshotException(
                        "the snapshot's root \"" + catalog.roots.name(i) + "\" is damaged: it names none of its heaps");
            }
        }
    }

    /** Takes the tags, the tables and the native memory, so that running out of any leaves every heap as it was. */
    private void prepare(LoadPlan plan, Catalog catalog) {
        state.roots.reserve(catalog.roots.size());
        for (LoadPlan.Step step : plan.steps) {
            if (step.section().number != 0 && step.section().number != RestoreSteps.numberOf(step.heap())) {
                host.checkNoJobs("restore a snapshot whose heaps have other numbers");
            }
            step.heap().reserveFor(step.shape());
            step.heap().allocator().reserveLike(step.shape().allocator());
            step.source().open(reader).open(step.section());
            step.heap().prepare(reader);
        }
    }

    private void carryOut(LoadPlan plan) {
        for (int i = 0; i < plan.steps.size(); i++) {
            LoadPlan.Step step = plan.steps.get(i);
            step.source().open(reader).load(step.heap(), step.section());
            SavedHeap saved = step.unchecked();
            for (int item = 0; saved != null && item < saved.items(); item++) {
                saved.check(Objects.requireNonNull(
                        step.heap().allocator().collections.peek(saved.slot(item))));
            }
        }
    }

    /** The observers must know the loaded blocks before they are told of a new one. */
    private void createMissingRoots() {
        steps.forEachObserver(BlockObserver::restored);
        try {
            state.rootViews.createMissing();
        } catch (HeapExhaustedException e) {
            throw new SnapshotException("the snapshot leaves no room for a root that it lacks: " + e.getMessage(), e);
        } finally {
            steps.forEachObserver(BlockObserver::restoring);
        }
    }

    private void undo(SnapshotImage before) {
        steps.dropStaged();
        Catalog catalog = before.catalog();
        reader.use(before, catalog.types, new SnapshotImage.Cursor(true).open(before));
        for (Catalog.Section section : catalog.sections()) {
            for (HeapCodec heap : covered) {
                if (section.isDeclaredAs(heap)) {
                    context.renumber(heap.allocator(), section.number);
                }
            }
        }
        covered.sort(BY_NUMBER);
        for (int i = 0; i < covered.size(); i++) {
            reader.open(catalog.section(i));
            covered.get(i).prepare(reader);
            reader.load(covered.get(i), catalog.section(i));
        }
        steps.forEachObserver(BlockObserver::restored);
        state.rootViews.showAll();
    }
}
