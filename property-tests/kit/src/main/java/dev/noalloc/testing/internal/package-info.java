/** Public only so that jqwik's service loader can reach it. It is not API. */
@NullMarked
package dev.noalloc.testing.internal;

import org.jspecify.annotations.NullMarked;
