package dev.noalloc.bench.demo;

import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Playback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** The herd as a network game: two {@link Peer}s in one process, each with a manager and a recording of its own. */
final class Match implements Part {
    final Peer host;
    final Peer guest;

    Match(Path hostRecording, Path guestRecording) throws IOException {
        Link toHost = new Link(6);
        Link toGuest = new Link(7);
        host = new Peer(0, toHost, toGuest, hostRecording);
        guest = new Peer(1, toGuest, toHost, guestRecording);
    }

    /** Plays a recording in a new manager, which checks every frame, and returns how many it has. */
    static long playBack(Path recording) throws IOException {
        try (MemoryManager memory = Peer.newMemory();
                Herd herd = new ToolkitHerd(memory);
                Playback playback =
                        Playback.open(memory, recording, inputs -> herd.step((int) memory.frame(), inputs))) {
            playback.playToEnd();
            return playback.frameLimit();
        }
    }

    @Override
    public void update(int frame) {
        try {
            host.runFrame(Players.input(0, frame));
            guest.runFrame(Players.input(1, frame));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public long checksum() {
        return host.confirmedChecksum();
    }

    @Override
    public void close() {
        try (guest) {
            host.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
