package dev.noalloc.memory;

import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.HeapAccess;
import dev.noalloc.memory.internal.ManagerAccess;
import dev.noalloc.memory.internal.Owner;
import java.lang.foreign.MemorySegment;

/** Does for collections what {@link Heap} does for users: checks the thread, locks a shared heap, and delegates. */
final class CollectionPort implements HeapAccess {
    private final Blocks blocks;

    CollectionPort(Blocks blocks) {
        this.blocks = blocks;
    }

    @Override
    public String name() {
        return blocks.name;
    }

    @Override
    public Owner owner() {
        return blocks.owner;
    }

    @Override
    public ManagerAccess manager() {
        return blocks.manager.port;
    }

    @Override
    public Header create(CollectionType type, long bytes, long alignment) {
        if (blocks.owner.isCurrent()) {
            return blocks.create(type, bytes, alignment);
        }
        synchronized (blocks) {
            blocks.owner.check(true);
            return blocks.create(type, bytes, alignment);
        }
    }

    @Override
    public void resize(Header header, long bytes) {
        synchronized (blocks) {
            blocks.owner.check(true);
            blocks.reallocate(blocks.slotOf(header.handle), bytes);
        }
    }

    @Override
    public void free(Header header) {
        if (blocks.owner.isCurrent()) {
            blocks.free(header.handle);
            return;
        }
        synchronized (blocks) {
            blocks.owner.check(true);
            blocks.free(header.handle);
        }
    }

    @Override
    public Header header(long handle) {
        if (blocks.owner.isClosed()) {
            throw new StaleHandleException(Handles.describe(handle) + " of " + blocks + " ended with its manager");
        }
        if (!blocks.owner.isShared()) {
            return blocks.header(handle);
        }
        synchronized (blocks) {
            return blocks.header(handle);
        }
    }

    @Override
    public int slotOf(long handle) {
        return Handles.slot(handle);
    }

    @Override
    public RuntimeException stale(long handle, CollectionType type) {
        String why;
        synchronized (blocks) {
            if (blocks.owner.isClosed()) {
                why = "ended with its manager";
            } else if (blocks.isLive(handle)) {
                why =
                        "was made in a future that a restore abandoned; its handle is in use again, so bind the view anew";
            } else {
                why = blocks.whyStale(handle) + blocks.story(handle, "  ");
            }
        }
        return new StaleHandleException(type.name() + " 0x" + Long.toHexString(handle) + " of " + blocks + " " + why);
    }

    @Override
    public void hold(Header header) {
        synchronized (blocks) {
            blocks.owner.checkThread();
            blocks.hold(blocks.slotOf(header.handle), false);
        }
    }

    @Override
    public void release(Header header) {
        synchronized (blocks) {
            blocks.owner.checkThread();
            blocks.unhold(blocks.slotOf(header.handle), false);
        }
    }

    @Override
    public MemorySegment pin(Header header) {
        synchronized (blocks) {
            blocks.owner.check(true);
            return blocks.pin(blocks.slotOf(header.handle));
        }
    }

    @Override
    public void unpin(Header header) {
        synchronized (blocks) {
            blocks.owner.checkThread();
            blocks.unpin(blocks.slotOf(header.handle));
        }
    }

    @Override
    public void excludeFromSnapshots() {
        blocks.owner.checkThread();
        blocks.manager.snapshots.exclude(blocks);
    }
}
