package dev.noalloc.intrusive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.Spliterator;
import org.junit.jupiter.api.Test;

class IntrusiveListTest extends IntrusiveListFixture {
    private static final Comparator<Letter> BY_NAME = Comparator.comparing(Letter::toString);

    @Test
    void oneItemCanHoldALinkPerList() {
        ListLink<String> inLeft = ListLink.of("item");
        ListLink<String> inRight = ListLink.of("item");
        IntrusiveList<String> left = new IntrusiveList<>();
        IntrusiveList<String> right = new IntrusiveList<>();
        left.addLast(inLeft);
        right.addLast(inRight);
        inLeft.unlink();
        assertThat(left).isEmpty();
        assertThat(right).containsExactly("item");
        assertThat(inLeft.isLinked()).isFalse();
        assertThat(inRight.isLinked()).isTrue();
        assertThatNullPointerException().isThrownBy(() -> ListLink.of(null));
    }

    @Test
    void aRemovedLinkKeepsNoNeighbourAlive() {
        main.remove(b);
        assertThat(List.of(b.previous, b.next)).containsOnly(b);
    }

    @Test
    void aRefusalSaysWhereTheLinkIs() {
        assertThatIllegalStateException().isThrownBy(() -> main.addLast(a)).withMessageContaining("this list already");
        assertThatIllegalStateException().isThrownBy(() -> other.addAfter(a, x)).withMessageContaining("another list");
    }

    @Test
    void movesBesideAnAnchor() {
        other.addLast(x);
        main.moveBefore(b, x);
        main.moveAfter(b, a);
        assertLists("xbac", "");
        main.moveBefore(b, b);
        main.moveAfter(b, b);
        main.moveAfter(b, a);
        main.moveBefore(a, b);
        assertThatIllegalStateException().isThrownBy(() -> other.moveBefore(a, b));
        assertThatIllegalStateException().isThrownBy(() -> other.moveAfter(a, b));
        assertLists("xbac", "");
    }

    @Test
    void splicesAWholeList() {
        main.spliceLast(other);
        other.addLast(x);
        other.addLast(y);
        main.spliceBefore(b, other);
        assertLists("axybc", "");
        other.spliceLast(main);
        assertLists("", "axybc");
    }

    @Test
    void splicesARangeBetweenListsAndWithinOne() {
        other.addLast(x);
        other.spliceBefore(x, b, c);
        assertLists("a", "bcx");
        other.spliceLast(b, c);
        assertLists("a", "xbc");
        other.spliceBefore(x, c, c);
        assertLists("a", "cxb");
    }

    @Test
    void splicingARangeToJustBeforeItsOwnEndChangesNothing() {
        main.spliceBefore(c, a, b);
        main.spliceLast(b, c);
        assertLists("abc", "");
    }

    @Test
    void badSplicesAreRefused() {
        other.addLast(x);
        for (Letter inside : List.of(a, b, c)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> main.spliceBefore(inside, a, c))
                    .withMessageContaining("into itself");
        }
        assertThatIllegalArgumentException().isThrownBy(() -> main.spliceLast(main));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> other.spliceLast(c, a))
                .withMessageContaining("swap");
        assertThatIllegalStateException().isThrownBy(() -> other.spliceLast(a, x));
        assertThatIllegalStateException().isThrownBy(() -> other.spliceLast(y, y));
        assertThatIllegalStateException().isThrownBy(() -> other.spliceBefore(a, b, c));
        assertThatIllegalStateException().isThrownBy(() -> other.spliceBefore(a, main));
        assertLists("abc", "x");
    }

    @Test
    void aLoopSkipsARangeThatIsSplicedMeanwhile() {
        main.addLast(x);
        assertThat(visitAndAt(a, () -> main.spliceLast(b, c))).isEqualTo("ax");
        assertLists("axbc", "");
    }

    @Test
    void reverses() {
        main.reverse();
        other.reverse();
        assertLists("cba", "");
    }

    @Test
    void reorderingInsideALoopIsRefused() {
        visitAndAt(b, () -> {
            assertThatIllegalStateException().isThrownBy(main::reverse).withMessageContaining("cannot reverse");
            assertThatIllegalStateException()
                    .isThrownBy(() -> main.sort(BY_NAME))
                    .withMessageContaining("cannot sort");
        });
        assertLists("abc", "");
    }

    @Test
    void sortIsStableAtEverySize() {
        Random random = new Random(1);
        for (int size = 0; size < 70; size++) {
            List<Letter> expected = new ArrayList<>();
            random.ints(size, 0, 8).forEach(key -> expected.add(item("" + key)));
            other.clear();
            expected.forEach(other::addLast);
            expected.sort(BY_NAME);
            other.sort(BY_NAME);
            other.verify();
            assertThat(other).containsExactlyElementsOf(expected);
        }
    }

    @Test
    void aComparatorThatThrowsLeavesTheOrderAsItWas() {
        main.addFirst(x);
        main.addFirst(y);
        for (int survived = 0; survived < 5; survived++) {
            int[] left = {survived};
            assertThatThrownBy(() -> main.sort((p, q) -> {
                        if (left[0]-- == 0) {
                            throw new ArithmeticException();
                        }
                        return BY_NAME.compare(p, q);
                    }))
                    .isInstanceOf(ArithmeticException.class);
            assertLists("yxabc", "");
        }
    }

    @Test
    void aComparatorMayNotReEnter() {
        other.addLast(y);
        List<Runnable> intrusions = List.of(
                () -> main.addLast(x),
                () -> main.moveLast(y),
                () -> other.moveLast(a),
                () -> main.spliceLast(other),
                () -> other.spliceLast(main),
                () -> other.spliceLast(a, b),
                () -> main.forEach(item -> {}),
                () -> main.sort(BY_NAME),
                () -> main.before(b),
                a::unlink,
                main::last,
                main::pollLast,
                () -> assertThat(main.iterator()).hasNext(),
                main::verify,
                main::clear);
        for (Runnable intrusion : intrusions) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> main.sort((p, q) -> {
                        intrusion.run();
                        return BY_NAME.compare(q, p);
                    }))
                    .withMessageContaining("being sorted");
            assertLists("abc", "y");
        }
    }

    @Test
    void aLinkCanUnlinkUnlessItsOwnListIsBeingSorted() {
        other.addLast(y);
        main.sort((p, q) -> {
            assertThat(List.of(a, x, y)).map(Link::canUnlink).containsExactly(false, true, true);
            return BY_NAME.compare(p, q);
        });
        assertThat(a.canUnlink()).isTrue();
    }

    @Test
    void aListCanBeReorderedOnceRemoveIfHasEnded() {
        main.removeIf(b::equals);
        main.reverse();
        assertLists("ca", "");
    }

    @Test
    void anAdditionDoesNotHideAReorderingFromAnIterator() {
        for (Runnable reorder : List.<Runnable>of(main::reverse, () -> main.sort(BY_NAME))) {
            Iterator<Letter> walk = main.iterator();
            reorder.run();
            main.addLast(item("n"));
            assertThatThrownBy(walk::next).isInstanceOf(ConcurrentModificationException.class);
        }
    }

    @Test
    void removeIfCountsWhatItRemoves() {
        assertThat(main.removeIf(b, (kept, item) -> !item.equals(kept))).isEqualTo(2);
        assertLists("b", "");
        assertThat(main.removeIf(item -> true)).isOne();
    }

    @Test
    void removeIfLeavesAloneAnItemThatItsFilterTookElsewhere() {
        assertThat(main.removeIf(item -> {
                    other.moveLast(item);
                    return true;
                }))
                .isZero();
        assertLists("", "abc");
    }

    @Test
    void iteratesBothWaysAndStreams() {
        assertThat(main).containsExactly(a, b, c);
        assertThat(main.reversed()).containsExactly(c, b, a);
        assertThat(main.stream().map(Letter::toString)).containsExactly("a", "b", "c");
        assertThat(main.spliterator().getExactSizeIfKnown()).isEqualTo(3);
        assertThat(main.spliterator().hasCharacteristics(Spliterator.ORDERED)).isTrue();
        assertThatThrownBy(other.iterator()::next).isInstanceOf(NoSuchElementException.class);
    }

    @Test
    void anIteratorRemovesEachItemAtMostOnce() {
        Iterator<Letter> walk = main.iterator();
        assertThatIllegalStateException().isThrownBy(walk::remove);
        assertThat(walk.next()).isSameAs(a);
        walk.remove();
        assertThatIllegalStateException().isThrownBy(walk::remove).withMessageContaining("next()");
        assertThat(walk.next()).isSameAs(b);
        assertLists("bc", "");
    }

    @Test
    void anIteratorFailsFast() {
        for (Runnable change : List.<Runnable>of(
                () -> main.addLast(x), b::unlink, main::reverse, () -> main.sort(BY_NAME), () -> main.moveLast(a))) {
            Iterator<Letter> walk = main.iterator();
            assertThat(walk.next()).isNotNull();
            change.run();
            assertThatThrownBy(walk::next).isInstanceOf(ConcurrentModificationException.class);
            assertThatThrownBy(walk::remove).isInstanceOf(ConcurrentModificationException.class);
        }
    }

    @Test
    void verifyCatchesEachKindOfDamage() {
        b.previous = c;
        assertThatIllegalStateException().isThrownBy(main::verify).withMessageContaining("link 1 does not point back");
        b.previous = a;
        c.owner = other;
        assertThatIllegalStateException().isThrownBy(main::verify).withMessageContaining("link 2 disagrees");
        c.owner = main;
        a.hiddenFrom = 1;
        assertThatIllegalStateException().isThrownBy(main::verify).withMessageContaining("link 0 is hidden");
        a.hiddenFrom = 0;
        c.next = x;
        x.previous = c;
        assertThatIllegalStateException().isThrownBy(main::verify).withMessageContaining("link 3 disagrees");
        c.next = c;
    }
}
