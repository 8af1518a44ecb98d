package dev.noalloc.bench.demo;

import java.nio.ByteBuffer;

/** The two players. Each one's input is the cell that they point at, or {@link #NO_CELL}. A frame's inputs are an int each. */
final class Players {
    static final int COUNT = 2;
    static final int NO_CELL = -1;

    /** Players hold still for a while, which is why a peer can guess their input. */
    private static final int FRAMES_PER_MOVE = 20;

    private Players() {}

    /** What a player does in a frame. It stands in for a mouse. */
    static int input(int player, int frame) {
        int move = frame / FRAMES_PER_MOVE * COUNT + player;
        int bits = (move * 0x9E3779B9) >>> 16;
        return bits % 3 == 0 ? NO_CELL : Pasture.openCellNear(bits % Pasture.CELLS);
    }

    static ByteBuffer newInputs() {
        return ByteBuffer.allocate(COUNT * Integer.BYTES);
    }

    static int get(ByteBuffer inputs, int player) {
        return inputs.getInt(player * Integer.BYTES);
    }

    static void set(ByteBuffer inputs, int player, int input) {
        inputs.putInt(player * Integer.BYTES, input);
    }
}
