/** Shows a manager's heaps: as an HTML heap map, as JSON and as a text table. */
package dev.noalloc.memory.report;
