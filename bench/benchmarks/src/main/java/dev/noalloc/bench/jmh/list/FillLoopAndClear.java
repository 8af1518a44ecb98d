package dev.noalloc.bench.jmh.list;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.PollutedObjects;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.intrusive.ListLink;
import java.util.ArrayList;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;

/** A list that is made anew in each frame from long-lived items, such as those that the camera sees. */
@Row(group = "list", title = "Add 5,000 items to a list, loop over it and clear it, per item")
@OperationsPerInvocation(FillLoopAndClear.ITEMS)
public class FillLoopAndClear extends PollutedObjects {
    static final int ITEMS = 5_000;

    static final class Sprite extends ListLink<Sprite> {
        int draws;
    }

    private final Sprite[] sprites = Stream.generate(Sprite::new).limit(ITEMS).toArray(Sprite[]::new);
    private final IntrusiveList<Sprite> linked = new IntrusiveList<>();
    private final ArrayList<Sprite> array = new ArrayList<>(ITEMS);

    @Setup
    public void tenure() {
        System.gc();
    }

    @Benchmark
    @Ours("IntrusiveList")
    public void intrusiveList() {
        for (Sprite sprite : sprites) {
            linked.addLast(sprite);
        }
        linked.forEach(sprite -> sprite.draws++);
        linked.clear();
    }

    @Benchmark
    @Peer("ArrayList")
    public void arrayList() {
        for (Sprite sprite : sprites) {
            array.add(sprite);
        }
        array.forEach(sprite -> sprite.draws++);
        array.clear();
    }
}
