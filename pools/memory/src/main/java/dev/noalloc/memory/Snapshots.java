package dev.noalloc.memory;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.Header;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Takes, checks and restores the snapshots of one manager, and sums its state. The caller has checked the thread. */
final class Snapshots {
    final Roots roots = new Roots();

    private final MemoryManager manager;
    private final Checksum heapSum = new Checksum();
    private final Checksum totalSum = new Checksum();

    /** In the order of declaration. */
    private final List<CoveredHeap> covered = new ArrayList<>();

    Snapshots(MemoryManager manager) {
        this.manager = manager;
        for (Heap heap : manager.declared) {
            if (heap instanceof GeneralHeap general && !general.isShared()) {
                covered.add(new GeneralState(general.blocks));
            } else if (heap instanceof StackHeap stack) {
                covered.add(new StackState(stack.blocks));
            }
        }
    }

    /** The two ends of a stack share their memory, so they go together. */
    void exclude(Blocks blocks) {
        covered.removeIf(heap -> heap.blocks().regions == blocks.regions);
    }

    boolean covers(Blocks blocks) {
        return indexOf(blocks) >= 0;
    }

    private int indexOf(Blocks blocks) {
        for (int i = 0; i < covered.size(); i++) {
            if (covered.get(i).blocks() == blocks) {
                return i;
            }
        }
        return -1;
    }

    long checksum() {
        totalSum.start();
        for (int i = 0; i < covered.size(); i++) {
            totalSum.word(checksum(covered.get(i)));
        }
        for (int i = 0; i < roots.size(); i++) {
            totalSum.text(roots.name(i));
            totalSum.word(roots.handle(i));
        }
        return totalSum.finish();
    }

    long checksum(Heap heap) {
        int index = indexOf(heap.blocks());
        if (index < 0) {
            throw notCovered(heap);
        }
        return checksum(covered.get(index));
    }

    private long checksum(CoveredHeap heap) {
        heap.blocks().checkNoJob("take a checksum");
        heapSum.start();
        heap.save(heapSum);
        return heapSum.finish();
    }

    void setRoot(String name, long handle) {
        if (handle != 0) {
            Heap heap = manager.namedBy(handle);
            if (!covers(heap.blocks())) {
                throw notCovered(heap);
            }
            heap.blocks().slotOf(handle);
        }
        roots.set(name, handle);
    }

    private static IllegalArgumentException notCovered(Heap heap) {
        return new IllegalArgumentException(heap + " is outside this manager's snapshots and checksums, as are all"
                + " frame, shared and asset heaps and those that the builder excludes");
    }

    void take(Snapshot snapshot) {
        long contentBytes = 0;
        for (int i = 0; i < covered.size(); i++) {
            covered.get(i).blocks().checkNothingHeld("take a snapshot");
            contentBytes += covered.get(i).liveBytes();
        }
        SnapshotWriter out = snapshot.writer;
        out.start(manager, contentBytes);
        for (int i = 0; i < covered.size(); i++) {
            out.section(covered.get(i));
            covered.get(i).save(out);
        }
        snapshot.roots.copyFrom(roots);
        snapshot.complete = true;
    }

    void restore(Snapshot snapshot, FrameBlocks[] frameHeaps) {
        if (!snapshot.complete) {
            throw new SnapshotException("the snapshot is incomplete: the call that was filling it failed");
        }
        checkConfiguration(snapshot);
        for (int i = 0; i < covered.size(); i++) {
            covered.get(i).blocks().checkNothingHeld("restore");
        }
        for (FrameBlocks heap : frameHeaps) {
            heap.checkNothingHeld("restore");
        }
        if (snapshot.origin != manager) {
            trial(snapshot);
        }
        prepare(snapshot.reader);
        for (int i = 0; i < covered.size(); i++) {
            load(covered.get(i), snapshot.reader, i);
        }
        roots.copyFrom(snapshot.roots);
        for (FrameBlocks heap : frameHeaps) {
            heap.expireAll();
        }
    }

    /** Takes all the native memory first, so that a refusal by the system leaves every heap as it was. */
    private void prepare(SnapshotReader in) {
        try {
            for (int i = 0; i < covered.size(); i++) {
                in.open(i);
                covered.get(i).prepare(in);
            }
        } catch (HeapExhaustedException e) {
            covered.forEach(heap -> heap.blocks().regions.dropStaged());
            throw e;
        }
    }

    private static void load(CoveredHeap heap, SnapshotReader in, int section) {
        Blocks blocks = heap.blocks();
        blocks.labels.clear();
        blocks.headers.condemnAll();
        in.open(section);
        heap.load(in);
        in.close();
        blocks.headers.closeCondemned();
    }

    /** Restores into heaps that have no memory, and verifies those. */
    private void trial(Snapshot snapshot) {
        CoveredHeap twin = null;
        for (int i = 0; i < covered.size(); i++) {
            twin = covered.get(i).twin(Objects.requireNonNullElse(twin, covered.get(i)));
            SnapshotReader in = new SnapshotReader(snapshot, true);
            try {
                load(twin, in, i);
                twin.blocks().verifyPlacement();
                checkCollections(in.trialCollections());
            } catch (IllegalStateException e) {
                throw new SnapshotException("the snapshot's " + twin.blocks() + " is damaged: " + e.getMessage(), e);
            }
        }
    }

    private static void checkCollections(List<Header> collections) {
        Set<Long> stamps = new HashSet<>();
        for (Header header : collections) {
            invariant(stamps.add(header.stamp), "two collections have one stamp", Handles.slot(header.handle));
        }
    }

    /** Handles name their heap by number, so the order of declaration matters too. */
    private void checkConfiguration(Snapshot snapshot) {
        for (int i = 0; i < Math.max(covered.size(), snapshot.sectionCount); i++) {
            CoveredHeap heap = i < covered.size() ? covered.get(i) : null;
            Snapshot.Section section = i < snapshot.sectionCount ? snapshot.sections.get(i) : null;
            if (heap == null || section == null || !section.matches(heap)) {
                throw new SnapshotException("the snapshot is of another configuration: it has "
                        + (section == null ? "no further heap" : section) + " where this manager has "
                        + (heap == null ? "no further heap" : new Snapshot.Section().describe(heap))
                        + "; declare and exclude the same heaps in the same order");
            }
        }
    }
}
