package dev.noalloc.bench.demo;

import dev.noalloc.bench.cli.CommandException;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Recorder;
import dev.noalloc.memory.RollbackRing;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * One player's machine in a game with rollback. It never waits for the other player's input: it guesses that the last one
 * still holds, and rolls back when it learns otherwise. A frame is <em>confirmed</em> once both its inputs are known.
 */
final class Peer implements Closeable {
    /** A checksum is of a state that was one delay old when it was sent, and takes another to arrive. */
    private static final int KEPT_FRAMES = 2 * Link.MAX_DELAY_FRAMES + 1;

    private static final int KEYFRAME_INTERVAL = 600;

    private final int localPlayer;
    private final int remotePlayer;
    private final Link in;
    private final Link out;

    private final MemoryManager memory = newMemory();
    private final Herd herd = new ToolkitHerd(memory);

    /** Under each frame, the state at its start. */
    private final RollbackRing ring = RollbackRing.create(memory, KEPT_FRAMES);

    private final Recorder recorder;
    private final ByteBuffer[] inputs =
            Stream.generate(Players::newInputs).limit(KEPT_FRAMES).toArray(ByteBuffer[]::new);

    private int confirmedFrames;
    private int lastRemoteInput = Players.NO_CELL;

    // The other peer's latest checksum.
    private int remoteFrame;
    private long remoteChecksum;

    // For the report.
    int rollbacks;
    int replayedFrames;
    int comparedChecksums;

    Peer(int player, Link in, Link out, Path recording) throws IOException {
        localPlayer = player;
        remotePlayer = 1 - player;
        this.in = in;
        this.out = out;
        ring.save();
        // Room for the state to grow, so that no later save allocates.
        ring.reserve(2 * ring.get(0).sizeBytes());
        recorder = Recorder.create(ring.get(0), recording, KEYFRAME_INTERVAL);
    }

    /** Peers, and whoever plays their recordings, must declare the same heaps. */
    static MemoryManager newMemory() {
        return MemoryManager.builder()
                .generalHeap(ToolkitHerd.ROUTES_HEAP, ToolkitHerd.ROUTES_BYTES)
                .preallocate(ToolkitHerd.ROUTES_HEAP)
                .build();
    }

    void runFrame(int localInput) throws IOException {
        int firstUnconfirmed = confirmedFrames;
        replayFrom(receive());
        for (int frame = firstUnconfirmed; frame < confirmedFrames; frame++) {
            recorder.record(ring.get(frame + 1), inputsOf(frame));
        }
        if (confirmedFrames > firstUnconfirmed) {
            compareChecksums();
        }
        out.send(localInput, confirmedFrames, confirmedChecksum());
        Players.set(inputsOf(frame()), localPlayer, localInput);
        simulate();
    }

    /** Takes the inputs that have arrived. Returns the first frame that ran on a wrong guess, or else the present one. */
    private int receive() {
        int firstWrong = frame();
        for (Link.Message message = in.poll(frame()); message != null; message = in.poll(frame())) {
            ByteBuffer guessed = inputsOf(confirmedFrames);
            if (Players.get(guessed, remotePlayer) != message.input) {
                Players.set(guessed, remotePlayer, message.input);
                firstWrong = Math.min(firstWrong, confirmedFrames);
            }
            confirmedFrames++;
            lastRemoteInput = message.input;
            remoteFrame = message.summedFrame;
            remoteChecksum = message.checksum;
        }
        return firstWrong;
    }

    private void replayFrom(int firstWrong) {
        int present = frame();
        if (firstWrong < present) {
            ring.rollBackTo(firstWrong);
            while (frame() < present) {
                simulate();
            }
            rollbacks++;
            replayedFrames += present - firstWrong;
        }
    }

    private void simulate() {
        int frame = frame();
        if (frame >= confirmedFrames) {
            Players.set(inputsOf(frame), remotePlayer, lastRemoteInput);
        }
        herd.step(frame, inputsOf(frame));
        memory.endFrame();
        ring.save();
    }

    /** The state is confirmed here too, because the inputs that led to it came before its checksum. */
    private void compareChecksums() {
        long checksum = ring.get(remoteFrame).checksum();
        if (checksum != remoteChecksum) {
            throw new CommandException("The peers disagree at frame %d: the checksums are %016x and %016x"
                    .formatted(remoteFrame, checksum, remoteChecksum));
        }
        comparedChecksums++;
    }

    /** Of the state after the last confirmed frame. */
    long confirmedChecksum() {
        return ring.get(confirmedFrames).checksum();
    }

    private int frame() {
        return (int) memory.frame();
    }

    private ByteBuffer inputsOf(int frame) {
        return inputs[frame % inputs.length];
    }

    @Override
    public void close() throws IOException {
        try (memory;
                herd;
                ring) {
            recorder.close();
        }
    }
}
