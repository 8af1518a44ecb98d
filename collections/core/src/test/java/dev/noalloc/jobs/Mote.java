package dev.noalloc.jobs;

import dev.noalloc.collections.Struct;

@Struct
record Mote(int id, long items) {}
