package dev.noalloc.bench.jmh.game;

import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeList;
import dev.noalloc.collections.Struct;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.MemoryManager;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Each unit keeps the handle of a list of 0 to 12 weights, to which the loop binds one view. Plain Java has an {@code IntArrayList[]}. */
@Row(group = "game", title = "cargo: add up the nested list of each of 10,000 units, per unit")
@OperationsPerInvocation(GameLoop.ENTITIES)
public class Cargo extends GameLoop {
    private static final int FIRST_CAPACITY = 4;

    @Struct
    record Unit(long cargo, int load) {}

    private static List<int[]> weights() {
        return spawn(ENTITIES, random -> random.ints(random.nextInt(13), 1, 100).toArray());
    }

    @Override
    World onNoalloc(MemoryManager memory, JobScheduler jobs, boolean inJob) {
        var units = NativeList.allocate(memory.persistent(), UnitView.TYPE, 16);
        NativeIntList cargo = NativeIntList.unbound(memory);
        for (int[] weights : weights()) {
            cargo.create(memory.persistent(), FIRST_CAPACITY);
            Arrays.stream(weights).forEach(cargo::add);
            units.values().setCargo(units.add(), cargo.handle());
        }
        Job job = jobs.define("cargo")
                .writes(units)
                .readsHeap(memory.persistent())
                .local(cargo)
                .parallelFor((ctx, from, to) -> weigh(ctx.write(units).values(), ctx.local(cargo), from, to));
        return new World() {
            @Override
            public long step(int frame) {
                if (inJob) {
                    jobs.complete(job.schedule(units.size()));
                } else {
                    weigh(units.values(), cargo, 0, units.size());
                }
                return units.values().load(frame % ENTITIES);
            }

            @Override
            public Object describe(int index) {
                return units.values().load(index);
            }
        };
    }

    private static void weigh(UnitView units, NativeIntList cargo, int from, int to) {
        for (int i = from; i < to; i++) {
            cargo.bind(units.cargo(i));
            int load = 0;
            for (int item = 0; item < cargo.size(); item++) {
                load += cargo.get(item);
            }
            units.setLoad(i, load);
        }
    }

    @Override
    World inPlainJava() {
        IntArrayList[] cargoes = new IntArrayList[ENTITIES];
        List<int[]> weights = weights();
        for (int i = 0; i < ENTITIES; i++) {
            cargoes[i] = new IntArrayList(FIRST_CAPACITY);
            Arrays.stream(weights.get(i)).forEach(cargoes[i]::add);
        }
        int[] loads = new int[ENTITIES];
        return new World() {
            @Override
            public long step(int frame) {
                weigh(cargoes, loads);
                return loads[frame % ENTITIES];
            }

            @Override
            public Object describe(int index) {
                return loads[index];
            }
        };
    }

    private static void weigh(IntArrayList[] cargoes, int[] loads) {
        for (int i = 0; i < cargoes.length; i++) {
            IntArrayList cargo = cargoes[i];
            int load = 0;
            for (int item = 0; item < cargo.size(); item++) {
                load += cargo.getInt(item);
            }
            loads[i] = load;
        }
    }
}
