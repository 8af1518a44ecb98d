/** The unchecked structures under both the range allocator and the heaps. Not API. */
package dev.noalloc.memory.range.internal;
