/** Plumbing between the memory manager and the modules built on it. Not API. */
package dev.noalloc.memory.internal;
