package dev.noalloc.soak;

import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Tag;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One manager, and the drivers of everything in it. */
final class World {
    private static final int MAX_ACTIONS_EACH = 8;

    final MemoryManager memory;

    private final Dice dice = new Dice();
    private final Journal journal;

    /** The drivers whose state is in snapshots. What they do depends on that state and the frame's seed alone. */
    private final List<Driver> covered;

    /** The drivers whose state a restore leaves alone. */
    private final List<Driver> outside;

    private final List<Driver> frameHeaps;
    private final List<Driver> all;

    World(Journal journal, boolean diagnostics) {
        this.journal = journal;
        // The small sizes are there to be run out of, and to spill.
        MemoryManager.Builder builder = MemoryManager.builder()
                .generalHeap("cramped", 64 << 10)
                .generalHeap("unsaved", 64 << 20)
                .excludeFromSnapshots("unsaved")
                .sharedHeap("shared", 64 << 20)
                .stackHeap("stack", 64 << 10)
                .stackHeap("assets", 4 << 20)
                .temp(16 << 10)
                .frameHeap("trail", 8 << 10, 7);
        memory = (diagnostics ? builder.diagnostics() : builder).build();
        Tag tag = memory.tag("marked");
        covered = List.of(
                new JobDriver(dice, journal, memory),
                new GeneralHeapDriver(dice, journal, memory.persistent(), tag, false),
                new GeneralHeapDriver(dice, journal, memory.generalHeap("cramped"), tag, true),
                new StackHeapDriver(dice, journal, memory.stackHeap("stack"), tag),
                new StackHeapDriver(dice, journal, memory.stackHeap("stack").opposite(), tag),
                new ValuesDriver(dice, journal, memory));
        outside = List.of(
                new GeneralHeapDriver(dice, journal, memory.generalHeap("unsaved"), tag, false),
                new GeneralHeapDriver(dice, journal, memory.generalHeap("shared"), tag, false),
                new AssetDriver(dice, journal, memory, "assets"),
                new PoolDriver(dice, journal),
                new MailDriver(dice, journal));
        frameHeaps = Stream.of(memory.temp(), memory.tempJob(), memory.frameHeap("trail"))
                .<Driver>map(heap -> new FrameHeapDriver(dice, journal, memory, heap, tag))
                .toList();
        all = Stream.of(covered, outside, frameHeaps).flatMap(List::stream).toList();
    }

    /** Plays one frame. In a replay only the covered drivers act, and they do what they did before. */
    void play(long seed, boolean replay) {
        dice.seed(seed);
        act(covered);
        if (!replay) {
            act(outside);
            act(frameHeaps);
        }
        visit("before endFrame", Driver::beforeEndFrame);
        journal.begin("the manager", "endFrame");
        memory.endFrame();
        visit("after endFrame", Driver::afterEndFrame);
    }

    private void act(List<Driver> drivers) {
        for (int left = dice.below(MAX_ACTIONS_EACH * drivers.size()); left >= 0; left--) {
            dice.pick(drivers).act();
        }
    }

    /** The result brings the models into line once the present state has been restored. */
    Runnable saveModels() {
        return Saved.all(Stream.concat(covered.stream(), frameHeaps.stream())
                .map(Driver::save)
                .toList());
    }

    void verify() {
        journal.begin("the manager", "verify");
        memory.verify();
        visit("compare with the model", Driver::check);
        journal.count("verify everything");
    }

    /** Throws if anything has leaked. */
    void close() {
        visit("close", Driver::close);
        journal.begin("the manager", "close");
        memory.close();
    }

    /** Frees what it can after a failure. The drivers go first, since their pins and jobs would keep the manager open. */
    void abandon(Throwable failure) {
        all.forEach(driver -> attempt(driver::close, failure));
        attempt(memory::closeWithoutLeakCheck, failure);
    }

    private static void attempt(Runnable step, Throwable failure) {
        try {
            step.run();
        } catch (RuntimeException | AssertionError e) {
            failure.addSuppressed(e);
        }
    }

    private void visit(String action, Consumer<Driver> body) {
        for (Driver driver : all) {
            journal.begin(driver.name, action);
            body.accept(driver);
        }
    }
}
