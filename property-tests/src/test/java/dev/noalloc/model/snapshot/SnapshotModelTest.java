package dev.noalloc.model.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.GrowableCollection;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.RollbackRing;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.StackHeap;
import dev.noalloc.model.memory.Steps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.ActionChain;

class SnapshotModelTest {
    private static final int RING = 4;

    /** What the manager should hold. The views in it were made before any restore that brings it back. */
    record Held(Bag.Family family, Bag bag, long handle, List<Integer> numbers) {}

    record Saved(long frame, long checksum, List<Held> held, Set<Bag.Family> rootNames) {}

    static final class Model {
        final MemoryManager memory = MemoryManager.builder()
                .temp(1 << 18)
                .generalHeap("world", 1 << 20)
                .stackHeap("level", 1 << 18)
                .build();
        final GeneralHeap world = memory.generalHeap("world");
        final RollbackRing ring = RollbackRing.create(memory, RING);
        final Map<Long, Saved> inRing = new HashMap<>();
        final List<Map.Entry<Snapshot, Saved>> kept = new ArrayList<>();
        final Map<Bag.Family, Bag> roots = new EnumMap<>(Bag.Family.class);
        List<Held> held = new ArrayList<>();

        /** Those of the present state, whether the root is open or closed. */
        Set<Bag.Family> rootNames = new HashSet<>();

        /** Open roots that a rollback has gone back before. */
        List<Bag.Family> undone = new ArrayList<>();

        final Set<Snapshot> fromFiles = new HashSet<>();

        void root(SplittableRandom random) {
            Bag.Family family = pick(List.of(Bag.Family.values()), random);
            Bag found = family.root(world, random.nextInt(4));
            Bag bag = roots.computeIfAbsent(family, first -> found);
            assertThat(found.view()).isSameAs(bag.view());
            if (held.stream().noneMatch(each -> each.bag.equals(bag))) {
                holdNewRoot(family);
            }
        }

        private void holdNewRoot(Bag.Family family) {
            held.add(new Held(family, roots.get(family), memory.root(family.name()), List.of()));
            rootNames.add(family);
            undone.remove(family);
        }

        private boolean isRoot(Held each) {
            return each.bag.equals(roots.get(each.family));
        }

        void create(SplittableRandom random) {
            Bag.Family family = pick(List.of(Bag.Family.values()), random);
            StackHeap level = memory.stackHeap("level");
            Heap heap = pick(List.of(world, world, world, level, level.opposite()), random);
            // On a stack only the top block can grow.
            Bag bag = family.allocate(heap, heap instanceof StackHeap ? Bag.MAX_SIZE : random.nextInt(4));
            held.add(new Held(family, bag, bag.view().handle(), List.of()));
        }

        void change(SplittableRandom random) {
            if (held.isEmpty()) {
                return;
            }
            int index = random.nextInt(held.size());
            Held old = held.get(index);
            List<Integer> numbers = new ArrayList<>(old.numbers);
            for (int left = random.nextInt(16); left > 0; left--) {
                int number = 1 + random.nextInt(1 << 20);
                if (random.nextInt(3) == 0 && !numbers.isEmpty()) {
                    Object removed = old.bag.remove(random.nextInt(numbers.size()));
                    assertThat(numbers.remove(removed)).isTrue();
                } else if (numbers.size() < Bag.MAX_SIZE && !numbers.contains(number)) {
                    old.bag.add().accept(number);
                    numbers.add(number);
                }
            }
            held.set(index, new Held(old.family, old.bag, old.handle, numbers));
        }

        void shrink(SplittableRandom random) {
            List<Held> inWorld =
                    held.stream().filter(each -> world.isLive(each.handle)).toList();
            if (inWorld.isEmpty()) {
                return;
            }
            Held victim = pick(inWorld, random);
            if (random.nextInt(3) == 0 && victim.bag.view() instanceof GrowableCollection growable) {
                growable.trim();
            } else {
                victim.bag.view().close();
                held.remove(victim);
            }
        }

        void compact(SplittableRandom random) {
            world.compact(random.nextInt(4000));
        }

        void endFrame() {
            ring.save();
            inRing.put(memory.frame(), saved());
            memory.endFrame();
        }

        void rollBack(SplittableRandom random) {
            if (ring.size() > 0) {
                long frame = ring.newestFrame() - random.nextInt(ring.size());
                ring.rollBackTo(frame);
                arriveAt(inRing.get(frame), false);
            }
        }

        void keep(SplittableRandom random) {
            Snapshot snapshot = memory.snapshot();
            if (random.nextInt(3) == 0) {
                snapshot = throughAFile(snapshot);
                fromFiles.add(snapshot);
            }
            kept.add(Map.entry(snapshot, saved()));
        }

        void restore(SplittableRandom random) {
            if (!kept.isEmpty()) {
                Map.Entry<Snapshot, Saved> choice = pick(kept, random);
                memory.restore(choice.getKey());
                ring.clear();
                arriveAt(choice.getValue(), fromFiles.contains(choice.getKey()));
            }
        }

        /** Makes the same calls twice from one snapshot. */
        void replay(SplittableRandom random) {
            Snapshot start = memory.snapshot();
            Saved saved = saved();
            long seed = random.nextLong();
            play(new SplittableRandom(seed));
            Snapshot first = memory.snapshot();
            long checksum = memory.checksum();
            memory.restore(start);
            arriveAt(saved, false);
            play(new SplittableRandom(seed));
            assertThat(memory.snapshot().firstDifference(first)).isEmpty();
            assertThat(memory.checksum()).isEqualTo(checksum);
        }

        private void play(SplittableRandom random) {
            for (int i = 0; i < 2; i++) {
                create(random);
                change(random);
                shrink(random);
                compact(random);
            }
        }

        private Saved saved() {
            return new Saved(memory.frame(), memory.checksum(), List.copyOf(held), Set.copyOf(rootNames));
        }

        private void arriveAt(Saved saved, boolean byLoad) {
            held.stream().filter(this::isRoot).forEach(each -> undone.add(each.family));
            undone.removeAll(saved.rootNames);
            List<Bag.Family> madeAnew = byLoad ? List.copyOf(undone) : List.of();
            assertThat(memory.checksum() == saved.checksum).isEqualTo(madeAnew.isEmpty());
            assertThat(memory.frame()).isEqualTo(saved.frame);
            for (Held abandoned : held) {
                boolean survives = saved.held.stream().map(Held::bag).anyMatch(abandoned.bag::equals);
                assertThat(abandoned.bag.view().isLive())
                        .isEqualTo(survives || (isRoot(abandoned) && madeAnew.contains(abandoned.family)));
            }
            held = new ArrayList<>(saved.held);
            rootNames = new HashSet<>(saved.rootNames);
            madeAnew.forEach(this::holdNewRoot);
        }

        void check() {
            memory.verify();
            for (Held each : held) {
                each.bag.view().verify();
                assertThat(each.bag.view().handle()).isEqualTo(each.handle);
                assertThat(canonical(each.family, each.bag.contents())).isEqualTo(canonical(each.family, each.numbers));
            }
        }

        void close() {
            held.reversed().stream()
                    .filter(each -> !isRoot(each))
                    .forEach(each -> each.bag.view().close());
            memory.close();
        }
    }

    private static List<Integer> canonical(Bag.Family family, List<Integer> numbers) {
        return family.isOrdered() ? numbers : numbers.stream().sorted().toList();
    }

    private static <T> T pick(List<T> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Snapshot throughAFile(Snapshot snapshot) {
        try {
            Path file = Files.createTempFile("model", ".snapshot");
            try {
                snapshot.writeTo(file);
                return Snapshot.readFrom(file);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Property(seed = "7", tries = 20)
    void everyContainerSurvivesCompactionSnapshotsAndRestores(@ForAll("chains") ActionChain<Model> chain) {
        chain.withInvariant(Model::check).run().close();
    }

    @Provide
    Arbitrary<ActionChain<Model>> chains() {
        return new Steps<>(Model::new, 200)
                .with(12, "create", Model::create)
                .with(6, "root", Model::root)
                .with(30, "change", Model::change)
                .with(6, "trim or close", Model::shrink)
                .with(5, "compact", Model::compact)
                .with(8, "end frame", (model, random) -> model.endFrame())
                .with(3, "roll back", Model::rollBack)
                .with(4, "snapshot", Model::keep)
                .with(2, "restore", Model::restore)
                .with(2, "replay", Model::replay)
                .chain();
    }
}
