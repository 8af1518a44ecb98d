package dev.noalloc.collections.structs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.collections.NativeBitSet;
import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.NativeIntIntMap;
import dev.noalloc.collections.NativeIntLinkedList;
import dev.noalloc.collections.NativeIntLongMap;
import dev.noalloc.collections.NativeList;
import dev.noalloc.collections.NativeLongList;
import dev.noalloc.collections.NativeSet;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Migration;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.SnapshotException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@SuppressWarnings("ArrayRecordComponent") // an inline list is declared as an array
class MigrationTest {
    enum Side {
        RED,
        GREEN,
        BLUE
    }

    enum Team {
        BLUE,
        RED
    }

    @Struct
    record Spot(float x, float y) {}

    @Struct
    record Point(double y, double x, float z) {}

    @Struct
    record Mob(
            long hp,
            Side side,
            Spot at,
            @Struct.Capacity(4) short[] loot,
            @Struct.Text(8) String name) {}

    @Struct
    record Monster(
            boolean boss,
            Point at,
            Team side,
            long health,
            @Struct.Capacity(2) int[] loot,
            @Struct.Text(6) String name) {}

    @Struct
    record Critter(
            int hp,
            @Struct.Capacity(2) int[] loot,
            @Struct.Text(8) String side) {}

    @Struct
    record Column(float x) {}

    private static final Migration TO_MONSTER =
            Migration.byName().renameStruct("Mob", "Monster").renameField("Mob", "hp", "health");
    private static final Migration TO_CRITTER = Migration.byName()
            .renameStruct("Mob", "Critter")
            .dropField("Mob", "side")
            .dropField("Mob", "at")
            .dropField("Mob", "name");

    private final MemoryManager memory = MemoryManager.create();
    private final NativeList<MobView> mobs = NativeList.allocate(memory.persistent(), MobView.TYPE, 100);
    private final long handle = mobs.handle();

    /** A migration finds a renamed struct among those whose views are in use. */
    @BeforeAll
    static void loadViews() {
        assertThat(List.of(MonsterView.TYPE, CritterView.TYPE, ColumnView.TYPE)).doesNotHaveDuplicates();
    }

    @BeforeEach
    void fill() {
        for (int i = 0; i < 6; i++) {
            mobs.values().set(mobs.add(), new Mob(10, Side.RED, new Spot(i, 0.5f), new short[] {7}, "orc"));
        }
        memory.setRoot("units", handle);
    }

    @AfterEach
    void close() {
        memory.verify();
        memory.closeWithoutLeakCheck();
    }

    private void assertRefused(Migration migration, String... words) {
        long before = memory.checksum();
        assertThatThrownBy(() -> memory.restore(memory.snapshot(), migration))
                .isInstanceOf(SnapshotException.class)
                .hasMessageContainingAll(words);
        assertThat(memory.checksum()).isEqualTo(before);
        assertThat(mobs.isLive()).isTrue();
    }

    @Test
    void fieldsAndConstantsMatchByNameAndOldViewsGoStale() {
        memory.restore(
                memory.snapshot(), TO_MONSTER.withDefault("Point", "z", 1.5).withDefault("Monster", "boss", true));
        assertThat(NativeList.view(memory, MonsterView.TYPE, handle).values().toString(5))
                .isEqualTo(
                        "Monster[boss=true, at=Point[y=0.5, x=5.0, z=1.5], side=RED, health=10, loot=[7], name=orc]");
        assertThat(mobs.isLive()).isFalse();
    }

    @Test
    void whatWouldLoseDataIsRefusedByStructFieldAndElement() {
        assertRefused(TO_CRITTER, "Critter.hp was of type long and is now of type int, which is narrower");
        mobs.values().setHp(3, 1L << 40);
        assertRefused(TO_CRITTER, "in element 3, Critter.hp", "cannot hold 1099511627776");
        mobs.values().setSide(4, Side.GREEN);
        assertRefused(TO_MONSTER, "in element 4, Monster.side is GREEN", "renameConstant");
        mobs.values().setLoot(2, new short[3]);
        assertRefused(TO_MONSTER, "in element 2, Monster.loot has 3 items");
        mobs.values().setName(1, "goblins");
        assertRefused(TO_MONSTER, "in element 1, Monster.name has 7 bytes");
        assertRefused(Migration.byName().renameStruct("Mob", "Critter"), "Critter.side was of type Side");
    }

    @Test
    void keysThatBecomeEqualAreRefused() {
        NativeSet<SpotView> seen = NativeSet.allocate(memory.persistent(), SpotView.TYPE, 4);
        for (Spot spot : List.of(new Spot(1, 1), new Spot(2, 1), new Spot(1, 2))) {
            seen.scratchKey().set(0, spot);
            seen.add(seen.scratchKey(), 0);
        }
        assertRefused(
                Migration.byName().renameStruct("Spot", "Column").dropField("Spot", "y"),
                "the key of element 2, Spot[x=1.0, y=2.0], becomes Column[x=1.0]");
    }

    @Test
    void aMistakeInTheRulesIsNamed() {
        assertRefused(TO_MONSTER.renameField("Mob", "at", "place"), "renames Mob.at to place");
        assertRefused(TO_MONSTER.withDefault("Monster", "speed", 1), "Monster has no speed");
        assertRefused(TO_MONSTER.withDefault("Monster", "boss", 1), "Monster.boss is of type boolean");
        assertRefused(TO_MONSTER.convert("Mob", (old, now) -> old.getLong("at")), "Mob.at is of type Spot");
        assertRefused(Migration.byName().renameStruct("Mob", "Nothing"), "has none of that name");
        assertThatThrownBy(() -> TO_MONSTER.renameField("Mob", "at.x", "y")).hasMessageContaining("not a simple name");
    }

    @Test
    void theProgramsOwnCodeGetsTheOldValues() {
        mobs.values().setHp(5, 1L << 40);
        memory.restore(memory.snapshot(), TO_CRITTER.dropField("Mob", "hp").convert("Critter", (old, now) -> {
            now.set("hp", Math.min(old.getLong("hp"), 999));
            now.set("side", old.getText("side") + old.getText("name"));
            now.set(
                    "loot[" + old.size("loot") + "]",
                    old.has("gold") ? 0 : old.getDouble("at.x") + old.getLong("loot[0]"));
        }));
        assertThat(NativeList.view(memory, CritterView.TYPE, handle).values().toString(5))
                .isEqualTo("Critter[hp=999, loot=[7, 12], side=REDorc]");
    }

    @Test
    void aStructThatHasNotChangedIsLeftAlone() {
        long before = memory.checksum();
        memory.restore(memory.snapshot(), Migration.byName().convert("Mob", (old, now) -> now.set("hp", 0)));
        assertThat(memory.checksum()).isEqualTo(before);
    }

    private String differenceAfter(Runnable change) {
        Snapshot before = memory.snapshot();
        change.run();
        return before.firstDifference(memory.snapshot()).orElseThrow().description();
    }

    @Test
    void aDifferenceNamesTheElementAndTheField() {
        NativeIntLongMap stock = NativeIntLongMap.allocate(memory.persistent(), 4);
        NativeBitSet seen = NativeBitSet.allocate(memory.persistent(), 200);
        memory.setRoot("stock", stock.handle());
        stock.put(42, 5);
        MobView units = mobs.values();
        assertThat(differenceAfter(() -> units.setHp(5, 9))).startsWith("units[5].hp: 10 against 9, in collection");
        assertThat(differenceAfter(() -> units.setAtY(1, 2))).startsWith("units[1].at.y: 0.5 against 2.0");
        assertThat(differenceAfter(() -> units.setSide(0, Side.BLUE))).startsWith("units[0].side: RED against BLUE");
        assertThat(differenceAfter(() -> units.setLoot(2, 0, (short) 8))).startsWith("units[2].loot[0]: 7 against 8");
        assertThat(differenceAfter(() -> units.setName(2, "elf"))).startsWith("units[2].name: \"orc\" against \"elf\"");
        assertThat(differenceAfter(mobs::add)).endsWith("differs in size: 6 against 7");
        assertThat(differenceAfter(() -> stock.put(42, 6))).startsWith("stock[key 42]: 5 against 6");
        assertThat(differenceAfter(() -> seen.set(130))).contains("[130]: false against true");
        units.setAtX(0, Float.NaN);
        assertThat(differenceAfter(() -> units.setAtX(0, Float.intBitsToFloat(0xFFC00000))))
                .startsWith("units[0].at.x: NaN (0x7fc00000) against NaN (0xffc00000)");
    }

    @Test
    void unusedCapacityIsNeitherSavedNorSummed() {
        Heap heap = memory.persistent();
        NativeLongList list = NativeLongList.allocate(heap, 1_000_000);
        NativeIntIntMap map = NativeIntIntMap.allocate(heap, 100_000);
        NativeIntLinkedList linked = NativeIntLinkedList.allocate(heap, 100_000);
        map.put(1, 2);
        linked.addLast(3);
        Snapshot sparse = memory.snapshot();
        long sum = memory.checksum();
        assertThat(sparse.sizeBytes()).isLessThan(2048);
        for (int i = 0; i < 1000; i++) {
            list.add(i);
            map.put(i, i);
            linked.addFirst(i);
        }
        memory.restore(sparse);
        List.of(list, map, linked).forEach(NativeCollection::verify);
        assertThat(memory.checksum()).isEqualTo(sum);
        assertThat(List.of(map.get(1), map.getOrDefault(5, -1), linked.first())).containsExactly(2, -1, 3);
    }
}
