import org.jspecify.annotations.NullMarked;

/** Assertions that a program does not allocate, leak, fragment or desync. */
@NullMarked
module dev.noalloc.testing {
    requires jdk.management;
    requires static dev.noalloc.collections;
    requires static dev.noalloc.memory;
    requires static jdk.jfr;
    requires static net.jqwik.api;
    requires static org.jspecify;
    requires static org.junit.jupiter.api;

    exports dev.noalloc.testing;
}
