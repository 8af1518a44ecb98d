package dev.noalloc.collections;

/** Fourteen bytes, so that a swap takes a long, an int and single bytes. */
@Struct
record Dot(short key, short a, short b, short c, short d, short e, short last) {}
