/** The blocks of a stack that can move and keep their handles. Only assets have them. */
package dev.noalloc.memory.internal.relocation;
