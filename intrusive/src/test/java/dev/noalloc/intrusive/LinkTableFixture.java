package dev.noalloc.intrusive;

import java.util.function.Consumer;

/** Puts {@link LinkTable} under the contract. The table starts too small, so that it has to grow. */
abstract class LinkTableFixture extends ListContract<LinkTableFixture.Row> {
    static final class Row extends IndexLink {
        private final String name;

        Row(String name) {
            this.name = name;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    final LinkTable<Row> table = new LinkTable<>(2, 0);

    @Override
    Row item(String name) {
        Row row = new Row(name);
        table.register(row);
        return row;
    }

    @Override
    boolean unlink(Row item) {
        return table.unlink(item);
    }

    @Override
    void verify() {
        table.verify();
    }

    @Override
    int size(int list) {
        return table.size(list);
    }

    @Override
    boolean isEmpty(int list) {
        return table.isEmpty(list);
    }

    @Override
    boolean contains(int list, Row item) {
        return table.contains(list, item);
    }

    @Override
    Row first(int list) {
        return table.first(list);
    }

    @Override
    Row last(int list) {
        return table.last(list);
    }

    @Override
    Row after(int list, Row item) {
        return table.after(item);
    }

    @Override
    Row before(int list, Row item) {
        return table.before(item);
    }

    @Override
    void addFirst(int list, Row item) {
        table.addFirst(list, item);
    }

    @Override
    void addLast(int list, Row item) {
        table.addLast(list, item);
    }

    @Override
    void addBefore(int list, Row anchor, Row item) {
        table.addBefore(anchor, item);
    }

    @Override
    void addAfter(int list, Row anchor, Row item) {
        table.addAfter(anchor, item);
    }

    @Override
    void moveFirst(int list, Row item) {
        table.moveFirst(list, item);
    }

    @Override
    void moveLast(int list, Row item) {
        table.moveLast(list, item);
    }

    @Override
    void remove(int list, Row item) {
        table.remove(list, item);
    }

    @Override
    Row pollFirst(int list) {
        return table.pollFirst(list);
    }

    @Override
    Row pollLast(int list) {
        return table.pollLast(list);
    }

    @Override
    Row removeFirst(int list) {
        return table.removeFirst(list);
    }

    @Override
    Row removeLast(int list) {
        return table.removeLast(list);
    }

    @Override
    void clear(int list) {
        table.clear(list);
    }

    @Override
    void forEach(int list, Consumer<Row> action) {
        table.forEach(list, action);
    }
}
