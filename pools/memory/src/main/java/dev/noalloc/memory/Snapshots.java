package dev.noalloc.memory;

import java.util.ArrayList;
import java.util.List;

/** Takes, checks and restores the snapshots of one manager, and sums its state. The caller has checked the thread. */
final class Snapshots {
    final Roots roots = new Roots();
    final ValueTable values = new ValueTable();

    private final MemoryManager manager;
    private final Checksum partSum = new Checksum();
    private final Checksum totalSum = new Checksum();

    /** In the order of declaration. */
    private final List<CoveredHeap> covered = new ArrayList<>();

    /** What the last {@link #checksum()} found for each covered heap, and then for the managed values. */
    private final long[] partSums;

    Snapshots(MemoryManager manager) {
        this.manager = manager;
        for (Heap heap : manager.declared) {
            if (heap instanceof GeneralHeap general && !general.isShared()) {
                covered.add(new GeneralState(general.blocks));
            } else if (heap instanceof StackHeap stack) {
                covered.add(new StackState(stack.blocks));
            }
        }
        covered.forEach(heap -> heap.blocks().labels.joinSnapshots());
        partSums = new long[parts()];
    }

    /** The two ends of a stack share their memory, so they go together. */
    void exclude(Blocks blocks) {
        for (int i = covered.size() - 1; i >= 0; i--) {
            if (covered.get(i).blocks().regions == blocks.regions) {
                covered.remove(i).blocks().labels.leaveSnapshots();
            }
        }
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

    // Checksums

    long checksum() {
        values.serialize("take a checksum");
        for (int i = 0; i < covered.size(); i++) {
            partSums[i] = checksum(covered.get(i));
        }
        partSum.start();
        values.save(partSum);
        partSums[covered.size()] = partSum.finish();
        totalSum.start();
        for (int i = 0; i < parts(); i++) {
            totalSum.word(partSums[i]);
        }
        for (int i = 0; i < roots.size(); i++) {
            totalSum.text(roots.name(i));
            totalSum.word(roots.handle(i));
        }
        return totalSum.finish();
    }

    int parts() {
        return covered.size() + 1;
    }

    long partSum(int part) {
        return partSums[part];
    }

    String partName(int part) {
        return part < covered.size() ? covered.get(part).blocks().name : ValueTable.NAME;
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
        heap.blocks().owner.checkNoSweep("take a checksum");
        partSum.start();
        heap.save(partSum);
        return partSum.finish();
    }

    // Roots

    void setRoot(String name, long handle) {
        if (ValueTable.isValue(handle)) {
            if (values.ownerOf(handle) == null) {
                throw ValueTable.removed(handle);
            }
        } else if (handle != 0) {
            Heap heap = manager.namedBy(handle);
            if (!covers(heap.blocks())) {
                throw notCovered(heap);
            }
            heap.blocks().slotOf(handle);
        }
        roots.set(name, handle);
    }

    /** The index of a root whose handle a restore would not bring back, or -1. */
    private int strayRoot(Roots named) {
        for (int i = 0; i < named.size(); i++) {
            Heap heap = manager.findHeap(named.handle(i));
            if (heap == null ? !ValueTable.isValue(named.handle(i)) : !covers(heap.blocks())) {
                return i;
            }
        }
        return -1;
    }

    private void checkRoots() {
        int stray = strayRoot(roots);
        if (stray >= 0) {
            throw new IllegalStateException("cannot take a snapshot: root \"" + roots.name(stray) + "\" names "
                    + manager.namedBy(roots.handle(stray)) + ", which has left snapshots since; set that root to 0");
        }
    }

    private static IllegalArgumentException notCovered(Heap heap) {
        return new IllegalArgumentException(heap + " is outside this manager's snapshots and checksums, as are all"
                + " frame, shared and asset heaps and those that the builder excludes");
    }

    // Saving and restoring

    /** Whether a pin or a job would make {@link #take} refuse. */
    boolean anyHeld() {
        for (int i = 0; i < covered.size(); i++) {
            if (covered.get(i).blocks().holds.any()) {
                return true;
            }
        }
        return false;
    }

    void take(Snapshot snapshot) {
        long contentBytes = values.serialize("take a snapshot");
        checkRoots();
        for (int i = 0; i < covered.size(); i++) {
            covered.get(i).blocks().checkNothingHeld("take a snapshot");
            covered.get(i).blocks().owner.checkNoSweep("take a snapshot");
            contentBytes += covered.get(i).liveBytes();
        }
        SnapshotWriter out = snapshot.writer;
        out.start(manager, contentBytes);
        for (int i = 0; i < covered.size(); i++) {
            out.save(covered.get(i));
        }
        out.finish(values, roots);
    }

    void restore(Snapshot snapshot, FrameBlocks[] frameHeaps) {
        snapshot.checkComplete();
        checkConfiguration(snapshot);
        values.checkSerializable("restore");
        if (snapshot.origin != manager) {
            checkForeign(snapshot);
        }
        try {
            values.stage(snapshot.reader);
            checkNothingHeld(frameHeaps);
            prepare(snapshot);
            // From here on nothing is refused.
            values.commit();
        } finally {
            values.dropStaged();
        }
        manager.monitor.forEachCovered(Diagnostics::restoring);
        for (int i = 0; i < covered.size(); i++) {
            snapshot.reader.load(covered.get(i), snapshot.sections.get(i));
        }
        manager.monitor.forEachCovered(Diagnostics::restored);
        roots.copyFrom(snapshot.roots);
        for (FrameBlocks heap : frameHeaps) {
            heap.expireAll();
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

    private void checkForeign(Snapshot snapshot) {
        int stray = strayRoot(snapshot.roots);
        if (stray >= 0) {
            throw new SnapshotException("the snapshot's root \"" + snapshot.roots.name(stray)
                    + "\" is damaged: it names none of its heaps");
        }
        List<Trial> trials = Trial.run(snapshot, manager);
        if (snapshot.origin == null) {
            Trial.checkCollections(snapshot, trials);
        }
    }

    private void checkNothingHeld(FrameBlocks[] frameHeaps) {
        for (int i = 0; i < covered.size(); i++) {
            covered.get(i).blocks().checkNothingHeld("restore");
            covered.get(i).blocks().headers.checkNoLoop();
        }
        for (FrameBlocks heap : frameHeaps) {
            heap.checkNothingHeld("restore");
        }
    }

    /** Takes the tags and all the native memory first, so that running out of either leaves every heap as it was. */
    private void prepare(Snapshot snapshot) {
        for (String name : snapshot.tagNames) {
            if (name != null) {
                manager.tag(name);
            }
        }
        try {
            for (int i = 0; i < covered.size(); i++) {
                snapshot.reader.open(snapshot.sections.get(i));
                covered.get(i).prepare(snapshot.reader);
            }
        } catch (HeapExhaustedException e) {
            covered.forEach(heap -> heap.blocks().regions.dropStaged());
            throw e;
        }
    }
}
