package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.examples.FeedBook;
import dev.noalloc.bench.examples.IntrusiveFeedBook;
import dev.noalloc.bench.examples.JavaUtilFeedBook;
import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Polluted;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.bench.jmh.books.FastutilFeedBook;
import dev.noalloc.bench.jmh.workloads.data.DataFolder;
import dev.noalloc.bench.jmh.workloads.data.Generated;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Keeps a book from an exchange's feed. With real input, each contender must first give the known result. */
@Row(group = "workloads", title = "order book: apply a feed and read the best prices, per message")
@OperationsPerInvocation(BookReplay.BATCH)
public class BookReplay extends Polluted {
    static final int BATCH = 1000;

    private static final int EXPECTED_ORDERS = 2048;

    @Param(Generated.NAME)
    public String feed;

    private FeedPlayer player;

    @Benchmark
    @Ours("IntrusiveFeedBook")
    public long intrusive() {
        return player.play(BATCH);
    }

    @Benchmark
    @Peer("fastutil")
    public long fastutil() {
        return player.play(BATCH);
    }

    @Setup
    public void prepare(BenchmarkParams params) {
        FeedBook book = book(Contenders.methodOf(params));
        if (feed.equals(Generated.NAME)) {
            player = new FeedPlayer(Generated.messages(), book);
        } else {
            DataFolder data = DataFolder.ofThisJvm();
            player = new FeedPlayer(data.messages(feed), book);
            data.requireExpected(feed, player.playOnce());
        }
        Contenders.tenure();
    }

    static FeedBook book(String method) {
        return switch (method) {
            case "intrusive" -> new IntrusiveFeedBook(EXPECTED_ORDERS);
            case "fastutil" -> new FastutilFeedBook(EXPECTED_ORDERS);
            case "javaUtil" -> new JavaUtilFeedBook(EXPECTED_ORDERS);
            default -> throw new IllegalArgumentException("no book is called " + method);
        };
    }
}
