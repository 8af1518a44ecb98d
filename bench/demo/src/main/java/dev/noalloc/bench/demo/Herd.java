package dev.noalloc.bench.demo;

import static dev.noalloc.bench.demo.Pasture.CELLS;
import static dev.noalloc.bench.demo.Pasture.UNITS_PER_CELL;

import java.nio.ByteBuffer;
import java.util.SplittableRandom;

/**
 * The rules for the herd. Each creature roams the {@link Pasture}, and turns at a rock. On entering a cell it makes a
 * friend of the last creature there. Every frame one creature for each player plans a route, which it then follows: to
 * the cell that the player points at, or else to its friend, if that still lives. Every frame one dies and another is born.
 * A frame depends only on its number, its inputs and the creatures, so it can be replayed.
 */
abstract class Herd implements Part {
    static final int CREATURES = 2048;

    /** How much of a path a creature remembers. */
    static final int ROUTE_CELLS = 8;

    private static final int SPEED = 12;

    private final ByteBuffer localInputs = Players.newInputs();
    private long checksum;

    /** Adds a creature with no friend and no route, after all the others. */
    abstract void spawn(int x, int y, int vx, int vy);

    /** Removes a creature, and gives its index to the last. */
    abstract void kill(int index);

    /**
     * Sorts the creatures into cells, plans the frame's routes and moves everyone. It records the index of each creature
     * that made a friend, in order, and then the total length of the paths.
     */
    abstract void roam(int frame, ByteBuffer inputs);

    final void populate() {
        SplittableRandom random = new SplittableRandom(5);
        for (int i = 0; i < CREATURES; i++) {
            spawn(random.nextInt());
        }
    }

    /** Both players sit at this machine, so no input is late. */
    @Override
    public final void update(int frame) {
        for (int player = 0; player < Players.COUNT; player++) {
            Players.set(localInputs, player, Players.input(player, frame));
        }
        step(frame, localInputs);
    }

    final void step(int frame, ByteBuffer inputs) {
        kill(frame % CREATURES);
        spawn(frame * 0x9E3779B9);
        roam(frame, inputs);
    }

    private void spawn(int bits) {
        int cell = Pasture.openCellNear((bits >>> 16) % CELLS);
        spawn(
                Pasture.column(cell) * UNITS_PER_CELL + UNITS_PER_CELL / 2,
                Pasture.row(cell) * UNITS_PER_CELL + UNITS_PER_CELL / 2,
                (byte) bits * SPEED / 128,
                (byte) (bits >> 8) * SPEED / 128);
    }

    /** The index of the creature that plans for a player in a frame. */
    static int planner(int frame, int player) {
        return Math.floorMod(frame * Players.COUNT + player, CREATURES);
    }

    /** The speed along one axis, from one column or row to another. */
    static int speedTowards(int from, int to) {
        return Integer.signum(to - from) * SPEED;
    }

    final void record(long event) {
        checksum = checksum * 31 + event;
    }

    @Override
    public final long checksum() {
        return checksum;
    }
}
