/** Arrays, lists, queues, maps and sets of primitives and structs, which live in the heaps of a memory manager. */
package dev.noalloc.collections;
