package dev.noalloc.intrusive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What both forms of list promise. There are two lists, and each item prints as one letter. */
abstract class ListContract<T> {
    static final int MAIN = 0;
    static final int OTHER = 1;

    T a;
    T b;
    T c;
    T x;
    T y;

    abstract T item(String name);

    abstract int size(int list);

    abstract boolean isEmpty(int list);

    abstract boolean contains(int list, T item);

    abstract T first(int list);

    abstract T last(int list);

    abstract T after(int list, T item);

    abstract T before(int list, T item);

    abstract void addFirst(int list, T item);

    abstract void addLast(int list, T item);

    abstract void addBefore(int list, T anchor, T item);

    abstract void addAfter(int list, T anchor, T item);

    abstract void moveFirst(int list, T item);

    abstract void moveLast(int list, T item);

    abstract void remove(int list, T item);

    abstract boolean unlink(T item);

    abstract T pollFirst(int list);

    abstract T pollLast(int list);

    abstract T removeFirst(int list);

    abstract T removeLast(int list);

    abstract void clear(int list);

    abstract void forEach(int list, Consumer<T> action);

    abstract void verify();

    @BeforeEach
    void startWithAbcInOneList() {
        a = item("a");
        b = item("b");
        c = item("c");
        x = item("x");
        y = item("y");
        List.of(a, b, c).forEach(item -> addLast(MAIN, item));
    }

    @AfterEach
    void endSound() {
        verify();
    }

    void assertLists(String main, String other) {
        verify();
        assertList(MAIN, main);
        assertList(OTHER, other);
    }

    private void assertList(int list, String expected) {
        StringBuilder forward = new StringBuilder();
        for (T item = first(list); item != null; item = after(list, item)) {
            forward.append(item);
            assertThat(contains(list, item)).isTrue();
            assertThat(contains(1 - list, item)).isFalse();
        }
        StringBuilder backward = new StringBuilder();
        for (T item = last(list); item != null; item = before(list, item)) {
            backward.insert(0, item);
        }
        assertThat(forward).hasToString(expected);
        assertThat(backward).hasToString(expected);
        assertThat(visit(list, item -> {})).isEqualTo(expected);
        assertThat(size(list)).isEqualTo(expected.length());
        assertThat(isEmpty(list)).isEqualTo(expected.isEmpty());
    }

    String visit(int list, Consumer<T> action) {
        StringBuilder seen = new StringBuilder();
        forEach(list, item -> {
            seen.append(item);
            action.accept(item);
            verify();
        });
        return seen.toString();
    }

    /** Loops over the main list, and makes one change on reaching {@code trigger}. */
    String visitAndAt(T trigger, Runnable change) {
        return visit(MAIN, item -> {
            if (item.equals(trigger)) {
                change.run();
            }
        });
    }

    @Test
    void addsAtBothEnds() {
        addFirst(MAIN, x);
        addFirst(OTHER, y);
        assertLists("xabc", "y");
    }

    @Test
    void addsBesideAnAnchor() {
        addBefore(MAIN, b, x);
        addAfter(MAIN, b, y);
        assertLists("axbyc", "");
    }

    @Test
    void addingALinkedItemThrowsAndChangesNeitherList() {
        addLast(OTHER, x);
        assertThatIllegalStateException().isThrownBy(() -> addLast(MAIN, a)).withMessageContaining("unlink it first");
        assertThatIllegalStateException().isThrownBy(() -> addFirst(OTHER, a));
        assertThatIllegalStateException().isThrownBy(() -> addBefore(MAIN, a, x));
        assertThatIllegalStateException().isThrownBy(() -> addAfter(MAIN, a, x));
        assertLists("abc", "x");
    }

    @Test
    void anUnlinkedItemIsNoAnchor() {
        assertThatIllegalStateException()
                .isThrownBy(() -> addBefore(MAIN, x, y))
                .withMessageContaining("in no list");
        assertThatIllegalStateException().isThrownBy(() -> addAfter(MAIN, x, y));
        assertThatIllegalStateException().isThrownBy(() -> after(MAIN, x));
        assertThatIllegalStateException().isThrownBy(() -> before(MAIN, x));
        assertLists("abc", "");
    }

    @Test
    void removingThroughTheWrongListThrowsAndChangesNeither() {
        addLast(OTHER, x);
        assertThatIllegalStateException().isThrownBy(() -> remove(OTHER, b));
        assertThatIllegalStateException().isThrownBy(() -> remove(MAIN, y));
        assertLists("abc", "x");
    }

    @Test
    void aRemovedItemCanBeAddedAgain() {
        remove(MAIN, b);
        assertThat(contains(MAIN, b)).isFalse();
        addLast(OTHER, b);
        assertLists("ac", "b");
    }

    @Test
    void unlinkingKeepsTheSizeRightAndSaysWhetherItDidAnything() {
        assertThat(unlink(b)).isTrue();
        assertThat(unlink(b)).isFalse();
        assertLists("ac", "");
    }

    @Test
    void takesFromBothEnds() {
        addLast(MAIN, x);
        assertThat(pollFirst(MAIN)).isSameAs(a);
        assertThat(pollLast(MAIN)).isSameAs(x);
        assertThat(removeLast(MAIN)).isSameAs(c);
        addLast(MAIN, y);
        assertThat(removeFirst(MAIN)).isSameAs(b);
        assertLists("y", "");
    }

    @Test
    void anEmptyListPollsNullAndRefusesRemoval() {
        assertThat(pollFirst(OTHER)).isNull();
        assertThat(pollLast(OTHER)).isNull();
        assertThatThrownBy(() -> removeFirst(OTHER)).isInstanceOf(NoSuchElementException.class);
        assertThatThrownBy(() -> removeLast(OTHER)).isInstanceOf(NoSuchElementException.class);
    }

    @Test
    void movesFromAnyListOrNone() {
        moveLast(MAIN, a);
        moveFirst(MAIN, c);
        assertLists("cba", "");
        moveLast(OTHER, b);
        moveFirst(OTHER, x);
        moveLast(OTHER, y);
        assertLists("ca", "xby");
    }

    @Test
    void movingAnItemToWhereItIsChangesNothing() {
        moveFirst(MAIN, a);
        moveLast(MAIN, c);
        assertLists("abc", "");
    }

    @Test
    void clearingUnlinksEveryItem() {
        clear(MAIN);
        addLast(OTHER, b);
        assertLists("", "b");
    }

    @Test
    void twoNestedLoopsOverThreeItemsGiveNinePairs() {
        List<String> pairs = new ArrayList<>();
        forEach(MAIN, outer -> forEach(MAIN, inner -> pairs.add(outer + "" + inner)));
        assertThat(pairs).containsExactly("aa", "ab", "ac", "ba", "bb", "bc", "ca", "cb", "cc");
    }

    @Test
    void loopsNestToAnyDepth() {
        assertThat(countLeaves(7)).isEqualTo(2187);
    }

    private int countLeaves(int depth) {
        int[] leaves = {0};
        forEach(MAIN, item -> leaves[0] += depth == 1 ? 1 : countLeaves(depth - 1));
        return leaves[0];
    }

    @Test
    void aLoopMayRemoveTheCurrentItem() {
        assertThat(visit(MAIN, this::unlink)).isEqualTo("abc");
        assertLists("", "");
    }

    @Test
    void aLoopMayRemoveTheNextItem() {
        assertThat(visitAndAt(a, () -> unlink(b))).isEqualTo("ac");
    }

    @Test
    void aLoopMayClearItsList() {
        assertThat(visitAndAt(a, () -> clear(MAIN))).isEqualTo("a");
    }

    @Test
    void aLoopSkipsWhatIsAddedMeanwhile() {
        assertThat(visitAndAt(a, () -> {
                    addAfter(MAIN, b, x);
                    addLast(MAIN, y);
                }))
                .isEqualTo("abc");
        assertLists("abxcy", "");
    }

    @Test
    void aLoopThatMovesEachItemToTheBackEnds() {
        assertThat(visit(MAIN, item -> moveLast(MAIN, item))).isEqualTo("abc");
        assertLists("abc", "");
    }

    @Test
    void aLoopSkipsAnItemThatLeavesAndReturns() {
        assertThat(visitAndAt(a, () -> {
                    moveLast(MAIN, b);
                    moveLast(OTHER, b);
                    assertThat(visit(OTHER, item -> {})).isEqualTo("b");
                    moveFirst(MAIN, b);
                }))
                .isEqualTo("ac");
        assertLists("bac", "");
    }

    @Test
    void anInnerLoopSeesWhatArrivedBeforeItBegan() {
        assertThat(visitAndAt(a, () -> {
                    addLast(MAIN, x);
                    assertThat(visitAndAt(a, () -> addAfter(MAIN, b, y))).isEqualTo("abcx");
                    assertThat(visit(MAIN, item -> {})).isEqualTo("abycx");
                }))
                .isEqualTo("abc");
        assertLists("abycx", "");
    }

    @Test
    void anInnerLoopMayRemoveTheOuterLoopsNextItem() {
        assertThat(visitAndAt(a, () -> visitAndAt(c, () -> unlink(b)))).isEqualTo("ac");
    }

    @Test
    void aCallbackThatThrowsLeavesTheListValid() {
        assertThatThrownBy(() -> visitAndAt(b, () -> {
                    addFirst(MAIN, x);
                    throw new ArithmeticException();
                }))
                .isInstanceOf(ArithmeticException.class);
        assertLists("xabc", "");
    }

    @Test
    void aNullCallbackIsRefusedEvenByAnEmptyList() {
        assertThatNullPointerException().isThrownBy(() -> forEach(OTHER, null));
    }
}
