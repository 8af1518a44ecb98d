package dev.noalloc.bench.latency;

import dev.noalloc.bench.jmh.heap.Churn;
import io.netty.buffer.AdaptiveByteBufAllocator;
import io.netty.buffer.ByteBuf;
import java.util.Arrays;

/** The live blocks of a {@link Churn} in Netty's default allocator, with its thread-local caches on. */
final class NettyBlocks {
    private final Churn churn = new Churn();
    private final ByteBuf[] blocks = new ByteBuf[Churn.LIVE_BLOCKS];
    private final AdaptiveByteBufAllocator allocator = new AdaptiveByteBufAllocator(true, true);

    NettyBlocks() {
        Arrays.setAll(blocks, i -> allocator.directBuffer(churn.nextSize()));
    }

    void step() {
        int victim = churn.victim();
        blocks[victim].release();
        blocks[victim] = allocator.directBuffer(churn.nextSize()).setLongLE(0, victim);
    }

    void free() {
        Arrays.stream(blocks).forEach(ByteBuf::release);
    }
}
