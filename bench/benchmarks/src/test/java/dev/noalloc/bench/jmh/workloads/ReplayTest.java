package dev.noalloc.bench.jmh.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.bench.examples.OrderBook;
import dev.noalloc.bench.jmh.workloads.data.Generated;
import dev.noalloc.bench.jmh.workloads.data.Message;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayTest {
    private static final OrderBook.Side BUY = OrderBook.Side.BUY;
    private static final OrderBook.Side SELL = OrderBook.Side.SELL;

    @ParameterizedTest
    @ValueSource(strings = {"intrusive", "fastutil", "javaUtil"})
    void aBookFollowsEachKindOfMessageAndStartsEachPassEmpty(String contender) {
        Message[] feed = {
            new Message(Message.Type.ADD, 1, 10, 100, BUY),
            new Message(Message.Type.ADD, 2, 20, 100, BUY),
            new Message(Message.Type.ADD, 3, 30, 101, BUY),
            new Message(Message.Type.ADD, 4, 40, 103, SELL),
            new Message(Message.Type.ADD, 5, 50, 102, SELL),
            new Message(Message.Type.CANCEL_SOME, 2, 5, 100, BUY),
            new Message(Message.Type.DELETE, 3, 1, 101, BUY),
            new Message(Message.Type.EXECUTE, 5, 50, 102, SELL),
            new Message(Message.Type.EXECUTE, 4, 1, 103, SELL),
            new Message(Message.Type.EXECUTE, 5, 7, 102, SELL),
            new Message(Message.Type.EXECUTE_HIDDEN, 1, 9, 100, BUY)
        };
        var player = new FeedPlayer(feed, BookReplay.book(contender));
        for (int pass = 0; pass < 2; pass++) {
            assertThat(player.playOnce())
                    .isEqualTo("1 skipped, 51 shares executed, 3 orders left, best bid 25 at 100, best ask 39 at 103");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"intrusive", "fastutil"})
    void aBookAgreesWithJavaUtilOnTheGeneratedFeed(String contender) {
        Message[] feed = Generated.messages();
        var player = new FeedPlayer(feed, BookReplay.book(contender));
        var twin = new FeedPlayer(feed, BookReplay.book("javaUtil"));

        assertThat(player.play(feed.length)).isEqualTo(twin.play(feed.length));
        assertThat(player.playOnce()).isEqualTo(twin.playOnce()).startsWith("0 skipped");
    }

    @ParameterizedTest
    @ValueSource(strings = {"intrusive", "fastutil"})
    void aCacheAgreesWithJavaUtilOnTheGeneratedTrace(String contender) {
        int[] keys = Generated.keys();

        assertThat(new TracePlayer(keys, CacheReplay.cache(contender)).play(keys.length))
                .isEqualTo(new TracePlayer(keys, CacheReplay.cache("javaUtil")).play(keys.length))
                .isBetween(keys.length / 3, 2 * keys.length / 3);
    }
}
