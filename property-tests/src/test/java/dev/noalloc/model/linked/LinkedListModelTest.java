package dev.noalloc.model.linked;

import static dev.noalloc.collections.AbstractNativeLinkedList.NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.collections.NativeIntLinkedList;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.state.Transformer;

class LinkedListModelTest {
    private static final List<String> HEAPS =
            List.of("persistent", "shared", "stack", "stack:opposite", "temp", "tempJob");

    record Node(long cursor, int value) {}

    /** A linked list beside a Java list of its nodes. Each step draws its arguments from {@link #random}. */
    static final class Model {
        final MemoryManager memory = MemoryManager.builder()
                .sharedHeap("shared", 1 << 20)
                .stackHeap("stack", 1 << 20)
                .temp(512)
                .tempJob(64 << 10)
                .build();
        final Random random = new Random(0);
        final List<Node> nodes = new ArrayList<>();
        final List<Long> ended = new ArrayList<>();
        final NativeIntArray array = NativeIntArray.allocate(memory.persistent(), 4);
        final long filler = memory.persistent().allocate(5000, 8);
        final NativeIntLinkedList list;

        Model(String heapName) {
            Heap heap = memory.heaps().stream()
                    .filter(h -> h.name().equals(heapName))
                    .findAny()
                    .orElseThrow();
            list = NativeIntLinkedList.allocate(heap, 0);
        }

        int anyPosition() {
            return random.nextInt(nodes.size());
        }

        long cursor(int position) {
            return position < 0 || position >= nodes.size()
                    ? NONE
                    : nodes.get(position).cursor();
        }

        static int[] values(List<Node> run) {
            return run.stream().mapToInt(Node::value).toArray();
        }

        void insert() {
            int gap = random.nextInt(nodes.size() + 1);
            int value = random.nextInt();
            long added =
                    random.nextBoolean() ? list.addBefore(cursor(gap), value) : list.addAfter(cursor(gap - 1), value);
            nodes.add(gap, new Node(added, value));
        }

        void insertArray() {
            int gap = random.nextInt(nodes.size() + 1);
            int[] source = random.ints(4).toArray();
            array.copyFrom(0, source, 0, 4);
            int from = random.nextInt(3);
            int count = random.nextInt(3);
            long first = switch (random.nextInt(4)) {
                case 0 -> list.addAllBefore(cursor(gap), source, from, count);
                case 1 -> list.addAllAfter(cursor(gap - 1), source, from, count);
                case 2 -> list.addAllBefore(cursor(gap), array, from, count);
                default -> list.addAllAfter(cursor(gap - 1), array, from, count);
            };
            inserted(gap, first, IntStream.of(source).skip(from).limit(count).toArray());
        }

        void insertOwnRange() {
            int gap = random.nextInt(nodes.size() + 1);
            int from = anyPosition();
            int to = Math.min(anyPosition(), from + 4);
            if (to < from) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> list.addAllBefore(cursor(gap), list, cursor(from), cursor(to)));
                return;
            }
            long first = random.nextBoolean()
                    ? list.addAllBefore(cursor(gap), list, cursor(from), cursor(to))
                    : list.addAllAfter(cursor(gap - 1), list, cursor(from), cursor(to));
            inserted(gap, first, values(nodes.subList(from, to + 1)));
        }

        void inserted(int gap, long first, int[] values) {
            assertThat(first == NONE).isEqualTo(values.length == 0);
            for (int i = 0; i < values.length; i++) {
                nodes.add(gap + i, new Node(list.step(first, i), values[i]));
            }
        }

        void remove() {
            int position = anyPosition();
            assertThat(list.remove(cursor(position))).isEqualTo(cursor(position + 1));
            ended.add(nodes.remove(position).cursor());
        }

        void removeEnd() {
            boolean head = random.nextBoolean();
            Node node = head ? nodes.removeFirst() : nodes.removeLast();
            assertThat(head ? list.removeFirst() : list.removeLast()).isEqualTo(node.value());
            ended.add(node.cursor());
        }

        void removeIf() {
            List<Node> doomed =
                    nodes.stream().filter(node -> node.value() % 3 == 0).toList();
            assertThat(list.removeIf(value -> value % 3 == 0)).isEqualTo(doomed.size());
            nodes.removeAll(doomed);
            doomed.forEach(node -> ended.add(node.cursor()));
        }

        void clear() {
            list.clear();
            endAll();
        }

        void endAll() {
            nodes.forEach(node -> ended.add(node.cursor()));
            nodes.clear();
        }

        void trim() {
            boolean changes = list.capacity() != nodes.size();
            list.trim();
            assertThat(list.capacity()).isEqualTo(nodes.size());
            if (changes) {
                int[] values = values(nodes);
                endAll();
                inserted(0, list.head(), values);
            }
        }

        void moveBlock() {
            list.ensureCapacity(random.nextInt(40));
            GeneralHeap general = memory.persistent();
            if (general.isLive(filler)) {
                general.free(filler);
            }
            general.compact(1 << 20);
        }

        void set() {
            int position = anyPosition();
            Node node = new Node(cursor(position), random.nextInt());
            if (random.nextBoolean()) {
                list.setValue(node.cursor(), node.value());
            } else {
                list.set(list.index(node.cursor()), node.value());
            }
            nodes.set(position, node);
        }

        void swap() {
            int first = anyPosition();
            int second = anyPosition();
            list.swapNodes(cursor(first), cursor(second));
            Collections.swap(nodes, first, second);
        }

        void sortByAddress() {
            list.sortByAddress();
            assertThat(IntStream.range(0, list.size()).map(list::get).toArray()).isEqualTo(values(nodes));
        }

        void navigate() {
            int from = anyPosition();
            int to = anyPosition();
            int steps = random.nextInt(-5, 6);
            assertThat(list.distance(cursor(from), cursor(to))).isEqualTo(Math.max(-1, to - from));
            assertThat(list.step(cursor(from), steps)).isEqualTo(cursor(from + steps));
        }

        void copyRun() {
            int from = anyPosition();
            int count = random.nextInt(5);
            if (from + count > nodes.size()) {
                assertThatIndexOutOfBoundsException().isThrownBy(() -> list.copyTo(cursor(from), array, 0, count));
                return;
            }
            List<Node> run = nodes.subList(from, from + count);
            int[] copied = new int[count];
            list.copyTo(cursor(from), copied, 0, count);
            assertThat(copied).isEqualTo(values(run));
            list.copyReversedTo(cursor(from + count - 1), array, 4 - count, count);
            array.copyTo(4 - count, copied, 0, count);
            assertThat(copied).isEqualTo(values(run.reversed()));
        }

        void verify() {
            list.verify();
            assertThat(list.toArray()).isEqualTo(values(nodes));
            assertThat(list.head()).isEqualTo(cursor(0));
            assertThat(list.tail()).isEqualTo(cursor(nodes.size() - 1));
            assertThat(IntStream.range(0, nodes.size()).allMatch(this::agreesAt))
                    .isTrue();
            assertThat(ended.stream().noneMatch(list::isValid)).isTrue();
        }

        boolean agreesAt(int position) {
            long cursor = cursor(position);
            return list.value(cursor) == nodes.get(position).value()
                    && list.next(cursor) == cursor(position + 1)
                    && list.previous(cursor) == cursor(position - 1)
                    && list.cursorAt(list.index(cursor)) == cursor;
        }

        void close() {
            moveBlock();
            memory.verify();
            list.close();
            array.close();
            memory.close();
        }
    }

    @Property(tries = 150, seed = "4")
    void nodesAndCursorsFollowAJavaListOnEveryKindOfHeap(@ForAll("chains") ActionChain<Model> chain) {
        chain.withInvariant(Model::verify).run().close();
    }

    @Provide
    Arbitrary<ActionChain<Model>> chains() {
        return Arbitraries.of(HEAPS)
                .flatMap(heap -> ActionChain.startWith(() -> new Model(heap))
                        .withAction(10, action("insert", 0, Model::insert))
                        .withAction(4, action("insertArray", 0, Model::insertArray))
                        .withAction(3, action("insertOwnRange", 1, Model::insertOwnRange))
                        .withAction(6, action("remove", 1, Model::remove))
                        .withAction(3, action("removeEnd", 1, Model::removeEnd))
                        .withAction(1, action("removeIf", 0, Model::removeIf))
                        .withAction(1, action("clear", 0, Model::clear))
                        .withAction(2, action("trim", 0, Model::trim))
                        .withAction(1, action("moveBlock", 0, Model::moveBlock))
                        .withAction(2, action("set", 1, Model::set))
                        .withAction(4, action("swap", 1, Model::swap))
                        .withAction(2, action("sortByAddress", 0, Model::sortByAddress))
                        .withAction(2, action("navigate", 1, Model::navigate))
                        .withAction(2, action("copyRun", 1, Model::copyRun))
                        .withMaxTransformations(80));
    }

    private static Action.Independent<Model> action(String name, int minSize, Consumer<Model> step) {
        return () -> Arbitraries.longs()
                .map(seed -> Transformer.mutate(name + " " + seed, model -> {
                    model.random.setSeed(seed * 0x9E3779B97F4A7C15L + model.ended.size());
                    if (model.nodes.size() >= minSize) {
                        step.accept(model);
                    }
                }));
    }
}
