import org.jspecify.annotations.NullMarked;

/** Checked object pools. */
@NullMarked
module dev.noalloc.pools {
    requires static org.jspecify;
    requires transitive dev.noalloc.intrusive;

    exports dev.noalloc.pools;
}
