package dev.noalloc.bench.jmh.snapshot;

import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.TearDown;

/** An array of structs, each with the handle of its list, and one snapshot that is used again and again. */
@SuppressWarnings("NullAway.Init") // the setup calls start
public class NativeArmy extends Army {
    @Struct
    record Soldier(float x, float y, float dx, float dy, int health, int target, long waypoints) {}

    private MemoryManager memory;
    private Snapshot snapshot;
    private SoldierView soldiers;
    private NativeIntList waypoints;

    @Override
    void start(Unit[] units) {
        memory = MemoryManager.create();
        soldiers = NativeArray.allocate(memory.persistent(), SoldierView.TYPE, units.length)
                .values();
        waypoints = NativeIntList.unbound(memory);
        for (int i = 0; i < units.length; i++) {
            Unit unit = units[i];
            waypoints.create(memory.persistent(), unit.waypointCount);
            waypoints.addAll(unit.waypoints);
            soldiers.set(
                    i, new Soldier(unit.x, unit.y, unit.dx, unit.dy, unit.health, unit.target, waypoints.handle()));
        }
        snapshot = memory.snapshot();
    }

    @Override
    void save() {
        memory.snapshot(snapshot);
    }

    @Override
    void advance(int unit) {
        soldiers.setX(unit, soldiers.x(unit) + soldiers.dx(unit));
        soldiers.setY(unit, soldiers.y(unit) + soldiers.dy(unit));
        waypointsOf(unit).removeLast();
    }

    @Override
    void rollBack() {
        memory.restore(snapshot);
    }

    @Override
    int waypointCount(int unit) {
        return waypointsOf(unit).size();
    }

    @Override
    Unit[] units() {
        return IntStream.range(0, UNITS).mapToObj(this::unit).toArray(Unit[]::new);
    }

    private Unit unit(int index) {
        Unit unit = new Unit();
        unit.x = soldiers.x(index);
        unit.y = soldiers.y(index);
        unit.dx = soldiers.dx(index);
        unit.dy = soldiers.dy(index);
        unit.health = soldiers.health(index);
        unit.target = soldiers.target(index);
        unit.waypoints = waypointsOf(index).toArray();
        unit.waypointCount = unit.waypoints.length;
        return unit;
    }

    private NativeIntList waypointsOf(int unit) {
        waypoints.bind(soldiers.waypoints(unit));
        return waypoints;
    }

    @TearDown
    public void close() {
        snapshot.close();
        memory.closeWithoutLeakCheck();
    }
}
