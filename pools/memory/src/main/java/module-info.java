import org.jspecify.annotations.NullMarked;

/** A checked, multi-heap off-heap memory manager. */
@NullMarked
module dev.noalloc.memory {
    requires static org.jspecify;
}
