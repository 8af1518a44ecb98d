package dev.noalloc.collections;

import dev.noalloc.collections.internal.layout.Element;
import dev.noalloc.collections.internal.layout.Layout;
import dev.noalloc.memory.internal.Checks;
import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** What the lists of every element type have in common: their elements lie in order, in one block that can grow. */
public abstract class AbstractNativeList extends GrowableCollection {
    final Element element;

    AbstractNativeList(ManagerAccess manager, Layout layout, Element element) {
        super(manager, layout);
        this.element = element;
    }

    /** Removes one element and moves the later ones down, in O(n). */
    public final void removeAt(int index) {
        checkStructural();
        element.cut(checkWriteAt(index), index, 1);
    }

    /** Removes {@code count} elements and moves the later ones down, in O(n). */
    public final void removeRange(int index, int count) {
        checkStructural();
        element.cut(checkWriteRange(index, count), index, count);
    }

    /** Removes one element by moving the last into its place, in O(1). */
    public final void removeAtSwapBack(int index) {
        checkStructural();
        Header h = checkWriteAt(index);
        element.copySlot(h, h.dropLast(), h, index);
    }

    /** Drops elements from the end, or adds zeroed ones there, until there are {@code size}. */
    public final void resize(int size) {
        Header h = checkStructural();
        Checks.notNegative(size, "size");
        if (size > h.length()) {
            makeRoom(h, size - h.length());
            element.zero(h, h.length(), size - h.length());
            h.length = size;
        } else if (size < h.length()) {
            h.truncate(size);
        }
    }

    /** Removes every element in O(1), and keeps the capacity. */
    public final void clear() {
        checkStructural().truncate(0);
    }

    /** The header, with room for {@code count} more elements after its length, which the caller raises. */
    final Header append(int count) {
        Header h = checkAppend();
        makeRoom(h, count);
        return h;
    }

    /** Checks for adding to the end. */
    final Header checkAppend() {
        return checkOutsideLoops(Gate.APPEND);
    }

    /** The index after the last, with room for an element there. It is within the capacity even if threads race. */
    final int nextIndex(Header h) {
        int index = h.length;
        return Integer.compareUnsigned(index, h.capacity) < 0 ? index : growForOne(h);
    }

    private int growForOne(Header h) {
        makeRoom(h, 1);
        return Objects.checkIndex(h.length, h.capacity);
    }

    /** As {@link #nextIndex}, but it can only throw, never grow, so a loop's checks can be lifted. */
    static int nextIndexWithinCapacity(Header h) {
        int index = h.length;
        if (Integer.compareUnsigned(index, h.capacity) >= 0) {
            throw CollectionErrors.full(
                    h, index + 1L, "addWithinCapacity never grows it; call ensureCapacity first, or add");
        }
        return index;
    }

    /** Opens a slot, which holds leftovers, before the element at {@code index} or at the end. */
    final Header openGap(int index) {
        Header h = checkStructural();
        if (index < 0 || index > h.length()) {
            throw CollectionErrors.outside(h, "index " + index);
        }
        makeRoom(h, 1);
        element.move(h, index, index + 1, h.length++ - index);
        return h;
    }

    /** The source is an array or a list of the same elements, and may be this list. */
    final void appendRange(NativeCollection source, int sourceIndex, int count) {
        BulkCopy.checkSameElements(source, this);
        Header from = source.checkReadRange(sourceIndex, count);
        Header h = append(count);
        MemorySegment.copy(
                from.segment,
                element.at(from, sourceIndex),
                h.segment,
                element.at(h, h.length()),
                (long) count * element.bytes());
        h.extend(count);
    }
}
