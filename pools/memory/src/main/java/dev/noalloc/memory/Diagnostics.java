package dev.noalloc.memory;

import java.nio.file.Path;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows every block of a heap that is in diagnostic mode or is being traced. Other heaps have none, and pay one test
 * for null. Nothing here takes a slot, so a program gets the same handles either way.
 */
final class Diagnostics {
    final Blocks blocks;

    private final Sites sites = new Sites();
    private final @Nullable Guards guards;
    private @Nullable TraceWriter trace;

    // The heap's own counts include the guards.
    private long liveBytes;
    private long peakLiveBytes;

    Diagnostics(Blocks blocks) {
        this.blocks = blocks;
        guards = blocks.guardBytes == 0 ? null : new Guards(blocks, sites);
    }

    void startTrace(Path file) {
        trace = new TraceWriter(file);
    }

    /** In place of {@link Blocks#place}. */
    long place(long bytes, long alignment, boolean collection) {
        long key = blocks.place(withGuard(bytes), alignment, collection);
        if (key == 0) {
            return 0;
        }
        int slot = Handles.slot(key);
        long handle = blocks.prefix | key | (collection ? Handles.COLLECTION : 0);
        // A stack or frame heap visits only decorated blocks as it drops them.
        blocks.decorate(slot);
        Site site = Site.here();
        sites.born(handle, site);
        countLive(bytes);
        if (guards != null) {
            guards.born(slot);
        }
        if (trace != null) {
            trace.allocated(site, handle, bytes);
        }
        return key;
    }

    /** In place of {@link Blocks#resize}. */
    boolean resize(int slot, long bytes, boolean collection) {
        check(slot);
        long position = blocks.position(slot);
        long size = blocks.size(slot);
        if (!blocks.resize(slot, withGuard(bytes), collection)) {
            return false;
        }
        countLive(blocks.size(slot) - size);
        if (guards != null) {
            guards.resized(slot, position, size);
        }
        if (trace != null) {
            trace.resized(Site.here(), blocks.handleOf(slot), bytes);
        }
        return true;
    }

    private long withGuard(long bytes) {
        return Math.min(bytes, Long.MAX_VALUE - blocks.guardBytes) + blocks.guardBytes;
    }

    private void countLive(long addedBytes) {
        liveBytes += addedBytes;
        peakLiveBytes = Math.max(peakLiveBytes, liveBytes);
    }

    long liveBytes() {
        return liveBytes;
    }

    /** A frame heap's peak is the size to give it, and so keeps them. */
    void leaveOutGuards(HeapStats stats) {
        stats.liveBytes = liveBytes;
        if (!(blocks instanceof FrameBlocks)) {
            stats.peakLiveBytes = peakLiveBytes;
        }
    }

    /** After compaction has copied a block. */
    void moved(int slot, long from, long to) {
        if (guards != null) {
            guards.left(slot, from, blocks.size(slot), to, blocks.size(slot));
        }
    }

    /** While the block still has its place, tag and header. A stack says so twice of a block that is freed. */
    void ending(int slot) {
        long handle = blocks.handleOf(slot);
        if (!sites.isLive(handle)) {
            return;
        }
        countLive(-blocks.askedSize(slot));
        if (guards != null) {
            guards.ended(slot);
        }
        Site site = Site.here();
        sites.ended(handle, site, blocks instanceof GeneralBlocks ? "freed" : "ended");
        if (trace != null) {
            trace.freed(site, handle);
        }
    }

    void writing(int slot, long offset, long bytes) {
        if (guards != null) {
            guards.writing(slot, offset, bytes);
        }
    }

    void pinning(int slot) {
        if (guards != null) {
            guards.pinning(slot);
        }
    }

    void unpinned(int slot) {
        if (guards != null) {
            guards.unpinned(slot);
        }
    }

    /** Before a call that would destroy the evidence. */
    void check(int slot) {
        if (guards != null) {
            guards.inspect(slot);
            guards.throwIfDamaged();
        }
    }

    void frameEnding() {
        synchronized (blocks) {
            if (trace != null) {
                trace.flush();
            }
            if (guards != null) {
                guards.inspectExposed();
                guards.throwIfDamaged();
            }
        }
    }

    /** Notes all damage for {@link #throwIfDamaged}. */
    void inspectAll() {
        if (guards != null) {
            guards.inspectAll();
        }
    }

    void throwIfDamaged() {
        if (guards != null) {
            guards.throwIfDamaged();
        }
    }

    /** Before any heap is restored. To a trace, a restore frees every block and allocates those of the snapshot. */
    void restoring() {
        if (guards != null) {
            guards.forget();
        }
        TraceWriter out = trace;
        if (out != null) {
            Site site = Site.here();
            forEachSlot(slot -> out.freed(site, blocks.handleOf(slot)));
        }
    }

    void restored() {
        Site site = Site.here();
        liveBytes = 0;
        forEachSlot(slot -> {
            blocks.decorate(slot);
            countLive(blocks.askedSize(slot));
            sites.revived(blocks.handleOf(slot));
            if (trace != null) {
                trace.allocated(site, blocks.handleOf(slot), blocks.askedSize(slot));
            }
        });
        sites.endAll(handle -> !blocks.isLive(handle), site, "undone by the restore");
    }

    private void forEachSlot(IntConsumer action) {
        for (int slot = 0, slots = blocks.slots(); slot < slots; slot++) {
            if (blocks.keyOf(slot) != 0) {
                action.accept(slot);
            }
        }
    }

    String story(long handle, String indent) {
        return sites.story(handle, indent);
    }

    void endTrace() {
        if (trace != null) {
            trace.close();
        }
    }
}
