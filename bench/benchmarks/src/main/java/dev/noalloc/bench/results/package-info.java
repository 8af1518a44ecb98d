/** What {@code compare} measured, as Markdown tables and as a chart. */
@NullMarked
package dev.noalloc.bench.results;

import org.jspecify.annotations.NullMarked;
