package dev.noalloc.memory;

/**
 * Where two snapshots first differ, from {@link Snapshot#firstDifference}.
 *
 * @param heapName the heap's name, or {@code managed values} or {@code roots}
 * @param handle of the block, collection or value; 0 if what differs is the allocator's own state or a root
 * @param offset of the first byte in it that differs; -1 if what differs is not a byte
 * @param description all of that and the two values, as a sentence
 */
public record Difference(String heapName, long handle, long offset, String description) {
    @Override
    public String toString() {
        return description;
    }
}
