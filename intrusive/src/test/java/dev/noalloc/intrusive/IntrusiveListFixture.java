package dev.noalloc.intrusive;

import java.util.List;
import java.util.function.Consumer;

/** Puts {@link IntrusiveList} under the contract. */
abstract class IntrusiveListFixture extends ListContract<IntrusiveListFixture.Letter> {
    static final class Letter extends ListLink<Letter> {
        private final String name;

        Letter(String name) {
            this.name = name;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    final IntrusiveList<Letter> main = new IntrusiveList<>();
    final IntrusiveList<Letter> other = new IntrusiveList<>();
    private final List<IntrusiveList<Letter>> lists = List.of(main, other);

    @Override
    Letter item(String name) {
        return new Letter(name);
    }

    @Override
    boolean unlink(Letter item) {
        return item.unlink();
    }

    @Override
    void verify() {
        lists.forEach(IntrusiveList::verify);
    }

    @Override
    int size(int list) {
        return lists.get(list).size();
    }

    @Override
    boolean isEmpty(int list) {
        return lists.get(list).isEmpty();
    }

    @Override
    boolean contains(int list, Letter item) {
        return lists.get(list).contains(item);
    }

    @Override
    Letter first(int list) {
        return lists.get(list).first();
    }

    @Override
    Letter last(int list) {
        return lists.get(list).last();
    }

    @Override
    Letter after(int list, Letter item) {
        return lists.get(list).after(item);
    }

    @Override
    Letter before(int list, Letter item) {
        return lists.get(list).before(item);
    }

    @Override
    void addFirst(int list, Letter item) {
        lists.get(list).addFirst(item);
    }

    @Override
    void addLast(int list, Letter item) {
        lists.get(list).addLast(item);
    }

    @Override
    void addBefore(int list, Letter anchor, Letter item) {
        lists.get(list).addBefore(anchor, item);
    }

    @Override
    void addAfter(int list, Letter anchor, Letter item) {
        lists.get(list).addAfter(anchor, item);
    }

    @Override
    void moveFirst(int list, Letter item) {
        lists.get(list).moveFirst(item);
    }

    @Override
    void moveLast(int list, Letter item) {
        lists.get(list).moveLast(item);
    }

    @Override
    void remove(int list, Letter item) {
        lists.get(list).remove(item);
    }

    @Override
    Letter pollFirst(int list) {
        return lists.get(list).pollFirst();
    }

    @Override
    Letter pollLast(int list) {
        return lists.get(list).pollLast();
    }

    @Override
    Letter removeFirst(int list) {
        return lists.get(list).removeFirst();
    }

    @Override
    Letter removeLast(int list) {
        return lists.get(list).removeLast();
    }

    @Override
    void clear(int list) {
        lists.get(list).clear();
    }

    @Override
    void forEach(int list, Consumer<Letter> action) {
        lists.get(list).forEach(action);
    }
}
