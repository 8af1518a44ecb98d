import org.jspecify.annotations.NullMarked;

/** An asset manager that loads in stack order, and so cannot fragment. */
@NullMarked
module dev.noalloc.assets {
    requires static org.jspecify;
    requires dev.noalloc.intrusive;
    requires org.apache.commons.compress;
    requires transitive dev.noalloc.memory;

    exports dev.noalloc.assets;
}
