package dev.noalloc.gate;

import dev.noalloc.collections.Struct;

@Struct
record Speck(int id, long items) {}
