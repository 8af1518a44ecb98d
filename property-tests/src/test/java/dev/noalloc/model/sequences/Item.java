package dev.noalloc.model.sequences;

import dev.noalloc.collections.Struct;

@Struct
record Item(byte tag, long value) {}
