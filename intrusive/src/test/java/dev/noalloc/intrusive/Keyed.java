package dev.noalloc.intrusive;

import java.util.ArrayList;
import java.util.List;

/** An item that can be in a tree, a map and a priority queue at once. */
final class Keyed {
    final TreeLink<Keyed> inTree = TreeLink.of(this);
    final HashLink<Keyed> inMap = HashLink.of(this);
    final PriorityLink<Keyed> inQueue = PriorityLink.of(this);
    long key;

    Keyed(long key) {
        this.key = key;
    }

    static List<Keyed> visited(KeyedContainer<Keyed, ?> container) {
        List<Keyed> items = new ArrayList<>();
        container.forEach(items::add);
        return items;
    }

    @Override
    public String toString() {
        return "#" + key;
    }
}
