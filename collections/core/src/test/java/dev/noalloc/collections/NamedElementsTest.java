package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Playback;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** No call on a list view parts a value from its id or its cursor. */
class NamedElementsTest {
    @Struct
    record Card(int rank) {}

    private static final int COUNT = 40;
    private static final List<Card> DECK =
            IntStream.range(0, COUNT).mapToObj(Card::new).toList();

    private final MemoryManager memory = MemoryManager.create();
    private final NativePool<CardView> pool = NativePool.allocate(memory.temp(), CardView.TYPE, COUNT);
    private final NativeLinkedList<CardView> linked = NativeLinkedList.allocate(memory.temp(), CardView.TYPE, COUNT);
    private final List<Long> ids = new ArrayList<>();
    private final List<Long> cursors = new ArrayList<>();

    @BeforeEach
    void fill() {
        for (int i = 0; i < COUNT; i++) {
            ids.add(pool.acquire());
            pool.values().setRank(i, i);
            cursors.add(linked.addLast(pool.values(), i));
        }
    }

    @AfterEach
    void close() {
        memory.close();
    }

    @Test
    void whatMovesValuesBySettingThemIsRefused() {
        List<Consumer<List<Card>>> moves = List.of(
                list -> Collections.shuffle(list, new Random(1)),
                list -> Collections.swap(list, 0, 9),
                list -> Collections.rotate(list, 1),
                list -> Collections.copy(list, List.copyOf(list.reversed())),
                Collections::reverse);
        for (List<Card> view : List.of(pool.asList(Card.class), linked.asList(Card.class))) {
            for (List<Card> list : List.of(view, view.subList(1, 30), view.reversed())) {
                moves.forEach(move -> assertThatThrownBy(() -> move.accept(list))
                        .isInstanceOf(UnsupportedOperationException.class)
                        .hasMessageContaining("would"));
            }
            assertThat(view).isEqualTo(DECK);
        }
    }

    @Test
    void aPoolCannotBeSorted() {
        List<Card> view = pool.asList(Card.class);
        for (List<Card> list : List.of(view, view.subList(0, 2))) {
            assertThatThrownBy(() -> list.sort(Comparator.comparingInt(card -> -card.rank())))
                    .isInstanceOf(UnsupportedOperationException.class)
                    .hasMessageContaining("sort a list of its ids");
        }
        assertThat(byId()).isEqualTo(DECK);
    }

    @Test
    void sortingALinkedListIsStableAndMovesNodesWithTheirCursors() {
        List<Card> view = linked.asList(Card.class);
        List<Card> part = view.subList(3, 33).subList(2, 25);
        List<Card> expected = new ArrayList<>(DECK);

        part.sort(Comparator.comparingInt(card -> card.rank() % 7));
        expected.subList(5, 28).sort(Comparator.comparingInt(card -> card.rank() % 7));
        assertThat(part).isEqualTo(expected.subList(5, 28));
        view.sort(Comparator.comparingInt(card -> card.rank() % 3));
        expected.sort(Comparator.comparingInt(card -> card.rank() % 3));

        linked.verify();
        assertThat(view).isEqualTo(expected);
        assertThat(byCursor()).isEqualTo(DECK);
    }

    @Test
    void numbersSortInTheirNaturalOrder() {
        NativeIntLinkedList numbers = NativeIntLinkedList.allocate(memory.temp(), 0);
        long three = numbers.addAllAfter(NativeIntLinkedList.NONE, new int[] {3, 1, 2});

        Collections.sort(numbers.asList());

        assertThat(numbers.toArray()).containsExactly(1, 2, 3);
        assertThat(numbers.tail()).isEqualTo(three);
    }

    @Test
    void aComparatorThatChangesTheListStopsTheSortBeforeAnyNodeMoves() {
        List<Card> view = linked.asList(Card.class);

        assertThatThrownBy(() -> view.sort((a, b) -> {
                    linked.remove(linked.addLast());
                    return b.rank() - a.rank();
                }))
                .isInstanceOf(ConcurrentModificationException.class);

        assertThat(view).isEqualTo(DECK);
    }

    @Test
    void replaceAllChangesEachElementUnderItsOwnName() {
        List<Card> expected = new ArrayList<>(DECK);
        for (List<Card> list : List.of(pool.asList(Card.class), linked.asList(Card.class), expected)) {
            list.replaceAll(card -> new Card(card.rank() + 1));
            list.subList(2, 5).replaceAll(card -> new Card(-card.rank()));
        }

        assertThat(byId()).isEqualTo(expected);
        assertThat(byCursor()).isEqualTo(expected);
    }

    /** Release 0.2.0 recorded this step, with the inputs 10, 9, 8 and 7. */
    @Test
    void anOldRecordingStillMovesValuesAsItDid() throws IOException {
        try (MemoryManager player = MemoryManager.create();
                InputStream file = NamedElementsTest.class.getResourceAsStream("version-2.sorting.recording")) {
            NativeIntLinkedList numbers = NativeIntLinkedList.unbound(player);
            try (Playback playback = Playback.open(player, file, input -> {
                numbers.bind(player.root("list"));
                numbers.addLast(input.get());
                Collections.sort(numbers.asList());
                Collections.rotate(numbers.asList(), 1);
                player.endFrame();
            })) {
                playback.playToEnd();
            }

            assertThat(numbers.toArray()).containsExactly(10, 7, 8, 9);
            numbers.close();
        }
    }

    private List<Card> byId() {
        return ids.stream().map(id -> pool.values().get(pool.indexOf(id))).toList();
    }

    private List<Card> byCursor() {
        return cursors.stream().map(at -> linked.values().get(linked.index(at))).toList();
    }
}
