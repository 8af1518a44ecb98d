package dev.noalloc.bench.demo;

import static dev.noalloc.bench.demo.Pasture.cellAt;
import static dev.noalloc.bench.demo.Pasture.column;
import static dev.noalloc.bench.demo.Pasture.row;
import static dev.noalloc.bench.demo.Pasture.wrap;

import dev.noalloc.collections.NativeBitSet;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeIntLongMultiMap;
import dev.noalloc.collections.NativePool;
import dev.noalloc.collections.Struct;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobContext;
import dev.noalloc.jobs.JobCounter;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.FrameHeap;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/**
 * Creatures as structs in a native pool, each with a list of its own. Three parallel-for jobs sort them into cells, plan for
 * them and move them. All their state hangs from two roots, so the herd needs no code for a rollback or a load.
 */
final class ToolkitHerd extends Herd {
    static final String ROUTES_HEAP = "routes";
    static final long ROUTES_BYTES = 1 << 20;

    /** The friend is an id in the pool, and the route is the handle of a native list. */
    @Struct
    record Creature(int x, int y, int vx, int vy, long friend, long route) {}

    private final GeneralHeap routes;
    private final FrameHeap temp;

    // Roots. The views follow them through every restore.
    private final NativePool<CreatureView> creatures;
    private final NativeBitSet rocks;

    // Made anew in each frame, so no snapshot holds them.
    private final NativeIntLongMultiMap idsByCell;
    private final NativeIntList greeters;

    /** Bound to one creature's route after another. */
    private final NativeIntList route;

    private final ToolkitPathFinder paths;
    private final JobScheduler jobs;
    private final JobCounter steps;
    private final Job locate;
    private final Job plan;
    private final Job move;

    // These change only while no job runs.
    private int frame;
    private ByteBuffer inputs = Players.newInputs();

    ToolkitHerd(MemoryManager memory) {
        routes = memory.generalHeap(ROUTES_HEAP);
        routes.reserve(CREATURES, CREATURES);
        temp = memory.temp();
        creatures = NativePool.root(memory.persistent(), "creatures", CreatureView.TYPE, CREATURES);
        rocks = NativeBitSet.root(memory.persistent(), "rocks", Pasture.CELLS);
        IntStream.range(0, Pasture.CELLS).filter(Pasture::isRock).forEach(rocks::set);
        idsByCell = NativeIntLongMultiMap.unbound(memory);
        greeters = NativeIntList.unbound(memory);
        route = NativeIntList.unbound(memory);
        paths = new ToolkitPathFinder(memory, rocks);
        jobs = JobScheduler.create(memory);
        steps = jobs.newCounter();
        locate = jobs.define("locate")
                .reads(creatures)
                .appends(idsByCell)
                .batchSize(512)
                .parallelFor(this::locate);
        plan = paths.declareIn(jobs.define("plan"))
                .reads(creatures)
                .writesHeap(routes)
                .local(route)
                .adds(steps)
                .batchSize(1)
                .parallelFor(this::plan);
        move = jobs.define("move")
                .writes(creatures)
                .reads(idsByCell, rocks)
                .writesHeap(routes)
                .local(route)
                .appends(greeters)
                .batchSize(512)
                .parallelFor(this::move);
        populate();
    }

    @Override
    void spawn(int x, int y, int vx, int vy) {
        route.create(routes, ROUTE_CELLS);
        int index = creatures.indexOf(creatures.acquire());
        CreatureView c = creatures.values();
        c.setRoute(index, route.handle());
        c.setX(index, x);
        c.setY(index, y);
        c.setVx(index, vx);
        c.setVy(index, vy);
    }

    @Override
    void kill(int index) {
        routes.free(creatures.values().route(index));
        creatures.releaseAt(index);
    }

    @Override
    void roam(int frame, ByteBuffer inputs) {
        this.frame = frame;
        this.inputs = inputs;
        idsByCell.create(temp, CREATURES);
        greeters.create(temp, CREATURES);
        // The first two run side by side. The third waits, because it writes what they read.
        locate.schedule(CREATURES);
        plan.schedule(Players.COUNT);
        move.schedule(CREATURES);
        jobs.completeAll();
        greeters.forEach(this, Herd::record);
        record(steps.reset());
    }

    private void locate(JobContext context, int from, int to) {
        NativePool<CreatureView> herd = context.read(creatures);
        NativeIntLongMultiMap cells = context.append(idsByCell);
        for (int i = from; i < to; i++) {
            cells.add(cellOf(herd.values(), i), herd.idAt(i));
        }
    }

    private void plan(JobContext context, int from, int to) {
        NativePool<CreatureView> herd = context.read(creatures);
        CreatureView c = herd.values();
        NativeIntList cells = context.local(route);
        for (int player = from; player < to; player++) {
            int i = planner(frame, player);
            int pointedAt = Players.get(inputs, player);
            int friend = herd.indexOf(c.friend(i));
            int goal = pointedAt != Players.NO_CELL || friend < 0 ? pointedAt : cellOf(c, friend);
            if (goal != Players.NO_CELL) {
                cells.bind(c.route(i));
                context.add(steps, paths.plan(context, cellOf(c, i), goal, cells));
            }
        }
    }

    private void move(JobContext context, int from, int to) {
        CreatureView c = context.write(creatures).values();
        NativeBitSet blocked = context.read(rocks);
        for (int i = from; i < to; i++) {
            int before = cellOf(c, i);
            int x = wrap(c.x(i) + c.vx(i));
            int y = wrap(c.y(i) + c.vy(i));
            int cell = cellAt(x, y);
            if (cell != before && blocked.get(cell)) {
                int vx = c.vx(i);
                c.setVx(i, -c.vy(i));
                c.setVy(i, vx);
                continue;
            }
            c.setX(i, x);
            c.setY(i, y);
            if (cell != before) {
                steer(context.local(route), c, i, cell);
                greet(context, c, i, cell);
            }
        }
    }

    private static void steer(NativeIntList cells, CreatureView c, int i, int cell) {
        cells.bind(c.route(i));
        if (!cells.isEmpty() && cells.get(0) == cell) {
            cells.removeAt(0);
        }
        if (!cells.isEmpty()) {
            c.setVx(i, speedTowards(column(cell), column(cells.get(0))));
            c.setVy(i, speedTowards(row(cell), row(cells.get(0))));
        }
    }

    private void greet(JobContext context, CreatureView c, int i, int cell) {
        NativeIntLongMultiMap neighbours = context.read(idsByCell);
        int last = -1;
        for (int at = neighbours.first(cell); at >= 0; at = neighbours.next(at)) {
            last = at;
        }
        if (last >= 0) {
            c.setFriend(i, neighbours.valueAt(last));
            context.append(greeters).add(i);
        }
    }

    private static int cellOf(CreatureView c, int index) {
        return cellAt(c.x(index), c.y(index));
    }

    /** The roots, and the routes that they lead to, end with the manager. */
    @Override
    public void close() {
        jobs.close();
    }
}
