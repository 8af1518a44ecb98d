package dev.noalloc.memory.internal.snapshot;

import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.MigrationRules;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.BlockObserver;
import dev.noalloc.memory.internal.block.Handles;
import dev.noalloc.memory.internal.block.HeapContext;
import dev.noalloc.memory.internal.bump.FrameAllocator;
import dev.noalloc.memory.internal.state.Catalog;
import dev.noalloc.memory.internal.state.Contents;
import dev.noalloc.memory.internal.state.HeapCodec;
import dev.noalloc.memory.internal.state.ImageReader;
import dev.noalloc.memory.internal.state.SnapshotImage;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts a saved state into one manager. It does all that can fail before it changes anything, or else undoes the change. */
public final class Restorer {
    /** What a restore needs of the manager beyond its covered heaps. */
    public interface Host {
        FrameAllocator[] frameHeaps();

        /** Throws if a job is scheduled. */
        void checkNoJobs(String action);

        /** Follows each restore, with the snapshot if the manager took that itself and no migration was applied. */
        void restored(@Nullable SnapshotImage own);
    }

    private static final Comparator<HeapCodec> BY_NUMBER =
            Comparator.<HeapCodec>comparingInt(HeapCodec::orderNumber).thenComparing(HeapCodec::kind);

    private final Snapshots state;
    private final Host host;
    private final HeapContext context;
    private final List<HeapCodec> covered;
    private final ImageReader reader = new ImageReader(null);
    private final SnapshotImage.Cursor cursor = new SnapshotImage.Cursor(true);

    public Restorer(Snapshots state, Host host) {
        this.state = state;
        this.host = host;
        context = state.context;
        covered = state.covered;
    }

    public void restore(SnapshotImage image, @Nullable MigrationRules rules) {
        Catalog catalog = image.catalog();
        state.values.checkSerializable("restore");
        if (!state.identity.equals(catalog.origin) || rules != null || !hasTheseHeaps(catalog)) {
            restoreForeign(Source.of(image), rules, false);
            host.restored(state.identity.equals(catalog.origin) && rules == null ? image : null);
            return;
        }
        // The tables have held this state before, and they never shrink.
        reader.use(image, catalog.types, cursor.open(image));
        try {
            state.values.stage(reader, null);
            checkNothingHeld();
            for (int i = 0; i < covered.size(); i++) {
                reader.open(catalog.section(i));
                covered.get(i).prepare(reader);
            }
            // From here on nothing is refused.
            forEachObserver(BlockObserver::restoring);
            for (int i = 0; i < covered.size(); i++) {
                reader.load(covered.get(i), catalog.section(i));
            }
            finish(catalog);
            host.restored(image);
        } finally {
            dropStaged();
            cursor.open(null);
        }
    }

    /** Reads the contents straight into the heaps. The image has only the words. */
    public void load(SnapshotImage image, Contents contents, @Nullable MigrationRules rules) {
        state.values.checkSerializable("restore");
        restoreForeign(Source.of(image, contents), rules, true);
        host.restored(null);
    }

    private boolean hasTheseHeaps(Catalog catalog) {
        for (int i = 0; i < covered.size() && catalog.sectionCount() == covered.size(); i++) {
            Catalog.Section section = catalog.section(i);
            if (!section.isDeclaredAs(covered.get(i)) || section.number != numberOf(covered.get(i))) {
                return false;
            }
        }
        return catalog.sectionCount() == covered.size();
    }

    static int numberOf(HeapCodec heap) {
        return Handles.heap(heap.allocator().prefix);
    }

    private void restoreForeign(Source source, @Nullable MigrationRules rules, boolean mayFailMidway) {
        checkNothingHeld();
        try (LoadPlan plan = new LoadPlan(source, covered, state.saveVersion);
                SnapshotImage undo = new SnapshotImage()) {
            try {
                // Undoing a load would end the iterators of live collections, so then the saved ones are checked first.
                plan.make(context, rules, mayFailMidway && !hasCollections());
                checkRoots(source.catalog());
                state.values.stage(source.open(new ImageReader(null)), null);
                checkNothingHeld();
                if (mayFailMidway) {
                    state.takeHeaps(undo);
                }
                prepare(plan, source.catalog());
            } catch (OutOfMemoryError e) {
                throw Bridge.get().badSnapshot("the snapshot needs more memory than this process can get: " + e, e);
            }
            plan.renumberHeaps(context);
            covered.sort(BY_NUMBER);
            forEachObserver(BlockObserver::restoring);
            try {
                carryOut(plan);
            } catch (RuntimeException | Error e) {
                if (mayFailMidway) {
                    undo(undo);
                }
                throw e;
            }
            finish(source.catalog());
        } finally {
            dropStaged();
        }
    }

    private boolean hasCollections() {
        return covered.stream().anyMatch(heap -> heap.allocator().headers.activeCount() > 0);
    }

    private static void checkRoots(Catalog catalog) {
        for (int i = 0; i < catalog.roots.size(); i++) {
            long handle = catalog.roots.handle(i);
            if (!ValueTable.isValue(handle)
                    && catalog.sections().stream().noneMatch(section -> section.number == Handles.heap(handle))) {
                throw Bridge.get()
                        .badSnapshot("the snapshot's root \"" + catalog.roots.name(i)
                                + "\" is damaged: it names none of its heaps");
            }
        }
    }

    /** Takes the tags, the tables and the native memory, so that running out of any leaves every heap as it was. */
    private void prepare(LoadPlan plan, Catalog catalog) {
        state.roots.reserve(catalog.roots.size());
        for (LoadPlan.Step step : plan.steps) {
            if (step.section().number != 0 && step.section().number != numberOf(step.heap())) {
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
                saved.check(
                        Objects.requireNonNull(step.heap().allocator().headers.get(saved.slot(item))));
            }
        }
    }

    private void undo(SnapshotImage before) {
        dropStaged();
        Catalog catalog = before.catalog();
        reader.use(before, catalog.types, cursor.open(before));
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
        forEachObserver(BlockObserver::restored);
    }

    private void finish(Catalog catalog) {
        state.values.commit();
        forEachObserver(BlockObserver::restored);
        state.roots.copyFrom(catalog.roots);
        for (int i = state.roots.size() - 1; i >= 0 && !state.identity.equals(catalog.origin); i--) {
            // It can only be a stale handle of a heap that was empty and is gone.
            if (state.isStray(state.roots.handle(i)) || isOfDroppedHeap(catalog, state.roots.handle(i))) {
                state.roots.set(state.roots.name(i), 0);
            }
        }
        for (FrameAllocator heap : host.frameHeaps()) {
            heap.expireAll();
        }
        context.clock.restoreTo(catalog.frame);
    }

    private boolean isOfDroppedHeap(Catalog catalog, long handle) {
        Allocator heap = context.find(handle);
        for (int i = 0; heap != null && i < catalog.sectionCount(); i++) {
            if (catalog.section(i).number == Handles.heap(handle)) {
                return !catalog.section(i).name.equals(heap.name);
            }
        }
        return false;
    }

    private void dropStaged() {
        state.values.dropStaged();
        for (int i = 0; i < covered.size(); i++) {
            covered.get(i).allocator().regions.dropStaged();
        }
    }

    private void forEachObserver(Consumer<BlockObserver> action) {
        for (int i = 0; i < covered.size(); i++) {
            BlockObserver observer = covered.get(i).allocator().diagnostics;
            if (observer != null) {
                action.accept(observer);
            }
        }
    }

    private void checkNothingHeld() {
        for (int i = 0; i < covered.size(); i++) {
            covered.get(i).allocator().checkNothingHeld("restore");
            covered.get(i).allocator().headers.checkNoLoop();
        }
        for (FrameAllocator heap : host.frameHeaps()) {
            heap.checkNothingHeld("restore");
            heap.headers.checkNoLoop();
        }
    }
}
