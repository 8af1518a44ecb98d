package dev.noalloc.memory.internal.diagnostics;

import dev.noalloc.memory.internal.AllocationHook;
import dev.noalloc.memory.internal.HeapFigures;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.BlockObserver;
import dev.noalloc.memory.internal.block.Handles;
import java.nio.file.Path;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Records call sites, guards blocks and writes the trace. It takes no slot, so a program's handles stay the same. */
public final class Diagnostics implements BlockObserver {
    final Allocator allocator;

    private final BlockSites sites = new BlockSites();
    private final @Nullable Guards guards;
    private @Nullable TraceWriter trace;

    // The heap's own counts include the guards.
    private long liveBytes;
    private long peakLiveBytes;

    public Diagnostics(Allocator allocator) {
        this.allocator = allocator;
        guards = allocator.guardBytes == 0 ? null : new Guards(allocator);
    }

    public void startTrace(Path file) {
        trace = new TraceWriter(file);
    }

    @Override
    public long place(long bytes, long alignment, boolean collection) {
        callHook(bytes);
        long key = allocator.place(withGuard(bytes), alignment, collection);
        if (key == 0) {
            return 0;
        }
        int slot = Handles.slot(key);
        long handle = allocator.stableForm((allocator.prefix ^ key) | (collection ? Handles.COLLECTION : 0));
        // A stack or frame heap visits only tracked blocks as it drops them.
        allocator.track(slot);
        Site site = Site.here();
        sites.allocated(handle, site);
        countLive(bytes);
        if (guards != null) {
            guards.allocated(slot);
        }
        if (trace != null) {
            trace.allocated(site, handle, bytes);
        }
        return key;
    }

    @Override
    public boolean resize(int slot, long bytes, boolean collection) {
        check(slot);
        if (bytes > allocator.requestedSize(slot)) {
            callHook(bytes);
        }
        long position = allocator.position(slot);
        long size = allocator.size(slot);
        if (!allocator.resize(slot, withGuard(bytes), collection)) {
            return false;
        }
        countLive(allocator.size(slot) - size);
        if (guards != null) {
            guards.resized(slot, position, size);
        }
        if (trace != null) {
            trace.resized(Site.here(), handleOf(slot), bytes);
        }
        return true;
    }

    private long handleOf(int slot) {
        return allocator.stableForm(allocator.handleOf(slot));
    }

    private long withGuard(long bytes) {
        return Math.min(bytes, Long.MAX_VALUE - allocator.guardBytes) + allocator.guardBytes;
    }

    private void countLive(long addedBytes) {
        liveBytes += addedBytes;
        peakLiveBytes = Math.max(peakLiveBytes, liveBytes);
    }

    @Override
    public long liveBytes() {
        return liveBytes;
    }

    @Override
    public void leaveOutGuards(HeapFigures stats) {
        stats.liveBytes = liveBytes;
        // A frame heap's peak is the size to give it, so it includes the guards.
        if (!allocator.blocksExpire()) {
            stats.peakLiveBytes = peakLiveBytes;
        }
    }

    private void callHook(long bytes) {
        AllocationHook hook = allocator.context.allocationHook;
        if (hook != null) {
            hook.allocating(allocator.name, bytes);
        }
    }

    @Override
    public void moved(int slot, long from, long to) {
        if (guards != null) {
            guards.left(slot, from, allocator.size(slot), to, allocator.size(slot));
        }
    }

    @Override
    public void ending(int slot) {
        long handle = handleOf(slot);
        if (!sites.isLive(handle)) {
            return;
        }
        countLive(-allocator.requestedSize(slot));
        if (guards != null) {
            guards.ended(slot);
        }
        Site site = Site.here();
        sites.ended(handle, site, allocator.endVerb());
        if (trace != null) {
            trace.freed(site, handle);
        }
    }

    @Override
    public void writing(int slot, long offset, long bytes) {
        if (guards != null) {
            guards.writing(slot, offset, bytes);
        }
    }

    @Override
    public void pinning(int slot) {
        if (guards != null) {
            guards.pinning(slot);
        }
    }

    @Override
    public void unpinned(int slot) {
        if (guards != null) {
            guards.unpinned(slot);
        }
    }

    @Override
    public void check(int slot) {
        if (guards != null) {
            guards.inspect(slot);
            guards.throwIfDamaged();
        }
    }

    public void frameEnding() {
        synchronized (allocator) {
            if (trace != null) {
                trace.flush();
            }
            if (guards != null) {
                guards.inspectExposed();
                guards.throwIfDamaged();
            }
        }
    }

    @Override
    public void inspectAll() {
        if (guards != null) {
            guards.inspectAll();
        }
    }

    @Override
    public void throwIfDamaged() {
        if (guards != null) {
            guards.throwIfDamaged();
        }
    }

    @Override
    public void restoring() {
        if (guards != null) {
            guards.forget();
        }
        // To a trace, a restore frees every block and allocates those of the snapshot.
        TraceWriter out = trace;
        if (out != null) {
            Site site = Site.here();
            forEachSlot(slot -> out.freed(site, handleOf(slot)));
        }
    }

    @Override
    public void restored() {
        Site site = Site.here();
        liveBytes = 0;
        forEachSlot(slot -> {
            allocator.track(slot);
            countLive(allocator.requestedSize(slot));
            sites.revived(handleOf(slot));
            if (trace != null) {
                trace.allocated(site, handleOf(slot), allocator.requestedSize(slot));
            }
        });
        sites.endAll(handle -> !allocator.isLive(handle), site, "undone by the restore");
    }

    private void forEachSlot(IntConsumer action) {
        for (int slot = 0, slots = allocator.slots(); slot < slots; slot++) {
            if (allocator.keyOf(slot) != 0) {
                action.accept(slot);
            }
        }
    }

    @Override
    public String history(long handle, String indent) {
        return sites.history(handle, indent);
    }

    public void endTrace() {
        if (trace != null) {
            trace.close();
        }
    }
}
