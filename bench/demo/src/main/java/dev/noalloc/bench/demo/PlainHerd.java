package dev.noalloc.bench.demo;

import static dev.noalloc.bench.demo.Pasture.cellAt;
import static dev.noalloc.bench.demo.Pasture.column;
import static dev.noalloc.bench.demo.Pasture.row;
import static dev.noalloc.bench.demo.Pasture.wrap;
import static java.util.stream.Collectors.groupingBy;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Creatures as objects with an {@code ArrayList} each, grouped in a {@code HashMap} and moved by parallel streams. */
final class PlainHerd extends Herd {
    private static final class Creature {
        final List<Integer> route = new ArrayList<>(ROUTE_CELLS);
        int x;
        int y;
        int vx;
        int vy;
        boolean dead;

        @Nullable
        Creature friend;

        int cell() {
            return cellAt(x, y);
        }
    }

    private final List<Creature> creatures = new ArrayList<>(CREATURES);
    private final BitSet rocks = new BitSet(Pasture.CELLS);
    private final PlainPathFinder paths = new PlainPathFinder(rocks);

    PlainHerd() {
        IntStream.range(0, Pasture.CELLS).filter(Pasture::isRock).forEach(rocks::set);
        populate();
    }

    @Override
    void spawn(int x, int y, int vx, int vy) {
        Creature creature = new Creature();
        creature.x = x;
        creature.y = y;
        creature.vx = vx;
        creature.vy = vy;
        creatures.add(creature);
    }

    @Override
    void kill(int index) {
        Creature creature = creatures.set(index, creatures.getLast());
        creatures.removeLast();
        creature.dead = true;
        creature.friend = null;
    }

    @Override
    void roam(int frame, ByteBuffer inputs) {
        Map<Integer, List<Creature>> byCell = creatures.stream().collect(groupingBy(Creature::cell));
        int steps = IntStream.range(0, Players.COUNT)
                .parallel()
                .map(player -> plan(creatures.get(planner(frame, player)), Players.get(inputs, player)))
                .sum();
        int[] greeters = IntStream.range(0, CREATURES)
                .parallel()
                .filter(i -> move(creatures.get(i), byCell))
                .toArray();
        for (int index : greeters) {
            record(index);
        }
        record(steps);
    }

    private int plan(Creature creature, int pointedAt) {
        Creature friend = creature.friend;
        int goal = pointedAt != Players.NO_CELL || friend == null || friend.dead ? pointedAt : friend.cell();
        return goal == Players.NO_CELL ? 0 : paths.plan(creature.cell(), goal, creature.route);
    }

    /** Returns whether the creature made a friend. */
    private boolean move(Creature creature, Map<Integer, List<Creature>> byCell) {
        int before = creature.cell();
        int x = wrap(creature.x + creature.vx);
        int y = wrap(creature.y + creature.vy);
        int cell = cellAt(x, y);
        if (cell != before && rocks.get(cell)) {
            int vx = creature.vx;
            creature.vx = -creature.vy;
            creature.vy = vx;
            return false;
        }
        creature.x = x;
        creature.y = y;
        if (cell == before) {
            return false;
        }
        steer(creature, cell);
        List<Creature> neighbours = byCell.get(cell);
        if (neighbours != null) {
            creature.friend = neighbours.getLast();
        }
        return neighbours != null;
    }

    private static void steer(Creature creature, int cell) {
        List<Integer> route = creature.route;
        if (!route.isEmpty() && route.getFirst() == cell) {
            route.removeFirst();
        }
        if (!route.isEmpty()) {
            creature.vx = speedTowards(column(cell), column(route.getFirst()));
            creature.vy = speedTowards(row(cell), row(route.getFirst()));
        }
    }
}
