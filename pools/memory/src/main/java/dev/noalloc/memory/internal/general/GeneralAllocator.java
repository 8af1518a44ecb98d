package dev.noalloc.memory.internal.general;

import static dev.noalloc.memory.internal.Checks.invariant;
import static dev.noalloc.memory.internal.general.Locations.MAX_SLACK;
import static dev.noalloc.memory.internal.general.Locations.NO_LOCATION;
import static dev.noalloc.memory.internal.general.Locations.cellLocation;
import static dev.noalloc.memory.internal.general.Locations.cellOf;
import static dev.noalloc.memory.internal.general.Locations.isCell;
import static dev.noalloc.memory.internal.general.Locations.rangeLocation;
import static dev.noalloc.memory.internal.general.Locations.rangeOf;
import static dev.noalloc.memory.internal.general.Locations.slack;

import dev.noalloc.memory.Extent;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.internal.HeapFigures;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.TableCopy;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.HeapContext;
import dev.noalloc.memory.internal.block.RangeSpace;
import dev.noalloc.memory.range.internal.HandleTable;
import dev.noalloc.memory.range.internal.Tlsf;
import java.util.Arrays;
import java.util.List;

/**
 * Blocks of any lifetime. A handle leads to the block's location, which is a slab's cell or a range, so a block can
 * move and keep its handle.
 */
public final class GeneralAllocator extends Allocator {
    public final HandleTable handles = new HandleTable();
    public final RangeSpace space;
    public final Slabs slabs;
    public final Compactor compactor;

    final SlabMembers members = new SlabMembers();

    private final Tlsf ranges;

    /** By slot: the slack beyond {@link Locations#MAX_SLACK} of a block that had to shrink inside its cell. */
    private char[] extraSlack = {};

    private long liveBlocks;
    private long liveBytes;
    private long peakLiveBytes;

    public GeneralAllocator(HeapContext context, int number, String name, long budgetBytes, boolean shared) {
        super(context, number, name, shared, null);
        if (shared) {
            regions.tolerateRaces(budgetBytes);
        }
        space = new RangeSpace(regions, budgetBytes);
        ranges = space.ranges;
        slabs = new Slabs(space);
        compactor = new Compactor(this, space, slabs);
    }

    /** The usual case is a slab with room, and a slot to reuse. */
    @Override
    public long allocateQuickly(long bytes, long alignment, boolean zeroed) {
        int slot = handles.firstFree();
        if (!suitsSlab(bytes, alignment) || slot == HandleTable.NO_SLOT || diagnostics != null) {
            return 0;
        }
        int rounding = Math.max((int) alignment, (int) RangeSpace.GRANULE);
        int sizeClass = SizeClasses.of((int) bytes, rounding);
        int slab = slabs.firstPartial(sizeClass);
        if (slab == Slabs.NONE) {
            return 0;
        }
        int cell = slabs.takeFromFirst(slab, sizeClass);
        long position = slabs.position(cell);
        joinSlab(slot, cell);
        long block = prefix ^ issue(slot, cellLocation(cell, slabs.cellBytes(cell) - bytes, rounding), bytes);
        lastBlock.set(block, position, bytes);
        if (zeroed) {
            zero(position, RangeSpace.round(bytes));
        }
        return block;
    }

    /** The usual case is a plain block in a slab. */
    @Override
    public boolean freeQuickly(long handle) {
        if (!handles.isLiveKey(handle ^ prefix)) {
            return false;
        }
        int slot = HandleTable.slot(handle);
        long location = handles.payload(slot);
        long slack = slack(location);
        if (!isCell(location) || slack == MAX_SLACK || !isPlain(slot)) {
            return false;
        }
        int cell = cellOf(location);
        lastBlock.forget();
        liveBlocks--;
        liveBytes -= slabs.cellBytes(cell) - slack;
        handles.revoke(slot);
        vacateCell(slot, cell);
        return true;
    }

    @Override
    public boolean remember(long block) {
        if (!handles.isLiveKey(block ^ prefix) || diagnostics != null) {
            return false;
        }
        int slot = HandleTable.slot(block);
        long location = handles.payload(slot);
        long slack = slack(location);
        if (isCell(location) && slack != MAX_SLACK) {
            int cell = cellOf(location);
            lastBlock.set(block, slabs.position(cell), slabs.cellBytes(cell) - slack);
        } else {
            lastBlock.set(block, positionAt(location), sizeAt(slot, location));
        }
        return true;
    }

    @Override
    public long place(long bytes, long alignment, boolean collection) {
        int slot = handles.nextSlot();
        if (slot == HandleTable.NO_SLOT) {
            return 0;
        }
        long location = findLocation(slot, bytes, Math.max(alignment, RangeSpace.GRANULE), collection);
        if (location == NO_LOCATION) {
            return 0;
        }
        occupy(slot, location);
        return issue(slot, location, bytes);
    }

    private void occupy(int slot, long location) {
        if (isCell(location)) {
            joinSlab(slot, cellOf(location));
        }
    }

    private void joinSlab(int slot, int cell) {
        if (members.areKept()) {
            members.add(Slabs.slab(cell), slot);
        }
    }

    private long issue(int slot, long location, long bytes) {
        liveBlocks++;
        addLiveBytes(bytes);
        return handles.issue(slot, location);
    }

    private long findLocation(int slot, long bytes, long alignment, boolean collection) {
        if (members.areKept()) {
            // For every slot, since the short path may put any free one in a slab.
            members.reserve(Math.max(slot + 1, handles.size()), slabs.rows() + 1);
        }
        if (suitsSlab(bytes, alignment) && !collection) {
            int sizeClass = SizeClasses.of((int) bytes, (int) alignment);
            int cell = slabs.take(sizeClass);
            if (cell != Slabs.NONE) {
                return cellLocation(cell, SizeClasses.cellBytes(sizeClass) - bytes, alignment);
            }
        }
        int range = space.allocate(bytes, alignment, slot);
        return range == Tlsf.NONE ? NO_LOCATION : rangeLocation(range, bytes);
    }

    private static boolean suitsSlab(long bytes, long alignment) {
        return bytes <= SizeClasses.MAX_BYTES && alignment <= SizeClasses.MAX_ALIGNMENT;
    }

    /** Zeroes up to the next multiple of 8, which still belongs to the block, because the JVM copies such sizes faster. */
    @Override
    public void zeroNew(int slot, long bytes) {
        zero(position(slot), guardBytes == 0 ? RangeSpace.round(bytes) : bytes);
    }

    @Override
    public void release(int slot) {
        long location = handles.payload(slot);
        liveBlocks--;
        liveBytes -= sizeAt(slot, location);
        clearExtraSlack(slot, location);
        vacate(slot, location);
        handles.revoke(slot);
    }

    private void vacate(int slot, long location) {
        if (isCell(location)) {
            vacateCell(slot, cellOf(location));
        } else {
            vacateRange(slot, location);
        }
    }

    private void vacateCell(int slot, int cell) {
        if (members.areKept()) {
            members.remove(Slabs.slab(cell), slot);
        }
        int emptied = slabs.free(cell);
        if (emptied != Tlsf.NONE) {
            freeRange(emptied);
        }
    }

    private void vacateRange(int slot, long location) {
        long bytes = sizeAt(slot, location);
        long alignment = alignmentAt(location);
        if (suitsSlab(bytes, alignment)) {
            slabs.noteRangeFree(SizeClasses.of((int) bytes, (int) alignment));
        }
        freeRange(rangeOf(location));
    }

    private void freeRange(int range) {
        compactor.forget(range);
        ranges.free(range);
    }

    @Override
    public boolean resize(int slot, long bytes, boolean collection) {
        long location = handles.payload(slot);
        long before = sizeAt(slot, location);
        long resized = resizeInPlace(slot, location, bytes, before);
        if (resized == NO_LOCATION) {
            boolean mayStay = mayStayInCell(location, bytes);
            resized = findNewLocation(slot, bytes, alignmentAt(location), collection, mayStay);
            if (resized != NO_LOCATION) {
                regions.copy(positionAt(location), positionAt(resized), Math.min(before, bytes));
                clearExtraSlack(slot, location);
                vacate(slot, location);
                occupy(slot, resized);
            } else if (mayStay) {
                resized = sizedCell(slot, cellOf(location), bytes, alignmentAt(location));
            } else {
                return false;
            }
        }
        handles.setPayload(slot, resized);
        addLiveBytes(bytes - before);
        return true;
    }

    /** Version 1 refused a resize that left more slack than a location can hold. */
    private boolean mayStayInCell(long location, long bytes) {
        long slack = isCell(location) ? slabs.cellBytes(cellOf(location)) - bytes : -1;
        return slack >= 0 && (slack <= MAX_SLACK || space.ranges.policy.keepsShrunkBlocksInCells());
    }

    /** A block that may stay in its cell does not mind if the system refuses the heap a region. */
    private long findNewLocation(int slot, long bytes, long alignment, boolean collection, boolean mayStay) {
        try {
            return findLocation(slot, bytes, alignment, collection);
        } catch (HeapExhaustedException refusedBySystem) {
            if (mayStay) {
                return NO_LOCATION;
            }
            throw refusedBySystem;
        }
    }

    private long resizeInPlace(int slot, long location, long bytes, long before) {
        if (!isCell(location)) {
            if (!space.resize(rangeOf(location), bytes, before)) {
                return NO_LOCATION;
            }
            compactor.reconsider(rangeOf(location));
            return rangeLocation(rangeOf(location), bytes);
        }
        long alignment = alignmentAt(location);
        boolean sameClass = suitsSlab(bytes, alignment)
                && SizeClasses.of((int) bytes, (int) alignment) == slabs.sizeClass(cellOf(location));
        return sameClass ? sizedCell(slot, cellOf(location), bytes, alignment) : NO_LOCATION;
    }

    /** The location of a block that may be far smaller than its cell. */
    private long sizedCell(int slot, int cell, long bytes, long alignment) {
        long slack = slabs.cellBytes(cell) - bytes;
        if (slack > MAX_SLACK) {
            reserveExtraSlack(slot + 1);
        }
        if (slot < extraSlack.length) {
            extraSlack[slot] = (char) Math.max(0, slack - MAX_SLACK);
        }
        return cellLocation(cell, Math.min(slack, MAX_SLACK), alignment);
    }

    private void reserveExtraSlack(int slots) {
        if (slots > extraSlack.length) {
            extraSlack = Arrays.copyOf(extraSlack, Sizes.grown(extraSlack.length, slots, HandleTable.MAX_SLOTS));
        }
    }

    private boolean mayHaveExtraSlack(int slot, long location) {
        return slack(location) == MAX_SLACK && slot < extraSlack.length;
    }

    private void clearExtraSlack(int slot, long location) {
        if (mayHaveExtraSlack(slot, location)) {
            extraSlack[slot] = 0;
        }
    }

    private void addLiveBytes(long bytes) {
        liveBytes += bytes;
        if (liveBytes > peakLiveBytes) {
            peakLiveBytes = liveBytes;
        }
    }

    // Locations

    private long positionAt(long location) {
        return isCell(location) ? slabs.position(cellOf(location)) : ranges.offset(rangeOf(location));
    }

    private long sizeAt(int slot, long location) {
        return (isCell(location) ? slabs.cellBytes(cellOf(location)) : ranges.bytes(rangeOf(location)))
                - slack(location)
                - (mayHaveExtraSlack(slot, location) ? extraSlack[slot] : 0);
    }

    private long alignmentAt(long location) {
        if (isCell(location)) {
            return Locations.cellAlignment(location);
        }
        return ranges.alignment(rangeOf(location));
    }

    @Override
    public boolean contains(long key) {
        return handles.isLive(key);
    }

    @Override
    public long position(int slot) {
        return positionAt(handles.payload(slot));
    }

    @Override
    public long size(int slot) {
        return sizeAt(slot, handles.payload(slot));
    }

    @Override
    public long alignment(int slot) {
        return alignmentAt(handles.payload(slot));
    }

    @Override
    public long keyOf(int slot) {
        return slot < handles.size() && handles.isLiveSlot(slot) ? handles.keyOf(slot) : 0;
    }

    @Override
    public int slots() {
        return handles.size();
    }

    @Override
    public int slotsAfterNext() {
        return handles.nextSlot() + 1;
    }

    @Override
    public int nextLive(int from) {
        int slot = handles.nextWithState(from);
        while (slot != NO_SLOT && !handles.isLiveSlot(slot)) {
            slot = handles.nextWithState(slot + 1);
        }
        return slot;
    }

    /** Ends every block and collection, or none. The caller has checked the thread. */
    public void freeAll() {
        checkNothingHeld("free all blocks");
        if (diagnostics != null) {
            diagnostics.inspectAll();
            diagnostics.throwIfDamaged();
        }
        for (int slot = handles.size() - 1; slot >= 0; slot--) {
            if (handles.isLiveSlot(slot)) {
                free(handleOf(slot));
            }
        }
    }

    public boolean compactToFit(long bytes, long alignment) {
        long rounding = Math.max(alignment, RangeSpace.GRANULE);
        return (suitsSlab(bytes, rounding)
                        && slabs.firstPartial(SizeClasses.of((int) bytes, (int) rounding)) != Slabs.NONE)
                || compactor.compactToFit(bytes, rounding);
    }

    // For the compactor

    /** The cell of the live block in a slot, or {@link Slabs#NONE}. */
    public int cell(int slot) {
        long location = handles.payload(slot);
        return handles.isLiveSlot(slot) && isCell(location) ? cellOf(location) : Slabs.NONE;
    }

    /** The first call walks all blocks. */
    void keepSlabMembers() {
        if (!members.areKept()) {
            listSlabMembers();
        }
    }

    private void listSlabMembers() {
        members.startKeeping(handles.size(), slabs.rows() + 1);
        for (int slot = 0; slot < handles.size(); slot++) {
            if (handles.isLiveSlot(slot)) {
                occupy(slot, handles.payload(slot));
            }
        }
    }

    void moveToSlab(int slot, int slab) {
        long location = handles.payload(slot);
        int cell = slabs.takeFrom(slab, slabs.sizeClass(cellOf(location)));
        regions.copy(positionAt(location), slabs.position(cell), sizeAt(slot, location));
        handles.setPayload(slot, cellLocation(cell, slack(location), alignmentAt(location)));
        vacate(slot, location);
        joinSlab(slot, cell);
    }

    /** Gives the block or slab that uses a range another range of the same size. */
    void replaceRange(int user, int from, int to) {
        if (Slabs.isSlab(user)) {
            slabs.setRange(Slabs.ofUser(user), to);
        } else {
            handles.setPayload(user, rangeLocation(to, size(user)));
        }
        freeRange(from);
    }

    @Override
    public void holdChanged(int slot, int change) {
        int cell = cell(slot);
        if (cell != Slabs.NONE) {
            slabs.addHolds(cell, change);
        }
        if (change < 0) {
            compactor.reconsider(cell != Slabs.NONE ? slabs.range(Slabs.slab(cell)) : rangeOf(handles.payload(slot)));
        }
    }

    // For snapshots

    public long liveBytes() {
        return liveBytes;
    }

    /** The unused bytes of a block that has a range of its own. */
    long slackInRange(int slot) {
        return slack(handles.payload(slot));
    }

    long liveBlocks() {
        return liveBlocks;
    }

    void copy(TableCopy copy) {
        int slackBefore = Math.min(extraSlack.length, handles.size());
        if (copy.isRestoring()) {
            lastBlock.forget();
            members.clear(slabs.rows());
        }
        handles.copy(copy);
        space.copy(copy);
        slabs.copy(copy);
        int slack = copy.number(slackBefore);
        extraSlack = copy.table(extraSlack, slack);
        Arrays.fill(extraSlack, slack, Math.max(slack, slackBefore), (char) 0);
        liveBlocks = copy.number(liveBlocks);
        addLiveBytes(copy.number(liveBytes) - liveBytes);
        if (copy.isRestoring() && members.areKept()) {
            listSlabMembers();
        }
    }

    void clear() {
        lastBlock.forget();
        members.clear(slabs.rows());
        if (extraSlack.length > 0) {
            for (int slot = nextLive(0); slot != NO_SLOT; slot = nextLive(slot + 1)) {
                clearExtraSlack(slot, handles.payload(slot));
            }
        }
        slabs.clear();
        liveBlocks = 0;
        liveBytes = 0;
    }

    void reserveFor(GeneralAllocator saved) {
        handles.reserve(saved.handles.size());
        slabs.reserve(saved.slabs.rows());
        ranges.reserve(saved.ranges.rows());
        reserveExtraSlack(saved.extraSlack.length);
        if (members.areKept()) {
            members.reserve(saved.handles.size(), saved.slabs.rows() + 1);
        }
    }

    /** Places a block in a dead slot that is in no list, with the generation that the slot has. */
    boolean placeAt(int slot, long bytes, long alignment, boolean collection) {
        long location = findLocation(slot, bytes, alignment, collection);
        if (location != NO_LOCATION) {
            adopt(slot, location, bytes);
        }
        return location != NO_LOCATION;
    }

    void adoptRange(int slot, int range, long bytes) {
        adopt(slot, rangeLocation(range, bytes), bytes);
    }

    void adoptCell(int slot, int cell, long bytes, long alignment) {
        if (members.areKept()) {
            members.reserve(handles.size(), slabs.rows() + 1);
        }
        adopt(slot, sizedCell(slot, cell, bytes, alignment), bytes);
        joinSlab(slot, cell);
    }

    private void adopt(int slot, long location, long bytes) {
        handles.revive(slot, location);
        liveBlocks++;
        addLiveBytes(bytes);
    }

    // Reserving, statistics and messages

    @Override
    public int reserveTables(int blockCount) {
        int slots = Math.min(blockCount, HandleTable.MAX_SLOTS);
        handles.reserve(slots);
        // At worst each block is alone in its slab or range, with a hole on either side.
        slabs.reserve(slots + 2);
        members.reserve(slots, slots + 3);
        ranges.reserve(2L * (slots + RangeSpace.MAX_REGIONS) + 5);
        return slots;
    }

    @Override
    public void reserveMemory() {
        space.reserveAll();
    }

    @Override
    public void measure(HeapFigures stats) {
        stats.budgetBytes = space.budgetBytes;
        stats.liveBlocks = liveBlocks;
        stats.liveBytes = liveBytes;
        stats.peakLiveBytes = peakLiveBytes;
        space.measure(stats);
        stats.slabFreeBytes = slabs.freeBytes();
        stats.footprintBytes = space.peakFootprintBytes();
        stats.bookkeepingBytes = handles.bookkeepingBytes()
                + members.bookkeepingBytes()
                + Sizes.ofArray(extraSlack.length, Character.BYTES)
                + slabs.bookkeepingBytes()
                + space.bookkeepingBytes();
    }

    @Override
    public void refine(HeapFigures stats) {
        stats.largestFreeRangeBytes = Math.max(ranges.largestFreeRange(), space.emptyBytes());
    }

    @Override
    public void listStructure(List<Extent> extents) {
        space.listFreeRanges(extents);
        slabs.list(extents);
    }

    @Override
    public boolean blocksExpire() {
        return false;
    }

    @Override
    public String endVerb() {
        return "freed";
    }

    @Override
    public String whyStale(long handle) {
        return "was freed";
    }

    @Override
    public HeapExhaustedException exhausted(long bytes, long alignment) {
        return Exhaustion.explain(this, bytes, alignment);
    }

    @Override
    public void verifyPlacement() {
        int usedRanges = space.verify();
        invariant(handles.verify() == liveBlocks, "the count of live blocks is wrong", liveBlocks);
        long[] usedCells = new long[slabs.rows()];
        long bytes = 0;
        for (int slot = 0; slot < handles.size(); slot++) {
            if (!handles.isLiveSlot(slot)) {
                continue;
            }
            long location = handles.payload(slot);
            if (isCell(location)) {
                int cell = cellOf(location);
                invariant((usedCells[Slabs.slab(cell)] & 1L << cell) == 0, "two blocks share a cell", slot);
                usedCells[Slabs.slab(cell)] |= 1L << cell;
            } else {
                int range = rangeOf(location);
                invariant(ranges.isUsed(range) && ranges.user(range) == slot, "a block has lost its range", slot);
                usedRanges--;
            }
            bytes += sizeAt(slot, location);
        }
        invariant(slabs.verify(usedCells) == usedRanges, "a used range has neither block nor slab", usedRanges);
        invariant(bytes == liveBytes, "the count of live bytes is wrong", liveBytes);
    }
}
