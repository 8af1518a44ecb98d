package dev.noalloc.bench.jmh.containers;

import dev.noalloc.bench.examples.IntrusiveOrderBook;
import dev.noalloc.bench.examples.OrderBook;
import dev.noalloc.bench.examples.OrderFlow;
import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.PollutedObjects;
import dev.noalloc.bench.jmh.Row;
import dev.noalloc.bench.jmh.books.FastutilOrderBook;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The order books on the stream that their test compares them on. */
@Row(group = "examples", title = "Order book: one message of a stream of adds, cancels and matches")
public class OrderBookStream extends PollutedObjects {
    @Benchmark
    @Ours("IntrusiveOrderBook")
    public long intrusive(Intrusive state) {
        return state.flow.sendNext(state.book) + state.turnover;
    }

    @Benchmark
    @Peer("fastutil")
    public long fastutil(Fastutil state) {
        return state.flow.sendNext(state.book) + state.turnover;
    }

    abstract static class Base implements OrderBook.TradeListener {
        final OrderFlow flow = new OrderFlow(8);
        long turnover;

        @Override
        public final void onTrade(long takerId, long makerId, long price, int quantity) {
            turnover += price * quantity;
        }

        /** Runs until as many orders leave as arrive. */
        final void settle(OrderBook book) {
            for (int i = 0; i < 2 * OrderFlow.MAX_RESTING; i++) {
                flow.sendNext(book);
            }
            Workload.age();
        }
    }

    @State(Scope.Thread)
    @SuppressWarnings("this-escape") // A book does not call its listener while it is built.
    public static class Intrusive extends Base {
        final OrderBook book = new IntrusiveOrderBook(OrderFlow.MAX_RESTING, OrderFlow.TRADERS, this);

        @Setup
        public void fill() {
            settle(book);
        }
    }

    @State(Scope.Thread)
    @SuppressWarnings("this-escape") // A book does not call its listener while it is built.
    public static class Fastutil extends Base {
        final OrderBook book = new FastutilOrderBook(OrderFlow.MAX_RESTING, OrderFlow.TRADERS, this);

        @Setup
        public void fill() {
            settle(book);
        }
    }
}
