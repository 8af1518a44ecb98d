package dev.noalloc.memory.internal.block;

import dev.noalloc.memory.StaleHandleException;
import dev.noalloc.memory.internal.AccessGuard;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.HeapAccess;
import dev.noalloc.memory.internal.ManagerAccess;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Does for collections what {@code Heap} does for users: checks the thread, locks a shared heap, and delegates. */
final class CollectionPort implements HeapAccess {
    final HeapCollections collections;

    private final Allocator allocator;

    CollectionPort(Allocator allocator) {
        this.allocator = allocator;
        collections = new HeapCollections(this, allocator.owner, allocator.regions);
    }

    @Override
    public String name() {
        return allocator.name;
    }

    @Override
    public AccessGuard owner() {
        return allocator.owner;
    }

    @Override
    public ManagerAccess manager() {
        return allocator.context.manager();
    }

    @Override
    public Header create(CollectionType type, long bytes, long alignment) {
        if (allocator.owner.isCurrent()) {
            return allocator.create(type, bytes, alignment);
        }
        synchronized (allocator) {
            allocator.owner.check(true);
            return allocator.create(type, bytes, alignment);
        }
    }

    @Override
    public void resize(Header header, long bytes) {
        synchronized (allocator) {
            allocator.owner.check(true);
            allocator.reallocate(allocator.slotOf(header.handle), bytes);
        }
    }

    @Override
    public boolean tryResize(Header header, long bytes) {
        synchronized (allocator) {
            allocator.owner.check(true);
            return allocator.tryReallocate(allocator.slotOf(header.handle), bytes);
        }
    }

    @Override
    public void resizeClaimed(Header header, long bytes) {
        synchronized (allocator) {
            allocator.owner.checkThread();
            int slot = allocator.slotOf(header.handle);
            int jobs = 0;
            for (; allocator.holds.isHeldByJob(slot); jobs++) {
                allocator.unhold(slot, false);
            }
            try {
                allocator.reallocate(slot, bytes);
            } finally {
                for (; jobs > 0; jobs--) {
                    allocator.hold(slot, false);
                }
            }
        }
    }

    @Override
    public void free(Header header) {
        if (allocator.owner.isCurrent()) {
            allocator.free(header);
            return;
        }
        synchronized (allocator) {
            allocator.owner.check(true);
            allocator.free(header.handle);
        }
    }

    @Override
    public Header header(long handle) {
        if (allocator.owner.isClosed()) {
            throw new StaleHandleException(Handles.describe(handle) + " of " + allocator + " ended with its manager");
        }
        if (!allocator.owner.isShared()) {
            return allocator.header(handle);
        }
        synchronized (allocator) {
            return allocator.header(handle);
        }
    }

    @Override
    public int addView(Header header) {
        synchronized (allocator) {
            header.views++;
            return header.tenure;
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // a thread is its identity
    public void removeView(Header header, int tenure) {
        if (header.owner.isShared()) {
            synchronized (allocator) {
                if (header.tenure == tenure) {
                    collections.removeView(header);
                }
            }
        } else if (header.owner.thread() == Thread.currentThread()) {
            collections.removeView(header);
        }
    }

    @Override
    public boolean moveHeader(Header header, long handle) {
        return header.owner.isCurrent() && collections.moveHeader(header, handle);
    }

    @Override
    public @Nullable Header join(Header old, long handle, long fingerprint) {
        return old.owner.isCurrent() ? collections.join(old, handle, fingerprint) : null;
    }

    @Override
    public void keepHeaders() {
        synchronized (allocator) {
            collections.keepHeaders();
        }
    }

    @Override
    public RuntimeException stale(long handle, CollectionType type) {
        String why;
        synchronized (allocator) {
            if (allocator.owner.isClosed()) {
                why = "ended with its manager";
            } else if (allocator.isLive(handle)) {
                why =
                        "was made in a future that a restore abandoned; its handle is in use again, so bind the view anew";
            } else {
                why = allocator.whyStale(handle) + allocator.history(handle, "  ");
            }
        }
        return new StaleHandleException(
                type.name() + " 0x" + Long.toHexString(handle) + " of " + allocator + " " + why);
    }

    @Override
    public void makeRoomForHold(Header header) {
        synchronized (allocator) {
            allocator.holds.reserve(Handles.slot(header.handle) + 1);
        }
    }

    @Override
    public void hold(Header header) {
        synchronized (allocator) {
            allocator.owner.checkThread();
            allocator.hold(allocator.slotOf(header.handle), false);
        }
    }

    @Override
    public void release(Header header) {
        synchronized (allocator) {
            allocator.owner.checkThread();
            allocator.unhold(allocator.slotOf(header.handle), false);
        }
    }

    @Override
    public MemorySegment pin(Header header) {
        synchronized (allocator) {
            allocator.owner.check(true);
            return allocator.pin(allocator.slotOf(header.handle));
        }
    }

    @Override
    public long pinAddress(Header header) {
        synchronized (allocator) {
            allocator.owner.check(true);
            int slot = allocator.slotOf(header.handle);
            allocator.hold(slot, true);
            return allocator.address(slot);
        }
    }

    @Override
    public void unpin(Header header) {
        synchronized (allocator) {
            allocator.owner.checkThread();
            allocator.unpin(allocator.slotOf(header.handle));
        }
    }

    @Override
    public long presentForm(long block) {
        return allocator.presentForm(block);
    }

    @Override
    public void excludeFromSnapshots() {
        allocator.owner.checkThread();
        manager().excludeFromSnapshots(this);
    }
}
