package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.examples.JavaUtilLruCache;
import dev.noalloc.bench.examples.LruCache;
import dev.noalloc.bench.jmh.ObjectPollution;
import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.bench.jmh.workloads.data.DataFolder;
import dev.noalloc.bench.jmh.workloads.data.Generated;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Runs a trace through an LRU cache. With real input, each contender must first give the known number of hits. */
@Row(group = "workloads", title = "LRU cache of 1,000: get a key of a trace and put it on a miss, per key")
@OperationsPerInvocation(CacheReplay.BATCH)
public class CacheReplay extends Polluted {
    static final int BATCH = 1000;

    private static final int CAPACITY = 1000;
    private static final String VALUE = "value";

    @Param(Generated.NAME)
    public String trace;

    private TracePlayer player;

    @Benchmark
    @Ours("LruCache")
    public int intrusive() {
        return player.play(BATCH);
    }

    @Benchmark
    @Peer("fastutil Long2ObjectLinkedOpenHashMap")
    public int fastutil() {
        return player.play(BATCH);
    }

    @Setup
    public void prepare(BenchmarkParams params) {
        ObjectPollution.run();
        TracePlayer.Cache cache = cache(Contenders.methodOf(params));
        if (trace.equals(Generated.NAME)) {
            player = new TracePlayer(Generated.keys(), cache);
        } else {
            DataFolder data = DataFolder.ofThisJvm();
            player = new TracePlayer(data.keys(trace), cache);
            data.requireExpected(trace, player.playOnce());
        }
        Contenders.tenure();
    }

    static TracePlayer.Cache cache(String method) {
        return switch (method) {
            case "intrusive" -> onNoalloc();
            case "fastutil" -> onFastutil();
            case "javaUtil" -> onJavaUtil();
            default -> throw new IllegalArgumentException("no cache is called " + method);
        };
    }

    private static TracePlayer.Cache onNoalloc() {
        var cache = new LruCache<String>(CAPACITY);
        return key -> {
            boolean hit = cache.get(key) != null;
            if (!hit) {
                cache.put(key, VALUE);
            }
            return hit;
        };
    }

    private static TracePlayer.Cache onFastutil() {
        var cache = new Long2ObjectLinkedOpenHashMap<String>(LruCache.TABLE_ROOM * CAPACITY);
        return key -> {
            boolean hit = cache.getAndMoveToLast(key) != null;
            if (!hit) {
                if (cache.size() == CAPACITY) {
                    cache.removeFirst();
                }
                cache.put(key, VALUE);
            }
            return hit;
        };
    }

    private static TracePlayer.Cache onJavaUtil() {
        var cache = new JavaUtilLruCache<String>(CAPACITY);
        return key -> {
            Long boxed = key;
            boolean hit = cache.get(boxed) != null;
            if (!hit) {
                cache.put(boxed, VALUE);
            }
            return hit;
        };
    }
}
