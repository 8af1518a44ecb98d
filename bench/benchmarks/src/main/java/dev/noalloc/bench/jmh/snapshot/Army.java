package dev.noalloc.bench.jmh.snapshot;

import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.bench.jmh.workloads.Contenders;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Setup;

/** Units that each have six fields and a list of one to eight waypoints, and one way to save them. */
public abstract class Army extends Polluted {
    static final int UNITS = 10_000;

    private static final int MOST_WAYPOINTS = 8;
    private static final int ADVANCE_EVERY = 100;
    private static final int SIDE = 1024;

    /** A unit as a plain object. Its list is an array and a count, since a serialiser would spend most of its time on boxes. */
    public static final class Unit {
        public float x;
        public float y;
        public float dx;
        public float dy;
        public int health;
        public int target;
        public int[] waypoints = {};
        public int waypointCount;
    }

    abstract void start(Unit[] units);

    abstract void save();

    /** Moves a unit, and takes a waypoint off its list. */
    abstract void advance(int unit);

    abstract void rollBack();

    abstract int waypointCount(int unit);

    /** The present state as plain objects. */
    abstract Unit[] units();

    @Setup
    public final void recruit() {
        SplittableRandom random = new SplittableRandom(1);
        Unit[] units = new Unit[UNITS];
        for (int i = 0; i < UNITS; i++) {
            Unit unit = new Unit();
            unit.x = random.nextFloat(SIDE);
            unit.y = random.nextFloat(SIDE);
            unit.dx = random.nextFloat(-1, 1);
            unit.dy = random.nextFloat(-1, 1);
            unit.health = random.nextInt(1, 100);
            unit.target = random.nextInt(UNITS);
            unit.waypointCount = 1 + random.nextInt(MOST_WAYPOINTS);
            unit.waypoints = random.ints(unit.waypointCount, 0, SIDE * SIDE).toArray();
            units[i] = unit;
        }
        start(units);
        Contenders.tenure();
    }

    final long saveAndRollBack() {
        save();
        for (int unit = 0; unit < UNITS; unit += ADVANCE_EVERY) {
            advance(unit);
        }
        rollBack();
        return waypointCount(0);
    }
}
