package dev.noalloc.memory.internal.general;

import dev.noalloc.memory.internal.Policy;
import dev.noalloc.memory.internal.Region;
import dev.noalloc.memory.internal.TableCopy;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.RangeSpace;
import dev.noalloc.memory.internal.state.HeapCodec;
import dev.noalloc.memory.internal.state.ImageReader;
import dev.noalloc.memory.internal.state.SectionKind;
import dev.noalloc.memory.internal.state.StateSink;

/**
 * A general heap's state. Everything is named by slot or by position, never by a row of the allocator's tables, and
 * nothing that the allocator decides may depend on a row's number.
 */
public final class GeneralHeapCodec implements HeapCodec {
    private final GeneralAllocator allocator;
    private final GeneralHeapWriter writer;
    private final GeneralHeapLoader loader;
    private final GeneralHeapTables tables;

    public GeneralHeapCodec(GeneralAllocator allocator) {
        this.allocator = allocator;
        writer = new GeneralHeapWriter(allocator);
        loader = new GeneralHeapLoader(allocator);
        tables = new GeneralHeapTables(allocator);
        use(Policy.CURRENT);
    }

    @Override
    public Allocator allocator() {
        return allocator;
    }

    @Override
    public long sizeBytes() {
        return allocator.space.budgetBytes;
    }

    @Override
    public void use(Policy policy) {
        allocator.space.ranges.policy = policy;
        allocator.handles.startsOver = policy.forgetsUnusedSlots();
    }

    @Override
    public SectionKind kind() {
        return SectionKind.GENERAL;
    }

    @Override
    public void save(StateSink out) {
        writer.save(out);
    }

    @Override
    public boolean trySaveAsTables(StateSink out) {
        if (!tables.suitHeap()) {
            return false;
        }
        writer.saveRegions(out);
        return true;
    }

    @Override
    public void copyTables(TableCopy copy) {
        tables.copy(copy);
    }

    /** Makes a heap that has no memory show the tables of a snapshot. Only {@link #save} may follow. */
    public void replicate(TableCopy copy, Region snapshot) {
        tables.replicate(copy, snapshot, shifts());
    }

    /** Ensures that {@link #replicate} will not allocate for a snapshot of that heap, until its tables grow. */
    public void reserveToReplicate(GeneralHeapCodec heap) {
        shifts();
        tables.reserveLike(heap.tables);
    }

    private long[] shifts() {
        if (writer.shifts == null) {
            writer.shifts = new long[RangeSpace.MAX_REGIONS];
        }
        return writer.shifts;
    }

    @Override
    public void prepare(ImageReader in) {
        loader.prepare(in);
    }

    @Override
    public void load(ImageReader in) {
        loader.load(in);
    }

    @Override
    public boolean keepsPlacesOf(HeapCodec saved) {
        long regionsBytes = saved.sizeBytes() - ((GeneralHeapCodec) saved).allocator.space.untakenBytes();
        // A preallocated heap must stay one region of its whole budget.
        return saved.sizeBytes() == sizeBytes() || (regionsBytes <= sizeBytes() && !allocator.preallocated);
    }

    @Override
    public void reserveFor(HeapCodec saved) {
        allocator.reserveFor(((GeneralHeapCodec) saved).allocator);
    }

    @Override
    public boolean repack(HeapCodec saved, Resizer resizer) {
        return new GeneralHeapPacker(((GeneralHeapCodec) saved).allocator, allocator, resizer).pack();
    }
}
