/** Parallel work over native collections. A job says what it reads and writes, and a race becomes an exception. */
package dev.noalloc.jobs;
