package dev.noalloc.bench.jmh.workloads.data;

import java.util.BitSet;

/** A grid of streets and walls. Cells are numbered by rows, and a wall round the map keeps a search inside it. */
public record StreetMap(int width, int height, BitSet walls) {
    /** Returns a map that is all walls. */
    static StreetMap solid(int width, int height) {
        var map = new StreetMap(width, height, new BitSet());
        map.walls.set(0, map.cells());
        return map;
    }

    /** The number of cells in a row, the two of the outer wall included. */
    public int stride() {
        return width + 2;
    }

    /** The number of cells, the outer wall included. */
    public int cells() {
        return stride() * (height + 2);
    }

    int cellAt(int x, int y) {
        return (y + 1) * stride() + x + 1;
    }
}
