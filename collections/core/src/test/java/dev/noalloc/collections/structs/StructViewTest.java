package dev.noalloc.collections.structs;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.collections.CollectionFullException;
import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.NativeQueue;
import dev.noalloc.collections.Scalar;
import dev.noalloc.collections.StructType;
import dev.noalloc.collections.StructView;
import dev.noalloc.collections.structs.Structs.Hero;
import dev.noalloc.collections.structs.Structs.Item;
import dev.noalloc.collections.structs.Structs.Plan;
import dev.noalloc.collections.structs.Structs.Route;
import dev.noalloc.collections.structs.Structs.Scalars;
import dev.noalloc.collections.structs.Structs.Team;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.StaleHandleException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class StructViewTest {
    private static final Item SWORD = new Item((byte) 1, 2);
    private static final Item ROPE = new Item((byte) 3, 4);
    private static final Hero HERO = new Hero(Team.BLUE, SWORD, new short[] {5, 6, 7}, new Item[] {ROPE, SWORD});

    private final MemoryManager memory = MemoryManager.create();
    private final NativeArray<HeroView> heroes = array(HeroView.TYPE);
    private final HeroView hero = heroes.values();

    @AfterEach
    void close() {
        memory.close();
    }

    @Test
    void fieldsLieInDeclarationOrderLittleEndianWithZeroPaddingAsInC() {
        NativeArray<ScalarsView> array = array(ScalarsView.TYPE);
        Scalars value = new Scalars(true, -2.0, (byte) -1, (short) 0x0102, '\u0304', 0x05060708, -2L, 1f);

        array.values().set(1, value);

        assertThat(hex(array, 1))
                .isEqualTo("0100000000000000" + "00000000000000c0" + "ff00020104030000" + "0807060500000000"
                        + "feffffffffffffff" + "0000803f00000000");
        assertThat(array.values().get(1)).isEqualTo(value);
        assertThat(hex(array, 0) + hex(array, 2)).matches("0+");
        assertThat(ScalarsView.TYPE.stride()).isEqualTo(48);
        assertThat(ScalarsView.TYPE.alignment()).isEqualTo(8);
    }

    @Test
    void theTypeTellsEveryOffset() {
        assertThat(HeroView.TYPE)
                .hasToString("Hero(Team{RED,BLUE} team @0, Item held @4, byte held.kind @4, int held.count @8,"
                        + " short[3] stats @12, int bag.size() @20, Item[0..2] bag @24, byte bag.kind @24,"
                        + " int bag.count @28) of 40 bytes");
        assertThat(HeroView.TYPE.offsetOf("held.count")).isEqualTo(8);
        assertThat(RouteView.TYPE.offsetOf("stops.size()")).isEqualTo(8);
        assertThat(RouteView.TYPE.offsetOf("stops")).isEqualTo(16);
        assertThatThrownBy(() -> ItemView.TYPE.offsetOf("price")).hasMessageContaining("it has [kind, count]");
    }

    @Test
    void aStructWhoseFieldsChangedCannotBindTheOldCollection() {
        long handle = array(ItemView.TYPE).handle();

        assertThatThrownBy(() -> NativeArray.view(memory, ChangedItemView.TYPE, handle))
                .hasMessageContaining("another layout");
    }

    @Test
    void aWholeRecordReadsBackByFieldAndAsAWhole() {
        hero.set(1, HERO);
        hero.setBagCount(1, 0, 9);

        assertThat(hero.team(1)).isEqualTo(Team.BLUE);
        assertThat(hero.heldCount(1)).isEqualTo(2);
        assertThat(hero.stats(1, 2)).isEqualTo((short) 7);
        assertThat(hero.get(1).bag()).containsExactly(new Item((byte) 3, 9), SWORD);
        assertThat(hero.get(1).stats()).containsExactly(5, 6, 7);
        assertThat(hero.toString(1))
                .isEqualTo("Hero[team=BLUE, held=Item[kind=1, count=2], stats=[5, 6, 7],"
                        + " bag=[Item[kind=3, count=9], Item[kind=1, count=2]]]");
    }

    @Test
    void aRefusedRecordChangesNoField() {
        Item[] none = {};
        short[] stats = {1, 2, 3};

        assertRefused(
                new Hero(Team.BLUE, SWORD, new short[2], none),
                "Hero.stats holds exactly 3 items, but the array has 2");
        assertRefused(new Hero(Team.BLUE, SWORD, stats, new Item[] {ROPE, ROPE, ROPE}), "Hero.bag holds at most 2");
        assertRefused(new Hero(Team.BLUE, SWORD, stats, new Item[] {ROPE, null}), "Hero.bag is null");
        assertRefused(new Hero(Team.BLUE, SWORD, null, none), "Hero.stats is null");
        assertRefused(new Hero(Team.BLUE, null, stats, none), "Hero.held is null");
        assertRefused(new Hero(null, SWORD, stats, none), "Hero.team is null");
        assertRefused(null, "the Hero is null");
    }

    @Test
    void aBoundedListFillsRefusesMoreAndLeavesZerosBehind() {
        hero.addToBag(0, SWORD);
        hero.setBagCount(0, hero.addToBag(0), 8);

        assertThat(hero.tryAddToBag(0, ROPE)).isFalse();
        assertThatThrownBy(() -> hero.addToBag(0, ROPE))
                .isInstanceOf(CollectionFullException.class)
                .hasMessageContaining("Hero.bag is full at 2");

        hero.removeFromBag(0, 0);
        hero.setBag(1, HERO.bag());
        hero.setBag(1, new Item[] {new Item((byte) 0, 8)});
        assertThat(hero.bagSize(0)).isOne();
        assertThat(hex(heroes, 0)).isEqualTo(hex(heroes, 1));

        assertThat(hero.tryAddToBag(0, ROPE)).isTrue();
        hero.clearBag(0);
        assertThat(hex(heroes, 0)).matches("0+");
    }

    @Test
    void listsNestInsideLists() {
        PlanView plan = array(PlanView.TYPE).values();
        plan.set(1, new Plan(new Route[] {new Route((byte) 1, new long[] {7})}, new Team[] {Team.BLUE, Team.RED}));

        int route = plan.addToRoutes(1);
        plan.setRoutesStops(1, route, new long[] {10, 20});
        plan.addToRoutesStops(1, route, 30);
        plan.removeFromRoutesStops(1, route, 1);

        assertThat(plan.toString(1))
                .isEqualTo("Plan[routes=[Route[id=1, stops=[7]], Route[id=0, stops=[10, 30]]], sides=[BLUE, RED]]");
    }

    @Test
    void anItemIsCheckedAgainstTheSizeNotTheRoom() {
        hero.addToBag(0, SWORD);

        assertThatThrownBy(() -> hero.bagCount(0, 1))
                .isInstanceOf(IndexOutOfBoundsException.class)
                .hasMessage("item 1 is outside Hero.bag, which has 1");
        assertThatThrownBy(() -> hero.removeFromBag(0, -1)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> hero.setStats(0, 3, (short) 1)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> hero.team(3)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void damagedOrdinalsAndSizesAreReportedAndCanBeSetAgain() {
        byte[] garbage = new byte[HeroView.TYPE.stride()];
        Arrays.fill(garbage, (byte) 0xFF);
        garbage[3] = 0;
        heroes.copyFrom(1, MemorySegment.ofArray(garbage), 0, 1);

        assertThatThrownBy(() -> hero.team(1))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("Hero.team of element 1 holds 16777215, not 0 to 1");
        assertThatThrownBy(() -> hero.addToBag(1)).hasMessageContaining("Hero.bag.size() of element 1 holds -1");

        hero.set(1, HERO);
        assertThat(hero.get(1).bag()).isEqualTo(HERO.bag());
    }

    @Test
    void elementsCopyWithinAndBetweenCollections() {
        HeroView other = array(HeroView.TYPE).values();
        hero.set(0, HERO);

        hero.copyFrom(2, hero, 0);
        other.copyFrom(1, heroes.readOnly().values(), 2);

        assertThat(other.toString(1)).isEqualTo(hero.toString(0));
        assertThatThrownBy(() -> other.copyFrom(0, hero, 3)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void theViewOfAQueueFollowsItsRingRoundTheEnd() {
        NativeQueue<ItemView> queue = NativeQueue.allocate(memory.temp(), ItemView.TYPE, 4);
        ItemView items = queue.values();

        items.setCount(queue.addLast(), 3);
        items.setCount(queue.addFirst(), 2);
        items.setCount(queue.addLast(), 4);
        items.setCount(queue.addFirst(), 1);

        assertThat(IntStream.range(0, 4).map(items::count).toArray()).containsExactly(1, 2, 3, 4);
    }

    @Test
    void aViewRefusesWhatItsCollectionRefuses() {
        assertThatThrownBy(() -> heroes.readOnly().values().setTeam(0, Team.BLUE))
                .isInstanceOf(UnsupportedOperationException.class);
        heroes.close();
        assertThatThrownBy(() -> hero.team(0)).isInstanceOf(StaleHandleException.class);
    }

    @Test
    void aHandWrittenViewCannotReachOutsideItsElement() {
        Forged forged = array(Forged.TYPE).values();

        assertThat(forged.read(8, 4)).isZero();
        assertThatThrownBy(() -> forged.read(8, 5)).hasMessageContaining("not inside");
        assertThatThrownBy(() -> forged.read(8, -1)).hasMessageContaining("not inside");
        assertThatThrownBy(() -> forged.read(4096, 0)).hasMessageContaining("not generated for that struct");
        assertThat(forged.readShifted(4)).isZero();
        assertThatThrownBy(() -> forged.readShifted(5)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> forged.readShifted(-1)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void aViewOfAnotherReleaseSaysToRebuild() {
        assertThatThrownBy(Forged::defineInALaterForm)
                .isInstanceOf(IncompatibleClassChangeError.class)
                .hasMessageContainingAll("Item", "rebuild");
    }

    private void assertRefused(Hero value, String message) {
        assertThatThrownBy(() -> hero.set(0, value)).hasMessageContaining(message);
        assertThat(hex(heroes, 0)).matches("0+");
    }

    private <V extends StructView> NativeArray<V> array(StructType<V> type) {
        return NativeArray.allocate(memory.temp(), type, 3);
    }

    private static String hex(NativeArray<?> array, int index) {
        MemorySegment bytes = MemorySegment.ofArray(new byte[array.type().stride()]);
        array.copyTo(index, bytes, 0, 1);
        return HexFormat.of().formatHex(bytes.toArray(JAVA_BYTE));
    }

    private static final class Forged extends StructView {
        static final StructType<Forged> TYPE =
                defineType(3, Forged::new, Forged::new, Item.class, "Item", "Forged", 8, 4);

        int read(int stride, int offset) {
            return readInt(2, new Scalar.OfInt(stride, offset));
        }

        int readShifted(int shift) {
            return readInt(2, new Scalar.OfInt(8, 0), shift);
        }

        static void defineInALaterForm() {
            defineType(4, Forged::new, Forged::new, Item.class, "Item", "Forged", 8, 4);
        }

        @Override
        public Record get(int index) {
            throw new UnsupportedOperationException();
        }

        @Override
        protected void writeRecord(int index, Record value) {
            throw new UnsupportedOperationException();
        }

        @Override
        protected void print(StringBuilder text, int index) {
            throw new UnsupportedOperationException();
        }
    }
}
