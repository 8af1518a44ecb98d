package dev.noalloc.model.snapshot;

import dev.noalloc.collections.Struct;

/** The version 1 files hold this struct, so neither it nor its place may change. */
@Struct
record Unit(int id, short health, long target) {}
