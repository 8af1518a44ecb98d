package dev.noalloc.intrusive;

import java.util.Comparator;

/**
 * Stable merge sort of a ring of links. The sorted chain is threaded through {@code previous} alone, so {@code next}
 * still holds the old order if the comparator throws.
 */
@SuppressWarnings("ReferenceEquality") // A link is an identity, whatever a subclass makes of equals.
final class ListSort {
    private ListSort() {}

    static <T> void sort(ListLink<T> sentinel, int size, Comparator<? super T> order) {
        try {
            // While sorting, sentinel.previous is the next link to be read, and the sentinel ends every chain.
            sentinel.previous = sentinel.next;
            ListLink<T> sorted = sortNext(sentinel, size, order);
            sentinel.next = sorted;
            for (ListLink<T> link = sorted; link != sentinel; link = link.previous) {
                link.setNext(link.previous, sentinel);
            }
        } finally {
            ListLink<T> link = sentinel;
            do {
                ListLink<T> next = link.next(sentinel);
                next.previous = link;
                link = next;
            } while (link != sentinel);
        }
    }

    private static <T> ListLink<T> sortNext(ListLink<T> sentinel, int count, Comparator<? super T> order) {
        if (count == 1) {
            ListLink<T> only = sentinel.previous;
            sentinel.previous = only.next(sentinel);
            only.previous = sentinel;
            return only;
        }
        ListLink<T> left = sortNext(sentinel, count / 2, order);
        ListLink<T> right = sortNext(sentinel, count - count / 2, order);
        return merge(left, right, sentinel, order);
    }

    private static <T> ListLink<T> merge(
            ListLink<T> left, ListLink<T> right, ListLink<T> end, Comparator<? super T> order) {
        ListLink<T> head = end;
        ListLink<T> tail = end;
        do {
            ListLink<T> least;
            if (order.compare(left.element(), right.element()) <= 0) {
                least = left;
                left = left.previous;
            } else {
                least = right;
                right = right.previous;
            }
            if (head == end) {
                head = least;
            } else if (tail.previous != least) { // A run is chained already: spare the write barrier.
                tail.previous = least;
            }
            tail = least;
        } while (left != end && right != end);
        tail.previous = left != end ? left : right;
        return head;
    }
}
