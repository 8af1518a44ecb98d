package dev.noalloc.memory;

import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.HeapAccess;
import dev.noalloc.memory.internal.ManagerAccess;
import dev.noalloc.memory.internal.Owner;
import dev.noalloc.memory.internal.StackAccess;
import org.jspecify.annotations.Nullable;

/** What the other modules may do with a manager beyond its public methods. */
final class ManagerPort implements ManagerAccess {
    static {
        Bridge.install(new Bridge() {
            @Override
            protected HeapAccess openHeap(Object heap) {
                return ((Heap) heap).blocks().port;
            }

            @Override
            protected StackAccess openStack(Object heap) {
                return ((StackHeap) heap).blocks.seats;
            }

            @Override
            protected ManagerAccess openManager(Object memory) {
                return ((MemoryManager) memory).port;
            }
        });
    }

    private final MemoryManager manager;

    /** Made on first use, when the heaps exist. */
    private volatile @Nullable Header noHeader;

    ManagerPort(MemoryManager manager) {
        this.manager = manager;
    }

    @Override
    public Owner owner() {
        return manager.owner;
    }

    @Override
    public HeapAccess heapOf(long handle) {
        return manager.namedBy(handle).blocks().port;
    }

    @Override
    public Header noHeader() {
        Header header = noHeader;
        if (header == null) {
            Owner nobody = new Owner("no heap", false);
            nobody.headers = new Header[1];
            header = new Header(manager.declared[0].blocks().port, nobody);
            noHeader = header;
        }
        return header;
    }

    @Override
    public void setSuspended(boolean suspended) {
        manager.owner.setSuspended(suspended);
        for (Heap heap : manager.declared) {
            heap.owner.setSuspended(suspended);
        }
    }

    @Override
    public @Nullable String runningJob() {
        return null;
    }
}
