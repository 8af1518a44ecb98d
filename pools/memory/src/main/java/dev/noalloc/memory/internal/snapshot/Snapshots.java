package dev.noalloc.memory.internal.snapshot;

import dev.noalloc.memory.SnapshotException;
import dev.noalloc.memory.internal.Policy;
import dev.noalloc.memory.internal.RootView;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.HeapContext;
import dev.noalloc.memory.internal.general.GeneralHeapCodec;
import dev.noalloc.memory.internal.state.Capture;
import dev.noalloc.memory.internal.state.Catalog;
import dev.noalloc.memory.internal.state.Checksum;
import dev.noalloc.memory.internal.state.Format;
import dev.noalloc.memory.internal.state.HeapCodec;
import dev.noalloc.memory.internal.state.Roots;
import dev.noalloc.memory.internal.state.SnapshotImage;
import java.util.ArrayList;
import java.util.List;

/** The state of one manager that snapshots cover. It saves and sums that state. The caller has checked the thread. */
public final class Snapshots {
    public final Roots roots = new Roots();
    public final RootViews rootViews;
    public final ValueTable values = new ValueTable();
    final ValueReader valueReader = new ValueReader(values);
    private final ValueWriter valueWriter = new ValueWriter(values);

    final HeapContext context;

    /** The program's own version of its data, which every snapshot gets. */
    final int saveVersion;

    /** What its snapshots know it by. It keeps nothing else alive. */
    final Origin identity = new Origin();

    /** In the order of their numbers. */
    final List<HeapCodec> covered = new ArrayList<>();

    private final Checksum partSum = new Checksum(true);
    private final Checksum totalSum = new Checksum(true);
    private final Capture capture = new Capture();

    private Policy policy = Policy.CURRENT;

    /** What the last {@link #checksum(int)} found for each covered heap, and then for the managed values. */
    private final long[] partSums;

    public Snapshots(HeapContext context, List<HeapCodec> heaps, int saveVersion) {
        this.saveVersion = saveVersion;
        this.context = context;
        rootViews = new RootViews(context, roots);
        covered.addAll(heaps);
        covered.forEach(heap -> heap.allocator().tags.joinSnapshots());
        partSums = new long[parts()];
    }

    /** The two ends of a stack share their memory, so they go together. */
    public void exclude(Allocator allocator) {
        for (int i = covered.size() - 1; i >= 0; i--) {
            if (covered.get(i).allocator().regions == allocator.regions) {
                covered.remove(i).allocator().tags.leaveSnapshots();
            }
        }
    }

    public boolean covers(Allocator allocator) {
        return indexOf(allocator) >= 0;
    }

    @SuppressWarnings("ReferenceEquality") // an allocator is its identity
    private int indexOf(Allocator allocator) {
        for (int i = 0; i < covered.size(); i++) {
            if (covered.get(i).allocator() == allocator) {
                return i;
            }
        }
        return -1;
    }

    // Checksums

    /** As that version of the format sums a state. */
    public long checksum(int version) {
        partSum.version = version;
        valueWriter.serialize("take a checksum");
        for (int i = 0; i < covered.size(); i++) {
            partSums[i] = checksum(covered.get(i));
        }
        partSum.start();
        valueWriter.save(partSum);
        partSums[covered.size()] = partSum.finish();
        totalSum.start();
        for (int i = 0; i < parts(); i++) {
            totalSum.word(partSums[i]);
        }
        totalSum.roots(roots);
        return totalSum.finish();
    }

    public int parts() {
        return covered.size() + 1;
    }

    public long partSum(int part) {
        return partSums[part];
    }

    public String partName(int part) {
        return part < covered.size() ? covered.get(part).allocator().name : ValueTable.NAME;
    }

    public long checksum(Allocator heap) {
        int index = indexOf(heap);
        if (index < 0) {
            throw notCovered(heap);
        }
        partSum.version = Format.CURRENT;
        return checksum(covered.get(index));
    }

    private long checksum(HeapCodec heap) {
        heap.allocator().checkReadable("take a checksum", false);
        partSum.start();
        heap.save(partSum);
        return partSum.finish();
    }

    // Roots

    public void setRoot(String name, long handle) {
        if (ValueTable.isValue(handle)) {
            if (values.groupOf(handle) == null) {
                throw ValueTable.removed(handle);
            }
        } else if (handle != 0) {
            Allocator heap = context.require(handle);
            if (!covers(heap)) {
                throw notCovered(heap);
            }
            heap.slotOf(handle);
        }
        rootViews.set(name, handle);
    }

    public RootView openRoot(Allocator heap, String name, RootView view) {
        if (!covers(heap)) {
            throw notCovered(heap);
        }
        return rootViews.open(heap.port, name, view);
    }

    /** Whether a restore would not bring a root's handle back. */
    boolean isStray(long handle) {
        Allocator heap = context.find(handle);
        return heap == null ? !ValueTable.isValue(handle) : !covers(heap);
    }

    private void checkRoots() {
        for (int i = 0; i < roots.size(); i++) {
            if (isStray(roots.handle(i))) {
                throw new IllegalStateException("cannot take a snapshot: root \"" + roots.name(i) + "\" names "
                        + context.require(roots.handle(i)) + ", which has left snapshots since; set that root to 0");
            }
        }
    }

    private static IllegalArgumentException notCovered(Allocator heap) {
        return new IllegalArgumentException(heap + " is outside this manager's snapshots and checksums, as are all"
                + " frame, shared and asset heaps and those that the builder excludes");
    }

    // Saving

    /** Whether a pin would make {@link #capture} refuse. */
    public boolean anyPinned() {
        for (int i = 0; i < covered.size(); i++) {
            if (covered.get(i).allocator().holds.anyPin()) {
                return true;
            }
        }
        return false;
    }

    /** The same object every time. It is valid until the state changes. */
    public Capture capture() {
        return capture(false);
    }

    /** As {@link #capture()}, for an image and not for a file. */
    public Capture captureForRollback() {
        return capture(true);
    }

    /** Ensures that reading a snapshot's tables will not allocate until those of a heap grow. */
    public void reserveReplicas() {
        for (HeapCodec heap : covered) {
            if (heap instanceof GeneralHeapCodec general && heap.allocator().diagnostics == null) {
                identity.reserve(general);
            }
        }
    }

    private Capture capture(boolean forRollback) {
        valueWriter.serialize("take a snapshot");
        checkRoots();
        captureHeaps(forRollback);
        valueWriter.save(capture);
        capture.finish(roots);
        return capture;
    }

    private void captureHeaps(boolean forRollback) {
        for (int i = 0; i < covered.size(); i++) {
            covered.get(i).allocator().checkReadable("take a snapshot", true);
        }
        capture.start(identity, context.clock.frame());
        capture.catalog().saveVersion = saveVersion;
        for (int i = 0; i < covered.size(); i++) {
            capture.save(covered.get(i), forRollback);
        }
        capture.beginValues();
    }

    /** Leaves the managed values out. */
    void takeHeaps(SnapshotImage image) {
        captureHeaps(false);
        capture.finish(roots);
        capture.copyTo(image);
    }

    // Recordings

    public void use(Policy policy) {
        this.policy = policy;
        values.slots.use(policy);
        valueReader.use(policy);
        for (int i = 0; i < covered.size(); i++) {
            covered.get(i).use(policy);
        }
    }

    public Policy policy() {
        return policy;
    }

    /** A recording's checksums hold only for the structs and the heaps that it was made with. */
    public void checkPlayable(SnapshotImage keyframe) {
        Source.of(keyframe).checkTypesUnchanged("play the recording with the release of the program that made it");
        Catalog catalog = keyframe.catalog();
        if (catalog.sectionCount() != covered.size()
                || !catalog.sections().stream()
                        .allMatch(section -> covered.stream().anyMatch(section::isDeclaredAs))) {
            throw new SnapshotException("the recording is of another configuration: it has " + catalog.sections()
                    + " where this manager has "
                    + covered.stream()
                            .map(heap -> new Catalog.Section().describe(heap))
                            .toList()
                    + "; declare and exclude the same heaps to play it");
        }
    }

    public void close() {
        capture.close();
    }
}
