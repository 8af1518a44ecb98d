/** Off-heap memory in named heaps, behind checked handles. Start at {@link dev.noalloc.memory.MemoryManager}. */
package dev.noalloc.memory;
