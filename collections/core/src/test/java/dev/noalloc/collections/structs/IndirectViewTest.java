package dev.noalloc.collections.structs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import dev.noalloc.collections.NativeMap;
import dev.noalloc.collections.NativeQueue;
import dev.noalloc.collections.Struct;
import dev.noalloc.collections.structs.Structs.Item;
import dev.noalloc.collections.structs.Structs.Route;
import dev.noalloc.collections.structs.Structs.Team;
import dev.noalloc.memory.MemoryManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A queue's elements and a map's keys have a generated subclass for a view, which must override every accessor. */
class IndirectViewTest {
    private static final int COUNT = 8;

    @Struct
    @SuppressWarnings("ArrayRecordComponent") // stored inline
    record Everything(
            boolean flag,
            byte b,
            short s,
            char c,
            int i,
            long l,
            float f,
            double d,
            Team team,
            Item held,
            @Struct.Length(2) short[] stats,
            @Struct.Length(2) Team[] sides,
            @Struct.Capacity(3) int[] marks,
            @Struct.Capacity(2) Route[] routes,
            @Struct.Text(12) String name) {}

    private final MemoryManager memory = MemoryManager.create();

    @AfterEach
    void close() {
        memory.verify();
        memory.close();
    }

    @Test
    void aQueueThatWrapsRoundReadsEveryKindOfField() {
        NativeQueue<EverythingView> queue = wrappedQueue();
        for (int n = 0; n < COUNT; n++) {
            queue.values().set(n, sample(n));
        }

        for (int n = 0; n < COUNT; n++) {
            assertFields(queue.values(), n);
            assertThat(queue.readOnly().values().get(n))
                    .usingRecursiveComparison()
                    .isEqualTo(sample(n));
        }
        assertThatIndexOutOfBoundsException().isThrownBy(() -> queue.values().i(COUNT));
    }

    @Test
    void aQueueThatWrapsRoundWritesEveryKindOfField() {
        NativeQueue<EverythingView> queue = wrappedQueue();
        for (int n = 0; n < COUNT; n++) {
            setFields(queue.values(), n, n);
        }

        // Growing lays the ring out anew, which would show a getter and a setter that are wrong in the same way.
        queue.ensureCapacity(4 * COUNT);
        for (int n = 0; n < COUNT; n++) {
            assertThat(queue.values().get(0)).usingRecursiveComparison().isEqualTo(sample(n));
            queue.removeFirst();
        }
    }

    @Test
    void aMapsKeysHaveEveryKindOfField() {
        var map = NativeMap.allocate(memory.temp(), EverythingView.TYPE, ItemView.TYPE, 2);
        for (int n = 0; n < COUNT; n++) {
            setFields(map.scratchKey(), 0, n);
            map.values().setCount(map.add(map.scratchKey(), 0), -n);
        }

        for (int n = 0; n < COUNT; n++) {
            assertFields(map.keys(), n);
            assertThat(map.keys().get(n)).usingRecursiveComparison().isEqualTo(sample(n));
            assertThat(map.indexOf(map.keys(), n)).isEqualTo(n);
            map.scratchKey().set(0, sample(n));
            assertThat(map.values().count(map.indexOf(map.scratchKey(), 0))).isEqualTo(-n);
        }
        assertThatExceptionOfType(UnsupportedOperationException.class)
                .isThrownBy(() -> map.keys().setI(0, 1));
    }

    private NativeQueue<EverythingView> wrappedQueue() {
        NativeQueue<EverythingView> queue = NativeQueue.allocate(memory.temp(), EverythingView.TYPE, COUNT);
        for (int n = 0; n < COUNT; n++) {
            if (n < 3) {
                queue.addFirst();
            } else {
                queue.addLast();
            }
        }
        return queue;
    }

    private static Everything sample(int n) {
        return new Everything(
                n % 2 == 0,
                (byte) (n + 1),
                (short) (n + 2),
                (char) ('a' + n),
                n + 3,
                n + 4L,
                n + 0.5f,
                n + 0.25,
                team(n),
                new Item((byte) (n + 5), n + 6),
                new short[] {0, (short) (n + 7)},
                new Team[] {Team.RED, team(n)},
                new int[] {n + 8, n + 9},
                new Route[] {new Route((byte) (n + 10), new long[] {n + 11})},
                "näme " + n);
    }

    private static Team team(int n) {
        return n % 2 == 0 ? Team.BLUE : Team.RED;
    }

    /** Writes {@code sample(n)} field by field. */
    private static void setFields(EverythingView view, int index, int n) {
        view.setFlag(index, n % 2 == 0);
        view.setB(index, (byte) (n + 1));
        view.setS(index, (short) (n + 2));
        view.setC(index, (char) ('a' + n));
        view.setI(index, n + 3);
        view.setL(index, n + 4L);
        view.setF(index, n + 0.5f);
        view.setD(index, n + 0.25);
        view.setTeam(index, team(n));
        view.setHeldKind(index, (byte) (n + 5));
        view.setHeldCount(index, n + 6);
        view.setStats(index, 1, (short) (n + 7));
        view.setSides(index, 1, team(n));
        view.clearMarks(index);
        view.addToMarks(index, -1);
        view.tryAddToMarks(index, n + 8);
        view.setMarks(index, view.addToMarks(index), n + 9);
        view.removeFromMarks(index, 0);
        view.clearRoutes(index);
        view.setRoutesId(index, view.addToRoutes(index), (byte) (n + 10));
        view.addToRoutesStops(index, 0, n + 11);
        view.setName(index, "näme " + n);
    }

    private static void assertFields(EverythingView view, int n) {
        assertThat(view.flag(n)).isEqualTo(n % 2 == 0);
        assertThat(view.b(n)).isEqualTo((byte) (n + 1));
        assertThat(view.s(n)).isEqualTo((short) (n + 2));
        assertThat(view.c(n)).isEqualTo((char) ('a' + n));
        assertThat(view.i(n)).isEqualTo(n + 3);
        assertThat(view.l(n)).isEqualTo(n + 4L);
        assertThat(view.f(n)).isEqualTo(n + 0.5f);
        assertThat(view.d(n)).isEqualTo(n + 0.25);
        assertThat(view.team(n)).isEqualTo(team(n));
        assertThat(view.held(n)).isEqualTo(new Item((byte) (n + 5), n + 6));
        assertThat(view.stats(n, 1)).isEqualTo((short) (n + 7));
        assertThat(view.sides(n, 1)).isEqualTo(team(n));
        assertThat(view.marksSize(n)).isEqualTo(2);
        assertThat(view.marks(n, 1)).isEqualTo(n + 9);
        assertThat(view.routesId(n, 0)).isEqualTo((byte) (n + 10));
        assertThat(view.routesStops(n, 0, 0)).isEqualTo(n + 11L);
        assertThat(view.name(n)).isEqualTo("näme " + n);
        assertThat(view.nameBytes(n)).isEqualTo(7);
        assertThat(view.nameEquals(n, "näme " + n)).isTrue();
        assertThat(Integer.signum(view.compareName(n, 3))).isEqualTo(Integer.signum(n - 3));
    }
}
