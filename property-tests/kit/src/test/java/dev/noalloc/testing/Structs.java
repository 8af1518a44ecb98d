package dev.noalloc.testing;

import dev.noalloc.collections.Struct;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.ByteRange;
import net.jqwik.api.constraints.FloatRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.NotBlank;
import net.jqwik.api.constraints.NotEmpty;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.Positive;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import net.jqwik.api.constraints.UniqueElements;

/** The structs of these tests. */
@SuppressWarnings("ArrayRecordComponent") // arrays are a struct's inline lists
final class Structs {
    private Structs() {}

    enum Team {
        RED,
        BLUE
    }

    @Struct
    record Unit(int x, int hp) {}

    @Struct
    record Stop(float x, @Struct.Capacity(2) byte[] marks) {}

    @Struct
    record Hero(
            boolean alive,
            char sign,
            long id,
            double mass,
            @Struct.Text(7) String name,
            Team team,
            Unit body,
            @Struct.Align(16) @Struct.Length(3) short[] stats,
            @Struct.Length(2) Team[] allies,
            @Struct.Capacity(4) Stop[] route) {}

    @Struct(view = "Spans")
    record Span(int low, int high) {
        Span {
            if (low > high) {
                throw new IllegalArgumentException("reversed");
            }
        }
    }

    @Struct
    record Leg(@Struct.Capacity(3) float[] times) {}

    @Struct
    record Recruit(
            @IntRange(min = 1, max = 100) int hp,
            @Positive long id,
            @FloatRange(min = 0, max = 1) float morale,
            @NumericChars char grade,

            @Struct.Text(8) @AlphaChars @StringLength(min = 2)
            String name,

            @Struct.Text(6) @StringLength(6) String code,
            @Struct.Text(3) @NotBlank String sign,
            @Struct.Text(9) @NotEmpty @StringLength(max = 2) String rank,

            @Struct.Capacity(6) @Size(min = 2, max = 9) @UniqueElements @ByteRange(min = 1, max = 9)
            byte[] skills,

            @Struct.Capacity(2) @NotEmpty Team[] teams) {}

    @Struct
    record Squad(@Struct.Capacity(5) @Size(2) Recruit[] members) {}

    @Struct
    record Mistyped(@IntRange(max = 9) long id) {}

    @Struct
    record Oversized(@Struct.Length(2) @Size(3) int[] ids) {}
}
