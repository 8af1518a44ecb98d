package dev.noalloc.memory.internal.snapshot;

import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.BlockObserver;
import dev.noalloc.memory.internal.block.Handles;
import dev.noalloc.memory.internal.block.HeapContext;
import dev.noalloc.memory.internal.bump.FrameAllocator;
import dev.noalloc.memory.internal.state.Catalog;
import dev.noalloc.memory.internal.state.HeapCodec;
import java.util.List;
import java.util.function.Consumer;

/** What every restore does before and after it fills the heaps. */
final class RestoreSteps {
    private final Snapshots state;
    private final Restorer.Host host;
    private final HeapContext context;
    private final List<HeapCodec> covered;

    RestoreSteps(Snapshots state, Restorer.Host host) {
        this.state = state;
        this.host = host;
        context = state.context;
        covered = state.covered;
    }

    static int numberOf(HeapCodec heap) {
        return Handles.heap(heap.allocator().prefix);
    }

    void checkNothingHeld() {
        for (int i = 0; i < covered.size(); i++) {
            covered.get(i).allocator().checkNothingHeld("restore");
            covered.get(i).allocator().collections.checkNoLoop();
        }
        for (FrameAllocator heap : host.frameHeaps()) {
            heap.checkNothingHeld("restore");
            heap.collections.checkNoLoop();
        }
    }

    void forEachObserver(Consumer<BlockObserver> action) {
        for (int i = 0; i < covered.size(); i++) {
            BlockObserver observer = covered.get(i).allocator().diagnostics;
            if (observer != null) {
                action.accept(observer);
            }
        }
    }

    void finish(Catalog catalog) {
        state.valueReader.commit();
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
        state.rootViews.finish();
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

    void dropStaged() {
        state.valueReader.dropStaged();
        for (int i = 0; i < covered.size(); i++) {
            covered.get(i).allocator().regions.dropStaged();
        }
    }
}
