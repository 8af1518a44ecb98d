package dev.noalloc.bench.demo;

import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stands in for the network from one peer to the other. It takes one message a frame, and delivers them late but in order. */
final class Link {
    static final int MAX_DELAY_FRAMES = 6;

    /** A player's input for a frame, and the checksum of the last state that the sender has confirmed. It is reused. */
    static final class Message {
        int input;
        int summedFrame;
        long checksum;
        private int dueFrame;
    }

    /** By the frame in which each was sent. */
    private final Message[] messages =
            Stream.generate(Message::new).limit(MAX_DELAY_FRAMES + 1).toArray(Message[]::new);

    private final SplittableRandom jitter;
    private int sent;
    private int delivered;

    Link(long seed) {
        jitter = new SplittableRandom(seed);
    }

    void send(int input, int summedFrame, long checksum) {
        Message message = messages[sent % messages.length];
        message.input = input;
        message.summedFrame = summedFrame;
        message.checksum = checksum;
        message.dueFrame = sent + 1 + jitter.nextInt(MAX_DELAY_FRAMES);
        sent++;
    }

    /** The next message, if it has arrived by that frame. */
    @Nullable
    Message poll(int frame) {
        Message next = messages[delivered % messages.length];
        if (delivered == sent || next.dueFrame > frame) {
            return null;
        }
        delivered++;
        return next;
    }
}
