package dev.noalloc.collections.maps;

import dev.noalloc.collections.Struct;

/** Structs for the tests of maps and sets. */
final class Keys {
    /** Has 12 bytes, two of them padding. */
    @Struct
    record Tile(int x, short layer, int y) {}

    @Struct
    record Weight(float kilos) {}

    private Keys() {}
}
