/** Worked examples on the intrusive containers, each beside a twin on {@code java.util}. */
@NullMarked
package dev.noalloc.bench.examples;

import org.jspecify.annotations.NullMarked;
