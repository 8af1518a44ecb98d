package dev.noalloc.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.collections.NativeArray;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.testing.AllocationHistory.Allocate;
import dev.noalloc.testing.AllocationHistory.Free;
import dev.noalloc.testing.Structs.Hero;
import dev.noalloc.testing.Structs.Mistyped;
import dev.noalloc.testing.Structs.Oversized;
import dev.noalloc.testing.Structs.Span;
import dev.noalloc.testing.Structs.Squad;
import dev.noalloc.testing.Structs.Unit;
import dev.noalloc.testing.internal.StructProvider;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.providers.TypeUsage;

@SuppressWarnings("SameNameButDifferent") // one test needs two records of one name
class ArbitrariesTest {
    private static <T> List<T> samples(Arbitrary<T> arbitrary) {
        return arbitrary.generator(100).stream(new Random(1))
                .limit(200)
                .map(Shrinkable::value)
                .toList();
    }

    /** Finds a value that fails, and shrinks it as far as it still does. */
    private static <T> T smallest(Arbitrary<T> arbitrary, Predicate<T> fails) {
        Shrinkable<T> smallest = null;
        Shrinkable<T> next = arbitrary.generator(100).stream(new Random(1))
                .limit(1000)
                .filter(candidate -> fails.test(candidate.value()))
                .findFirst()
                .orElseThrow();
        while (next != null) {
            Shrinkable<T> current = next;
            smallest = current;
            next = current.shrink()
                    .filter(candidate -> candidate.distance().compareTo(current.distance()) < 0)
                    .filter(candidate -> fails.test(candidate.value()))
                    .findFirst()
                    .orElse(null);
        }
        return smallest.value();
    }

    @Property(seed = "1")
    void anyStructFitsItsView(@ForAll Hero hero) {
        try (MemoryManager memory = MemoryManager.builder().temp(4096).build()) {
            HeroView view =
                    NativeArray.allocate(memory.temp(), HeroView.TYPE, 1).values();
            view.set(0, hero);
            assertThat(view.get(0)).usingRecursiveComparison().isEqualTo(hero);
        }
    }

    @Example
    void listsTakeEverySizeUpToTheirCapacity() {
        assertThat(samples(StructArbitrary.of(Hero.class)).stream()
                        .map(hero -> hero.route().length)
                        .distinct())
                .containsExactlyInAnyOrder(0, 1, 2, 3, 4);
    }

    @Example
    void textsRunFromEmptyToFullAndHaveWideCharacters() {
        assertThat(samples(StructArbitrary.of(Hero.class)))
                .extracting(Hero::name)
                .contains("")
                .anyMatch(name -> name.getBytes(StandardCharsets.UTF_8).length == 7)
                .anyMatch(name -> name.codePoints().anyMatch(Character::isSupplementaryCodePoint));
    }

    @Example
    void aStructShrinksToTheFieldAtFault() {
        Hero hero = smallest(StructArbitrary.of(Hero.class), any -> any.body().hp() > 100);

        assertThat(hero.body()).isEqualTo(new Unit(0, 101));
        assertThat(hero.route()).isEmpty();
        assertThat(hero.stats()).containsExactly(0, 0, 0);
    }

    @Example
    void aFieldCanBeGivenItsOwnValues() {
        assertThat(samples(StructArbitrary.of(Hero.class)
                        .with("body.hp", Arbitraries.integers().between(1, 9))
                        .with("route.x", Arbitraries.just(2f))))
                .allMatch(hero -> hero.body().hp() >= 1 && hero.body().hp() <= 9)
                .allMatch(hero -> Arrays.stream(hero.route()).allMatch(stop -> stop.x() == 2f));
    }

    @Property(seed = "3", tries = 200)
    void constraintsApplyToFieldsItemsAndInnerStructs(@ForAll Squad squad) {
        assertThat(squad.members()).hasSize(2).allSatisfy(recruit -> {
            assertThat(recruit.hp()).isBetween(1, 100);
            assertThat(recruit.id()).isPositive();
            assertThat(recruit.morale()).isBetween(0f, 1f);
            assertThat(recruit.grade()).isBetween('0', '9');
            assertThat(recruit.name()).matches("[a-zA-Z]{2,8}");
            assertThat(recruit.code()).matches("[ -~]{6}");
            assertThat(recruit.sign()).isNotBlank().hasSizeLessThanOrEqualTo(3);
            assertThat(recruit.rank()).hasSizeBetween(1, 2);
            assertThat(recruit.skills()).hasSizeBetween(2, 6).doesNotHaveDuplicates();
            assertThat(new byte[] {1, 2, 3, 4, 5, 6, 7, 8, 9}).contains(recruit.skills());
            assertThat(recruit.teams()).isNotEmpty();
        });
    }

    @Example
    void aConstraintThatCannotApplyIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> StructArbitrary.of(Mistyped.class))
                .withMessage("@IntRange on field id cannot apply to a stored long");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> StructArbitrary.of(Oversized.class))
                .withMessageStartingWith("@Size on field ids allows no size from 2 to 2");
    }

    @Example
    void whatAConstructorRefusesIsSkipped() {
        assertThat(samples(StructArbitrary.of(Span.class, Spans.TYPE))).hasSize(200);
    }

    @Example
    void aRecordIsNotGivenTheViewOfItsNamesake() {
        record Unit(int x, int hp) {}

        assertThat(new StructProvider().canProvideFor(TypeUsage.of(Unit.class))).isFalse();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> StructArbitrary.of(Unit.class))
                .withMessageContaining("no generated view");
    }

    @Example
    void mistakesAreNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> StructArbitrary.of(Span.class))
                .withMessageContaining("no generated view named SpanView");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> StructArbitrary.of(Span.class, UnitView.TYPE))
                .withMessageContaining("struct Unit");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> StructArbitrary.of(Unit.class).with("health", Arbitraries.integers()))
                .withMessageEndingWith("no field \"health\" to set; it has [x, hp]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> samples(StructArbitrary.of(Unit.class).with("hp", Arbitraries.strings())))
                .withMessageContaining("an arbitrary of its type");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> samples(StructArbitrary.of(Unit.class).with("hp", Arbitraries.just(2L))))
                .withMessageContaining("hp = 2 (Long)");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> StructArbitrary.of(Hero.class)
                        .with("body", StructArbitrary.of(Unit.class))
                        .with("body.x", Arbitraries.integers()))
                .withMessage("cannot set \"body.x\", because \"body\" is set as a whole");
    }

    @Provide
    Arbitrary<AllocationHistory> histories() {
        return HistoryArbitraries.fragmenting();
    }

    @Property(seed = "2")
    void everyHistoryLeavesAHoleAndReturnsItsSurvivors(@ForAll("histories") AllocationHistory history) {
        try (MemoryManager memory = MemoryManager.create()) {
            long[] survivors = history.applyTo(memory.persistent());
            assertThat(memory.persistent().stats().holes()).isPositive();
            Arrays.stream(survivors).forEach(memory::free);
        }
    }

    @Example
    void aLongHistoryLeavesManyHoles() {
        try (MemoryManager memory = MemoryManager.create()) {
            assertThat(samples(histories())).anyMatch(history -> {
                history.applyTo(memory.persistent());
                long holes = memory.persistent().stats().holes();
                memory.persistent().freeAll();
                return holes >= 10;
            });
        }
    }

    @Example
    void aHistoryShrinksToTheBlockAtFault() {
        AllocationHistory history = smallest(
                HistoryArbitraries.fragmenting(30, 4096),
                any -> any.steps().stream().anyMatch(step -> step instanceof Allocate block && block.bytes() >= 1000));

        assertThat(history.steps()).startsWith(new Allocate(1000, 8)).hasSizeLessThanOrEqualTo(5);
    }

    @Example
    void aHistoryThatDoesNotFitLeavesNothingBehind() {
        AllocationHistory history = new AllocationHistory(List.of(new Allocate(256, 8), new Allocate(1 << 20, 8)));
        try (MemoryManager memory = MemoryManager.builder().persistent(1 << 16).build()) {
            assertThatThrownBy(() -> history.applyTo(memory.persistent())).isInstanceOf(HeapExhaustedException.class);
        }
    }

    @Example
    void aHistoryThatFreesTwiceIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new AllocationHistory(List.of(new Allocate(8, 8), new Free(0), new Free(0))))
                .withMessageContaining("not live");
    }
}
