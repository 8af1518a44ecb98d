package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.Heap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/**
 * A frame's drawing order, sorted from the same random order each time. Ours sorts indexes, as the peer sorts references.
 * Both first sort by three other fields, so that neither sort has met only one function.
 */
@Row(group = "workloads", title = "sprites: order 4,000 sprites by depth, per sprite")
@OperationsPerInvocation(OrderSprites.SPRITES)
public class OrderSprites extends Duel {
    static final int SPRITES = 4000;

    private static final float SIDE = 1000;
    private static final int POLLUTING_ROUNDS = 10;

    @Struct
    record Sprite(int id, float x, float y, float depth, int texture, int tint) {}

    @Benchmark
    @Ours("sortByDoubleKey")
    public long noalloc() {
        return step.getAsLong();
    }

    @Benchmark
    @Peer("ArrayList.sort")
    public long arrayList() {
        return step.getAsLong();
    }

    private static List<Sprite> sprites() {
        SplittableRandom random = new SplittableRandom(1);
        return IntStream.range(0, SPRITES)
                .mapToObj(id -> new Sprite(
                        id, random.nextFloat(SIDE), random.nextFloat(SIDE), random.nextFloat(SIDE), id % 16, -1))
                .toList();
    }

    @Override
    LongSupplier onNoalloc(Heap heap) {
        SpriteView sprites =
                NativeArray.allocate(heap, SpriteView.TYPE, SPRITES).values();
        sprites().forEach(sprite -> sprites.set(sprite.id(), sprite));
        int[] unsorted = IntStream.range(0, SPRITES).toArray();
        NativeIntList order = NativeIntList.allocate(heap, SPRITES);
        order.addAll(unsorted);
        for (int round = 0; round < POLLUTING_ROUNDS; round++) {
            order.sortByDoubleKey(sprites, (all, index) -> all.x(index));
            order.sortByDoubleKey(sprites, (all, index) -> all.y(index));
            order.sortByDoubleKey(sprites, (all, index) -> all.texture(index));
        }
        return () -> {
            order.clear();
            order.addAll(unsorted);
            order.sortByDoubleKey(sprites, (all, index) -> all.depth(index));
            return (long) SPRITES * sprites.id(order.get(SPRITES / 3)) + sprites.id(order.get(SPRITES - 1));
        };
    }

    @Override
    LongSupplier onPeer() {
        List<Sprite> unsorted = sprites();
        List<Sprite> order = new ArrayList<>(unsorted);
        for (int round = 0; round < POLLUTING_ROUNDS; round++) {
            order.sort((first, second) -> Float.compare(first.x(), second.x()));
            order.sort((first, second) -> Float.compare(first.y(), second.y()));
            order.sort((first, second) -> Integer.compare(first.texture(), second.texture()));
        }
        Comparator<Sprite> byDepth = (first, second) -> Float.compare(first.depth(), second.depth());
        return () -> {
            order.clear();
            order.addAll(unsorted);
            order.sort(byDepth);
            return (long) SPRITES * order.get(SPRITES / 3).id()
                    + order.get(SPRITES - 1).id();
        };
    }
}
