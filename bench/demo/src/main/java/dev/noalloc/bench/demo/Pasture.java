package dev.noalloc.bench.demo;

/** The herd's map: a square of cells with short walls of rock, which never close anything in. */
final class Pasture {
    static final int CELLS_ACROSS = 64;
    static final int CELLS = CELLS_ACROSS * CELLS_ACROSS;
    static final int DIRECTIONS = 4;

    /** Positions and speeds are whole numbers, with this many to a cell. */
    static final int UNITS_PER_CELL = 256;

    private static final int WALL_SPACING = 8;

    /** Of two paths that are equally short so far, this favours the one that is nearer its end. */
    private static final double TIE_BREAKER = 1.001;

    private Pasture() {}

    static boolean isRock(int cell) {
        return column(cell) % WALL_SPACING == WALL_SPACING / 2 && row(cell) % WALL_SPACING > 1;
    }

    /** The cell itself, or the next one if it is a rock. */
    static int openCellNear(int cell) {
        return isRock(cell) ? cell + 1 : cell;
    }

    static int column(int cell) {
        return cell % CELLS_ACROSS;
    }

    static int row(int cell) {
        return cell / CELLS_ACROSS;
    }

    static int cellAt(int x, int y) {
        return y / UNITS_PER_CELL * CELLS_ACROSS + x / UNITS_PER_CELL;
    }

    /** What roams off one edge comes back at the other. */
    static int wrap(int position) {
        return Math.floorMod(position, CELLS_ACROSS * UNITS_PER_CELL);
    }

    /** The next cell in one of the four directions, or -1 at the edge, which no planned path crosses. */
    static int beside(int cell, int direction) {
        return switch (direction) {
            case 0 -> column(cell) > 0 ? cell - 1 : -1;
            case 1 -> column(cell) < CELLS_ACROSS - 1 ? cell + 1 : -1;
            case 2 -> row(cell) > 0 ? cell - CELLS_ACROSS : -1;
            default -> row(cell) < CELLS_ACROSS - 1 ? cell + CELLS_ACROSS : -1;
        };
    }

    /** The priority in an A* search of a cell that was reached in that many steps. */
    static double estimate(int steps, int cell, int end) {
        return steps + TIE_BREAKER * (Math.abs(column(cell) - column(end)) + Math.abs(row(cell) - row(end)));
    }
}
