package dev.noalloc.soak;

import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Playback;
import dev.noalloc.memory.Recorder;
import dev.noalloc.memory.RollbackRing;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.SnapshotException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Plays a world's frames, and takes it back in time: by the rollback ring, a save or a recording. */
final class Timeline {
    private static final int RING_FRAMES = 8;

    /** How a frame began, and the seed that it was played with. */
    private record Frame(long number, long checksum, Runnable models, long seed) {}

    private final World world;
    private final MemoryManager memory;
    private final Journal journal;
    private final RollbackRing ring;
    private final List<Frame> past = new ArrayList<>();

    Timeline(World world, Journal journal) {
        this.world = world;
        this.journal = journal;
        memory = world.memory;
        ring = RollbackRing.create(memory, RING_FRAMES);
    }

    void play(long seed, boolean replay) {
        journal.begin("the ring", "save");
        ring.save();
        past.add(present(seed));
        if (past.size() > RING_FRAMES) {
            past.removeFirst();
        }
        world.play(seed, replay);
    }

    /** Goes back some frames, and either plays them again to the same checksums or abandons them. */
    void rollBack(Dice dice) {
        long present = memory.checksum();
        List<Frame> undone = undo(dice);
        journal.begin("the ring", "roll back");
        long target = undone.getFirst().number;
        if (dice.oneIn(4)) {
            try (Snapshot copy = ring.get(target).copy()) {
                memory.restore(copy);
            }
        } else {
            ring.rollBackTo(target);
        }
        Expect.equal("the ring's newest frame", ring.newestFrame(), target);
        arriveAt(undone.getFirst());
        if (dice.oneIn(2)) {
            journal.count("rollback: abandon the future");
            return;
        }
        for (Frame frame : undone) {
            journal.begin("the ring", "replay");
            Expect.equal("a replayed frame's checksum", memory.checksum(), frame.checksum);
            play(frame.seed, true);
        }
        journal.begin("the ring", "replay");
        Expect.equal("the checksum after a replay", memory.checksum(), present);
        journal.count("rollback: replay to the same checksum");
    }

    /** Restores an earlier frame from a file, and sees that a damaged copy is refused. */
    void reload(Dice dice) {
        Frame frame = undo(dice).getFirst();
        journal.begin("a snapshot file", "restore");
        TempFile.use(file -> {
            ring.get(frame.number).writeTo(file);
            if (dice.oneIn(2)) {
                memory.loadFrom(file);
            } else {
                try (Snapshot read = Snapshot.readFrom(file)) {
                    memory.restore(read);
                }
            }
            byte[] bytes = Files.readAllBytes(file);
            bytes[Math.floorMod(dice.any(), bytes.length)] ^= (byte) (1 << dice.below(8));
            Files.write(file, bytes);
            Expect.refusal(SnapshotException.class, () -> Snapshot.readFrom(file));
        });
        arriveFromOutside(frame);
        journal.count("rollback: restore a file, and refuse a damaged one");
    }

    /** Records the next frames, and plays them again from the file. */
    void recordAndPlayBack(Dice dice) {
        Frame first = present(0);
        TempFile.use(file -> {
            record(file, dice);
            long last = memory.checksum();
            journal.begin("a recording", "play");
            try (Playback playback = Playback.open(memory, file, input -> world.play(input.getLong(), true))) {
                arriveFromOutside(first);
                playback.playToEnd();
            }
            Expect.equal("the checksum after a playback", memory.checksum(), last);
        });
        journal.count("recording: play back, and refuse a used input");
    }

    private void record(Path file, Dice dice) throws IOException {
        journal.begin("a recording", "start");
        try (Recorder recorder = Recorder.create(memory, file, 1 + dice.below(RING_FRAMES))) {
            for (int left = dice.below(RING_FRAMES); left >= 0; left--) {
                ByteBuffer input = ByteBuffer.allocate(Long.BYTES).putLong(0, dice.any());
                play(input.getLong(), false);
                journal.begin("a recording", "record");
                Expect.refusal(IllegalArgumentException.class, () -> recorder.record(input));
                recorder.record(input.rewind());
            }
            recorder.sync();
        }
    }

    private Frame present(long seed) {
        return new Frame(memory.frame(), memory.checksum(), world.saveModels(), seed);
    }

    private void arriveFromOutside(Frame frame) {
        Expect.equal("the ring's size after a load", ring.size(), 0);
        past.clear();
        arriveAt(frame);
    }

    private List<Frame> undo(Dice dice) {
        List<Frame> tail = past.subList(dice.below(past.size()), past.size());
        List<Frame> undone = List.copyOf(tail);
        tail.clear();
        return undone;
    }

    private void arriveAt(Frame frame) {
        Expect.equal("the restored frame number", memory.frame(), frame.number);
        Expect.equal("the restored checksum", memory.checksum(), frame.checksum);
        frame.models.run();
        world.verify();
    }
}
