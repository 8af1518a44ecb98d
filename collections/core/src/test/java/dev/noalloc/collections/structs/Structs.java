package dev.noalloc.collections.structs;

import dev.noalloc.collections.Struct;

/** One struct of each kind of field. */
@SuppressWarnings("ArrayRecordComponent") // inline arrays are under test
final class Structs {
    enum Team {
        RED,
        BLUE
    }

    @Struct
    record Scalars(boolean flag, double d, byte b, short s, char c, int i, long l, float f) {}

    @Struct
    record Item(byte kind, int count) {}

    @Struct
    record Hero(
            Team team,
            Item held,
            @Struct.Length(3) short[] stats,
            @Struct.Capacity(2) Item[] bag) {}

    @Struct
    record Route(byte id, @Struct.Capacity(3) long[] stops) {}

    @Struct
    record Plan(
            @Struct.Capacity(2) Route[] routes,
            @Struct.Length(2) Team[] sides) {}

    /** Has the name and size of {@link Item}. */
    interface Changed {
        @Struct(view = "ChangedItemView")
        record Item(byte kind, float count) {}
    }

    private Structs() {}
}
