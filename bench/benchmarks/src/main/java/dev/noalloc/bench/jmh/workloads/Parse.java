package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeByteArray;
import dev.noalloc.memory.Heap;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Unaligned fields of messages whose first byte gives their length. Plain Java is a direct {@code ByteBuffer}. */
@Row(group = "workloads", title = "parse: read two fields of each message in 128 KiB, per byte")
@OperationsPerInvocation(Parse.BYTES)
@Summarised
public class Parse extends Kernel {
    static final int BYTES = 128 << 10;
    private static final int LAST_START = BYTES - 16;
    private static final int PRICE_OFFSET = 1;
    private static final int COUNT_OFFSET = 5;

    @Override
    LongSupplier onNoalloc(Heap heap) {
        NativeByteArray wire = Inputs.copyOf(heap, messages());
        return () -> parse(wire);
    }

    private static long parse(NativeByteArray wire) {
        long total = 0;
        for (int at = 0; at <= LAST_START; at += lengthOf(wire.get(at))) {
            total += (long) wire.getInt(at + PRICE_OFFSET, ByteOrder.LITTLE_ENDIAN)
                    + wire.getShort(at + COUNT_OFFSET, ByteOrder.LITTLE_ENDIAN);
        }
        return total;
    }

    @Override
    LongSupplier inPlainJava() {
        ByteBuffer wire =
                ByteBuffer.allocateDirect(BYTES).order(ByteOrder.LITTLE_ENDIAN).put(messages());
        return () -> parse(wire);
    }

    private static long parse(ByteBuffer wire) {
        long total = 0;
        for (int at = 0; at <= LAST_START; at += lengthOf(wire.get(at))) {
            total += (long) wire.getInt(at + PRICE_OFFSET) + wire.getShort(at + COUNT_OFFSET);
        }
        return total;
    }

    private static int lengthOf(byte header) {
        return 12 + (header & 3);
    }

    private static byte[] messages() {
        byte[] bytes = new byte[BYTES];
        new SplittableRandom(1).nextBytes(bytes);
        return bytes;
    }
}
