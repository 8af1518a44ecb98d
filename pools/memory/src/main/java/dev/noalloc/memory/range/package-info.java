/** The allocator's core, for memory that the manager does not own: a GPU buffer, a file. */
package dev.noalloc.memory.range;
