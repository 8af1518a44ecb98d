/** Classes that are public only for jqwik's service loader and the kit itself. They are not API. */
@NullMarked
package dev.noalloc.testing.internal;

import org.jspecify.annotations.NullMarked;
