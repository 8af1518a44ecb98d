package dev.noalloc.soak;

import dev.noalloc.collections.NativeList;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Migration;
import dev.noalloc.memory.SnapshotException;
import dev.noalloc.memory.StaleHandleException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Three releases of a small game, each with a manager of its own. The last loads the saves of the others. */
final class Releases {
    @Struct
    record FirstHero(short hp, int armor, long mesh) {}

    /** The old armor has another name, and a new field has taken its own. */
    @Struct
    record SecondHero(short hp, int legacyArmor, int armor, long mesh) {}

    @Struct
    record ThirdHero(long mesh, int health, int armor) {}

    private static final int DEFAULT_ARMOR = 5;

    private static final Migration WITHOUT_THE_DROP = Migration.byName()
            .since(2)
            .renameStruct("FirstHero", "SecondHero")
            .renameField("SecondHero", "armor", "legacyArmor")
            .withDefault("SecondHero", "armor", DEFAULT_ARMOR)
            .since(3)
            .renameStruct("SecondHero", "ThirdHero")
            .renameField("ThirdHero", "hp", "health");

    private static final Migration MIGRATION = WITHOUT_THE_DROP.dropField("ThirdHero", "legacyArmor");

    private final Journal journal;

    Releases(Journal journal) {
        this.journal = journal;
    }

    private static MemoryManager release(int version, Dice dice) {
        return MemoryManager.builder()
                .saveVersion(version)
                .persistent(version * (64L << 10) + dice.size(64 << 10))
                .generalHeap("meshes", 4096)
                .excludeFromSnapshots("meshes")
                .build();
    }

    void loadAnOldSave(Dice dice) {
        journal.begin("an old save", "migrate");
        TempFile.use(file -> {
            List<ThirdHero> expected = save(1 + dice.below(2), file, dice);
            MemoryManager memory = release(3, dice);
            memory.generalHeap("meshes").allocate(8, 8);
            Expect.refusal(SnapshotException.class, () -> memory.loadFrom(file, WITHOUT_THE_DROP));
            memory.loadFrom(file, MIGRATION);
            memory.verify();
            Expect.equal(
                    "the migrated heroes",
                    NativeList.view(memory, ThirdHeroView.TYPE, memory.root("heroes"))
                            .asList(ThirdHero.class),
                    expected);
            Expect.refusal(
                    StaleHandleException.class,
                    () -> memory.generalHeap("meshes").getLong(expected.getFirst().mesh, 0));
            memory.saveTo(file);
            memory.closeWithoutLeakCheck();
            try (MemoryManager older = release(2, dice)) {
                Expect.refusal(SnapshotException.class, () -> older.loadFrom(file));
            }
        });
        journal.count("saves: migrate an old one, and refuse a loss or a newer one");
    }

    /** Returns the heroes as the last release should see them. */
    private static List<ThirdHero> save(int version, Path file, Dice dice) throws IOException {
        MemoryManager memory = release(version, dice);
        long mesh = memory.generalHeap("meshes").allocate(8, 8);
        List<ThirdHero> heroes = Stream.generate(
                        () -> new ThirdHero(mesh, (short) dice.any(), version == 1 ? DEFAULT_ARMOR : dice.below(100)))
                .limit(1 + dice.size(200))
                .toList();
        if (version == 1) {
            NativeList<FirstHeroView> list = NativeList.allocate(memory.persistent(), FirstHeroView.TYPE, 1);
            heroes.forEach(hero -> list.asList(FirstHero.class).add(new FirstHero((short) hero.health, 75, mesh)));
            memory.setRoot("heroes", list.handle());
        } else {
            NativeList<SecondHeroView> list = NativeList.allocate(memory.persistent(), SecondHeroView.TYPE, 1);
            heroes.forEach(hero ->
                    list.asList(SecondHero.class).add(new SecondHero((short) hero.health, 75, hero.armor, mesh)));
            memory.setRoot("heroes", list.handle());
        }
        memory.saveTo(file);
        memory.closeWithoutLeakCheck();
        return heroes;
    }
}
