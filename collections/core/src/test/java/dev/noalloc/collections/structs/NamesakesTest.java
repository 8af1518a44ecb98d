package dev.noalloc.collections.structs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Migration;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.SnapshotException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Types that have one simple name share no rule by accident. */
class NamesakesTest {
    interface Car {
        @Struct(view = "CarGears")
        record Gear(int speed) {}
    }

    interface Door {
        @Struct(view = "DoorGears")
        record Gear(int speed) {}
    }

    interface Truck {
        @Struct(view = "TruckGears")
        record Gear(int velocity) {}
    }

    @Struct
    record Garage(Car.Gear vehicle, Door.Gear door) {}

    @Struct
    record Depot(Truck.Gear vehicle, Door.Gear door) {}

    private static final Migration SINCE = Migration.byName().since(1);

    private final MemoryManager old = MemoryManager.create();
    private final MemoryManager memory = MemoryManager.builder().saveVersion(1).build();

    @BeforeEach
    void fill() {
        assertThat(List.of(DepotView.TYPE, TruckGears.TYPE)).doesNotHaveDuplicates();
        NativeArray<GarageView> garages = NativeArray.allocate(old.persistent(), GarageView.TYPE, 1);
        garages.values().set(0, new Garage(new Car.Gear(3), new Door.Gear(7)));
        old.setRoot("garages", garages.handle());
    }

    @AfterEach
    void close() {
        old.closeWithoutLeakCheck();
        memory.closeWithoutLeakCheck();
    }

    private void load(Migration migration) {
        try (Snapshot save = old.snapshot()) {
            memory.restore(save, migration);
        }
    }

    private static Migration doubling(String struct) {
        return SINCE.convert(struct, (saved, now) -> now.set("speed", 2 * saved.getLong("speed")));
    }

    @Test
    void aRuleThatSuitsOnlyOneOfThemChangesOnlyThat() {
        load(SINCE.renameStruct("Garage", "Depot").renameField("Gear", "speed", "velocity"));

        assertThat(NativeArray.view(memory, DepotView.TYPE, memory.root("garages"))
                        .values()
                        .get(0))
                .isEqualTo(new Depot(new Truck.Gear(3), new Door.Gear(7)));
    }

    @Test
    void aRuleThatWouldChangeBothIsRefused() {
        for (Migration migration : List.of(doubling("Gear"), SINCE.dropField("Gear", "speed"))) {
            assertThatThrownBy(() -> load(migration))
                    .isInstanceOf(SnapshotException.class)
                    .hasMessageContainingAll("two types are named Gear", "Car.Gear", "Door.Gear", "qualify");
        }
    }

    @Test
    void aQualifiedNameMeansOneOfThem() {
        for (String name : List.of("Door.Gear", Door.Gear.class.getCanonicalName())) {
            load(doubling(name));

            assertThat(NativeArray.view(memory, GarageView.TYPE, memory.root("garages"))
                            .values()
                            .get(0))
                    .isEqualTo(new Garage(new Car.Gear(3), new Door.Gear(14)));
        }
    }

    @Test
    void collectionsOfNamesakesWithOneLayoutStayApartInAFile(@TempDir Path folder) throws IOException {
        NativeArray<CarGears> cars = NativeArray.allocate(old.persistent(), CarGears.TYPE, 1);
        NativeArray<DoorGears> doors = NativeArray.allocate(old.persistent(), DoorGears.TYPE, 1);
        cars.values().setSpeed(0, 3);
        doors.values().setSpeed(0, 7);
        old.saveTo(folder.resolve("save"));

        memory.loadFrom(
                folder.resolve("save"),
                SINCE.renameStruct("Garage", "Depot")
                        .renameStruct("Car.Gear", "Truck.Gear")
                        .renameField("Car.Gear", "speed", "velocity")
                        .convert("Door.Gear", (saved, now) -> now.set("speed", 8)));

        assertThat(NativeArray.view(memory, TruckGears.TYPE, cars.handle())
                        .values()
                        .velocity(0))
                .isEqualTo(3);
        assertThat(NativeArray.view(memory, DoorGears.TYPE, doors.handle())
                        .values()
                        .speed(0))
                .isEqualTo(8);
    }
}
