package dev.noalloc.intrusive;

import static java.util.Objects.requireNonNull;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The shape of an ordered tree, which never looks at a key: subclasses search, and say where a link goes. Red-black,
 * because that needs at most three rotations for any change, and a rotation is six reference stores.
 */
@SuppressWarnings("ReferenceEquality") // A link is an identity, whatever a subclass makes of equals.
abstract class RedBlackTree<T> extends CursorContainer<T, TreeLink<T>> {
    @Nullable
    TreeLink<T> root;

    @Nullable
    TreeLink<T> first;

    @Nullable
    TreeLink<T> last;

    /** Returns the least item, the earliest to arrive among equals, or null when empty. O(1). */
    public @Nullable T first() {
        return itemOf(first);
    }

    /** Returns the greatest item, the latest to arrive among equals, or null when empty. O(1). */
    public @Nullable T last() {
        return itemOf(last);
    }

    /** Removes and returns {@link #first()}, or returns null when empty. Amortised O(1); does not allocate. */
    public @Nullable T pollFirst() {
        return poll(first);
    }

    /** Removes and returns {@link #last()}, or returns null when empty. Amortised O(1); does not allocate. */
    public @Nullable T pollLast() {
        return poll(last);
    }

    /**
     * Returns the item that follows {@code link}, or null after the last. O(log n), and O(1) a step over a whole walk.
     *
     * @throws IllegalStateException if the link is not in this tree
     */
    public @Nullable T after(TreeLink<T> link) {
        requireMember(link);
        return itemOf(link.neighbour(true));
    }

    /**
     * Returns the item that precedes {@code link}, or null before the first. Costs the same as {@link #after}.
     *
     * @throws IllegalStateException if the link is not in this tree
     */
    public @Nullable T before(TreeLink<T> link) {
        requireMember(link);
        return itemOf(link.neighbour(false));
    }

    /**
     * Visits the items in ascending order. The action may remove any item and may start another loop; items added or
     * moved meanwhile are not visited. O(n); allocates only the first time that loops nest more than four deep.
     */
    @Override
    public <C extends @Nullable Object> void forEach(C context, BiConsumer<? super C, ? super T> action) {
        loop(first, null, context, action);
    }

    /** Allocates a view that iterates in descending order; {@link #last()} and {@link #before} do not allocate. */
    public Iterable<T> reversed() {
        return () -> new KeyedWalk<T, TreeLink<T>>(this, last, link -> link.neighbour(false));
    }

    @Override
    public void clear() {
        requireNotCallingOut();
        endLoops();
        TreeLink<T> link = root;
        while (link != null) {
            boolean onRight = link.left == null;
            TreeLink<T> next = link.child(onRight);
            link.setChild(onRight, null);
            if (next == null) {
                next = link.parent;
                link.parent = null;
                disown(link);
            }
            link = next;
        }
        root = null;
        first = null;
        last = null;
    }

    /**
     * Checks links, balance, order and size. O(n); for tests and debugging.
     *
     * @throws IllegalStateException naming the first fault, such as an item whose order changed while it was here
     */
    public void verify() {
        TreeLink<T> top = root;
        check(!isRed(top), "the root is red");
        blackHeight(top, null);
        check(first == (top == null ? null : top.outermost(false)), "first is not the leftmost link");
        check(last == (top == null ? null : top.outermost(true)), "last is not the rightmost link");
        int count = 0;
        TreeLink<T> previous = null;
        for (TreeLink<T> link = first; link != null; link = successor(link)) {
            if (previous != null) {
                int order = compare(previous, link);
                check(order <= 0, "items are out of order; remove an item before changing what it is sorted by");
                check(order != 0 || previous.stamp < link.stamp, "equal items are not in order of arrival");
            }
            previous = link;
            count++;
        }
        check(count == size, "the size is wrong");
    }

    /** Orders two members, for {@link #verify}. */
    abstract int compare(TreeLink<T> a, TreeLink<T> b);

    @Override
    final String noun() {
        return "tree";
    }

    @Override
    final @Nullable TreeLink<T> firstLink() {
        return first;
    }

    @Override
    final @Nullable TreeLink<T> successor(TreeLink<T> link) {
        return link.neighbour(true);
    }

    /** Hangs {@code link} on a vacant side of {@code parent}, which is null only in an empty tree. */
    final void attach(TreeLink<T> link, @Nullable TreeLink<T> parent, boolean onRight) {
        admit(link);
        link.red = parent != null;
        if (parent == null) {
            root = link;
            first = link;
            last = link;
            return;
        }
        link.parent = parent;
        parent.setChild(onRight, link);
        if (parent == last && onRight) {
            last = link;
        } else if (parent == first && !onRight) {
            first = link;
        }
        if (parent.red) {
            splitReds(link, parent);
        }
    }

    @Override
    final void detach(TreeLink<T> link) {
        stepCursorsOff(link);
        if (link == first) {
            first = link.neighbour(true);
        }
        if (link == last) {
            last = link.neighbour(false);
        }
        TreeLink<T> left = link.left;
        TreeLink<T> right = link.right;
        if (left != null && right != null) {
            replaceByHeir(link, left, right);
        } else {
            TreeLink<T> child = left != null ? left : right;
            replace(link, child);
            closeGap(link.red, child, link.parent);
        }
        link.left = null;
        link.right = null;
        link.parent = null;
    }

    /** Items cannot trade links, so the next link in order moves into the place, and the colour, of the one leaving. */
    private void replaceByHeir(TreeLink<T> link, TreeLink<T> left, TreeLink<T> right) {
        TreeLink<T> heir = right.outermost(false);
        TreeLink<T> orphan = heir.right;
        TreeLink<T> aboveGap = heir;
        if (heir != right) {
            aboveGap = requireNonNull(heir.parent);
            adopt(aboveGap, false, orphan);
            adopt(heir, true, right);
        }
        adopt(heir, false, left);
        replace(link, heir);
        boolean wasRed = heir.red;
        heir.red = link.red;
        closeGap(wasRed, orphan, aboveGap);
    }

    /** Rebalances after a link of the given colour gave its place under {@code parent} to its only child, if any. */
    private void closeGap(boolean wasRed, @Nullable TreeLink<T> child, @Nullable TreeLink<T> parent) {
        if (child != null) {
            child.red = false; // An only child is red, under a black link.
        } else if (!wasRed) {
            restoreBlackHeight(parent);
        }
    }

    /** Repairs a red link under a red parent. */
    private void splitReds(TreeLink<T> link, @Nullable TreeLink<T> parent) {
        while (parent != null && parent.red) {
            TreeLink<T> grandparent = requireNonNull(parent.parent);
            boolean onRight = grandparent.right == parent;
            TreeLink<T> uncle = grandparent.child(!onRight);
            if (uncle == null || !uncle.red) {
                if (parent.child(onRight) != link) {
                    lift(link, parent, !onRight);
                    parent = link;
                }
                lift(parent, grandparent, onRight);
                parent.red = false;
                grandparent.red = true;
                return;
            }
            parent.red = false;
            uncle.red = false;
            link = grandparent;
            parent = link.parent;
            link.red = parent != null;
        }
    }

    /** Repairs the paths through the vacant side of {@code parent}, which have lost a black link. */
    private void restoreBlackHeight(@Nullable TreeLink<T> parent) {
        TreeLink<T> shortSide = null;
        while (parent != null) {
            boolean onRight = parent.left == shortSide; // The side of the sibling.
            TreeLink<T> sibling = requireNonNull(parent.child(onRight));
            if (sibling.red) {
                lift(sibling, parent, onRight);
                sibling.red = false;
                parent.red = true;
                sibling = requireNonNull(parent.child(onRight));
            }
            if (isRed(sibling.left) || isRed(sibling.right)) {
                borrow(parent, sibling, onRight);
                return;
            }
            sibling.red = true;
            if (parent.red) {
                parent.red = false;
                return;
            }
            shortSide = parent;
            parent = parent.parent;
        }
    }

    /** Makes up the loss from a black sibling that has a red child. */
    private void borrow(TreeLink<T> parent, TreeLink<T> sibling, boolean onRight) {
        TreeLink<T> top = sibling;
        TreeLink<T> far = sibling.child(onRight);
        if (far != null && far.red) {
            far.red = false;
        } else {
            top = requireNonNull(sibling.child(!onRight));
            lift(top, sibling, !onRight);
        }
        lift(top, parent, onRight);
        top.red = parent.red;
        parent.red = false;
    }

    /** Rotates {@code link}, the child on the given side of {@code parent}, above it. */
    private void lift(TreeLink<T> link, TreeLink<T> parent, boolean onRight) {
        adopt(parent, onRight, link.child(!onRight));
        replace(parent, link);
        adopt(link, !onRight, parent);
    }

    private void replace(TreeLink<T> old, @Nullable TreeLink<T> substitute) {
        TreeLink<T> parent = old.parent;
        if (parent != null) {
            adopt(parent, parent.right == old, substitute);
            return;
        }
        root = substitute;
        if (substitute != null) {
            substitute.parent = null;
        }
    }

    private @Nullable T poll(@Nullable TreeLink<T> end) {
        if (end == null) {
            return null;
        }
        remove(end);
        return end.item;
    }

    private int blackHeight(@Nullable TreeLink<T> link, @Nullable TreeLink<T> parent) {
        if (link == null) {
            return 0;
        }
        check(contains(link), "a link does not know that it is here");
        check(link.parent == parent, "a link names the wrong parent");
        check(!(link.red && isRed(parent)), "a red link has a red parent");
        int height = blackHeight(link.left, link);
        check(height == blackHeight(link.right, link), "it is out of balance");
        return link.red ? height : height + 1;
    }

    private static <T> void adopt(TreeLink<T> parent, boolean onRight, @Nullable TreeLink<T> child) {
        parent.setChild(onRight, child);
        if (child != null) {
            child.parent = parent;
        }
    }

    private static boolean isRed(@Nullable TreeLink<?> link) {
        return link != null && link.red;
    }
}
