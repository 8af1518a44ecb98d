    /**
     * Overwrites {@code count} elements from {@code index} with little-endian bytes, which it takes from the buffer's
     * position. The position advances.
     *
     * @throws IllegalArgumentException if the buffer is big-endian, unless the elements are made of single bytes
     */
    public void copyFrom(int index, ByteBuffer source, int count) {
        BulkCopy.copyIn(element(), this, index, source, count);
    }

    /**
     * Puts the little-endian bytes of {@code count} elements from {@code index} at the buffer's position. The position
     * advances.
     *
     * @throws IllegalArgumentException if the buffer is big-endian, unless the elements are made of single bytes
     */
    public void copyTo(int index, ByteBuffer target, int count) {
        BulkCopy.copyOut(element(), this, index, target, count);
    }

    /** Overwrites {@code count} elements from {@code index} with the little-endian bytes at a byte offset. */
    public void copyFrom(int index, MemorySegment source, long sourceOffset, int count) {
        BulkCopy.copyIn(element(), this, index, source, sourceOffset, count);
    }

    /** Puts the little-endian bytes of {@code count} elements from {@code index} at a byte offset. */
    public void copyTo(int index, MemorySegment target, long targetOffset, int count) {
        BulkCopy.copyOut(element(), this, index, target, targetOffset, count);
    }

    /**
     * The bytes of the present elements, for the Vector API. Use it at an offset from {@link #offsetToRead} or
     * {@link #offsetToWrite}, which make the checks, and ask for it anew at each access, since the collection may move.
     * It allocates until the JIT compiler has inlined it.
     */
    public MemorySegment segment() {
        Header h = checkThread();
        return h.segment.asSlice(h.offset, (long) h.length() * ${elementBytes});
    }

    /** Makes every check for reading {@code count} elements from {@code index}, and gives their place in {@link #segment}. */
    public long offsetToRead(int index, int count) {
        checkReadRange(index, count);
        return (long) index * ${elementBytes};
    }

    /** Makes every check for writing {@code count} elements from {@code index}, and gives their place in {@link #segment}. */
    public long offsetToWrite(int index, int count) {
        checkWriteRange(index, count);
        return (long) index * ${elementBytes};
    }

<#-- In a pool it would part the values from their ids. -->
<#if !S.is("pool")>
    /** Exchanges two elements, in O(1). */
    public void swap(int first, int second) {
        checkWriteAt(first);
        element().swap(checkWriteAt(second), first, second);
    }

</#if>
    /**
     * Keeps the collection alive and in place until the matching {@link #unpin}, and returns the bytes of its present
     * elements for I/O or native code. Nothing checks the segment's use against jobs or after the unpin. Allocates the
     * segment; {@link #pinAddress} does not.
     */
    public MemorySegment pin() {
        return BulkCopy.pin(element(), this);
    }

    /** As {@link #pin}, but returns only the address of element 0. */
    public long pinAddress() {
        return BulkCopy.pinAddress(this);
    }

    /** Ends one {@link #pin} or {@link #pinAddress}, or throws {@link IllegalStateException} if there is none. */
    public void unpin() {
        BulkCopy.unpin(this);
    }
