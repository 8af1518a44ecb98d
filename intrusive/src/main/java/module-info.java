import org.jspecify.annotations.NullMarked;

/** Containers whose elements embed their own links. */
@NullMarked
module dev.noalloc.intrusive {
    requires static org.jspecify;

    exports dev.noalloc.intrusive;
}
