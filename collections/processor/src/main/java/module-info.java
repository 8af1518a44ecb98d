import org.jspecify.annotations.NullMarked;

/** Checks {@code @Struct} records at compile time and generates their views. */
@NullMarked
module dev.noalloc.processor {
    requires static org.jspecify;
    requires java.compiler;

    provides javax.annotation.processing.Processor with
            dev.noalloc.processor.StructProcessor;
}
