package dev.noalloc.collections.structs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.ElementConverter;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Migration;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.SnapshotException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A rule about a name that does not exist is a mistake. One about a name that the save merely lacks is not. */
class MistypedRulesTest {
    @Struct
    record Purse(int gold, int keys) {}

    enum Lid {
        OPEN,
        SHUT
    }

    /** Nothing uses its view, and the view's name cannot be guessed. */
    @Struct(view = "UnusedCoffers")
    record Coffer(int gold, Lid lid) {}

    private static final Migration SINCE = Migration.byName().since(1);
    private static final ElementConverter TO_COPPER = (saved, now) -> now.set("gold", 100 * saved.getLong("gold"));

    private MemoryManager old = MemoryManager.create();
    private final MemoryManager memory = MemoryManager.builder().saveVersion(3).build();

    @AfterEach
    void close() {
        old.closeWithoutLeakCheck();
        memory.closeWithoutLeakCheck();
    }

    private void saveAsVersion(int version) {
        old.closeWithoutLeakCheck();
        old = MemoryManager.builder().saveVersion(version).build();
    }

    private Purse load(Migration migration) {
        NativeArray<PurseView> purses = NativeArray.allocate(old.persistent(), PurseView.TYPE, 1);
        purses.values().set(0, new Purse(3, 1));
        try (Snapshot save = old.snapshot()) {
            memory.restore(save, migration);
        }
        return NativeArray.view(memory, PurseView.TYPE, purses.handle())
                .values()
                .get(0);
    }

    private void assertRefused(Migration migration, String name) {
        assertThatThrownBy(() -> load(migration))
                .isInstanceOf(SnapshotException.class)
                .hasMessageContaining("is about " + name + ", and neither the save nor this program has");
    }

    @Test
    void eachKindOfRuleIsRefused() {
        assertRefused(SINCE.convert("Prse", TO_COPPER), "Prse");
        assertRefused(SINCE.withDefault("purse", "gold", 1), "purse");
        assertRefused(SINCE.dropField("PurseView", "gold"), "PurseView");
        assertRefused(SINCE.renameField("Purs", "gold", "keys").renameField("Purs", "keys", "gold"), "Purs");
        assertRefused(SINCE.renameConstant("Lids", "OPEN", "SHUT"), "Lids");
    }

    @Test
    void aFieldThatThePreviousVersionLacksIsRefused() {
        saveAsVersion(1);
        for (Migration mistyped : List.of(
                SINCE.since(2).dropField("Purse", "glod"),
                SINCE.since(2).dropField("Purse", "keys").renameField("Purse", "glod", "keys"))) {
            assertThatThrownBy(() -> load(mistyped))
                    .isInstanceOf(SnapshotException.class)
                    .hasMessageContainingAll("is about Purse.glod", "has no such name, in the save or today");
        }
    }

    @Test
    void aFieldThatMayHaveComeAfterTheSaveIsPassedOver() {
        assertThat(load(SINCE.dropField("Purse", "gems"))).isEqualTo(new Purse(3, 1));
        saveAsVersion(1);
        assertThat(load(SINCE.since(3).dropField("Purse", "gems"))).isEqualTo(new Purse(3, 1));
        assertThat(load(SINCE.withDefault("Purse", "gems", 1).since(2).dropField("Purse", "gems")))
                .isEqualTo(new Purse(3, 1));
    }

    @Test
    void aNameThatAFieldHasOnlyBetweenTwoRulesIsNoMistake() {
        saveAsVersion(1);
        assertThat(load(SINCE.since(2).renameField("Purse", "gold", "junk").dropField("Purse", "junk")))
                .isEqualTo(new Purse(0, 1));
    }

    @Test
    void aWrongQualifierOrKindOfTypeIsRefused() {
        assertRefused(SINCE.convert("Elsewhere.Purse", TO_COPPER), "Elsewhere.Purse");
        assertRefused(SINCE.convert("Lid", TO_COPPER), "Lid");
    }

    @Test
    void aLaterDropOfANumberHidesNoMistake() {
        assertRefused(SINCE.convert("Prse", TO_COPPER).since(2).dropField("Purse", "keys"), "Prse");
    }

    @Test
    void aTypeThatOnlyTheProgramHasIsPassedOverThoughItsViewIsNotInUse() {
        assertThat(load(SINCE.convert("MistypedRulesTest.Coffer", TO_COPPER).renameConstant("Lid", "AJAR", "OPEN")))
                .isEqualTo(new Purse(3, 1));
    }

    @Test
    void soIsOneThatHasComeAndGoneSinceTheSave() {
        assertThat(load(SINCE.withDefault("Charm", "luck", 1).since(2).dropField("Purse", "charm")))
                .isEqualTo(new Purse(3, 1));
    }

    @Test
    void soIsOneThatHasBeenRenamed() {
        assertThat(load(SINCE.withDefault("Casket", "gold", 1).since(2).renameStruct("Casket", "Coffer")))
                .isEqualTo(new Purse(3, 1));
    }
}
