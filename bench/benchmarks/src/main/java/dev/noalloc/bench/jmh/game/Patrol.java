package dev.noalloc.bench.jmh.game;

import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeList;
import dev.noalloc.collections.Struct;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.MemoryManager;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** A state machine of 41 struct accesses, in a method that a loop calls for each guard. */
@Row(group = "game", title = "patrol: let 10,000 guards walk their routes and chase a thief, per guard")
@OperationsPerInvocation(GameLoop.ENTITIES)
public class Patrol extends GameLoop {
    private static final int SIDE = 100;
    private static final int SIGHT = 20;
    private static final int WAIT_FRAMES = 20;
    private static final int FULL_STAMINA = 40;

    enum Stance {
        WALKING,
        WAITING,
        CHASING,
        RESTING
    }

    @Struct
    @SuppressWarnings("ArrayRecordComponent") // An inline list is declared as an array.
    record Guard(
            Stance stance,
            boolean armed,
            boolean facingLeft,
            Point at,
            Point velocity,
            float speed,
            int stamina,
            int waitFrames,
            int nextStop,
            @Struct.Capacity(6) Point[] route) {}

    private static List<Guard> guards() {
        return spawn(ENTITIES, random -> {
            Point[] route = new Point[random.nextInt(2, 7)];
            Arrays.setAll(route, stop -> Point.random(random, SIDE));
            float speed = random.nextFloat(0.4f, 0.8f);
            boolean armed = random.nextInt(4) > 0;
            Point at = Point.random(random, SIDE);
            return new Guard(Stance.WALKING, armed, false, at, Point.ZERO, speed, FULL_STAMINA, 0, 0, route);
        });
    }

    private static float thiefX(int frame) {
        return Math.abs(frame % (2 * SIDE) - SIDE);
    }

    private static float thiefY(int frame) {
        return Math.abs(frame / 3 % (2 * SIDE) - SIDE);
    }

    @Override
    World onNoalloc(MemoryManager memory, JobScheduler jobs, boolean inJob) {
        var guards = NativeList.allocate(memory.persistent(), GuardView.TYPE, 16);
        guards().forEach(guard -> guards.values().set(guards.add(), guard));
        return new World() {
            private int now;
            private final Job job = jobs.define("patrol")
                    .writes(guards)
                    .parallelFor((ctx, from, to) -> updateAll(ctx.write(guards).values(), from, to, now));

            @Override
            public long step(int frame) {
                now = frame;
                if (inJob) {
                    jobs.complete(job.schedule(guards.size()));
                } else {
                    updateAll(guards.values(), 0, guards.size(), frame);
                }
                return Float.floatToRawIntBits(guards.values().atX(frame % ENTITIES));
            }

            @Override
            public Object describe(int index) {
                return guards.values().get(index);
            }
        };
    }

    private static void updateAll(GuardView guards, int from, int to, int frame) {
        float thiefX = thiefX(frame);
        float thiefY = thiefY(frame);
        for (int i = from; i < to; i++) {
            update(guards, i, thiefX, thiefY);
        }
    }

    private static void update(GuardView g, int i, float thiefX, float thiefY) {
        float dx = thiefX - g.atX(i);
        float dy = thiefY - g.atY(i);
        boolean near = dx * dx + dy * dy < SIGHT * SIGHT;
        if (near && g.armed(i) && g.stance(i) != Stance.RESTING) {
            g.setStance(i, Stance.CHASING);
        }
        switch (g.stance(i)) {
            case WALKING -> {
                int stop = g.nextStop(i);
                dx = g.routeX(i, stop) - g.atX(i);
                dy = g.routeY(i, stop) - g.atY(i);
                if (dx * dx + dy * dy < 1) {
                    g.setNextStop(i, (stop + 1) % g.routeSize(i));
                    g.setWaitFrames(i, WAIT_FRAMES);
                    g.setStance(i, Stance.WAITING);
                }
            }
            case WAITING -> {
                dx = 0;
                dy = 0;
                g.setWaitFrames(i, g.waitFrames(i) - 1);
                if (g.waitFrames(i) == 0) {
                    g.setStance(i, Stance.WALKING);
                }
            }
            case CHASING -> {
                g.setStamina(i, g.stamina(i) - 1);
                if (g.stamina(i) <= 0) {
                    g.setStance(i, Stance.RESTING);
                } else if (!near) {
                    g.setStance(i, Stance.WALKING);
                }
            }
            case RESTING -> {
                dx = 0;
                dy = 0;
                g.setStamina(i, g.stamina(i) + 2);
                if (g.stamina(i) >= FULL_STAMINA) {
                    g.setStance(i, Stance.WALKING);
                }
            }
        }
        float pull = 0.2f * g.speed(i) / (Math.abs(dx) + Math.abs(dy) + 0.01f);
        g.setVelocityX(i, 0.8f * g.velocityX(i) + pull * dx);
        g.setVelocityY(i, 0.8f * g.velocityY(i) + pull * dy);
        g.setAtX(i, g.atX(i) + g.velocityX(i));
        g.setAtY(i, g.atY(i) + g.velocityY(i));
        g.setFacingLeft(i, g.velocityX(i) < 0);
    }

    @Override
    World inPlainJava() {
        PlainGuard[] guards = guards().stream().map(PlainGuard::new).toArray(PlainGuard[]::new);
        return new World() {
            @Override
            public long step(int frame) {
                float thiefX = thiefX(frame);
                float thiefY = thiefY(frame);
                for (PlainGuard guard : guards) {
                    guard.update(thiefX, thiefY);
                }
                return Float.floatToRawIntBits(guards[frame % ENTITIES].x);
            }

            @Override
            public Object describe(int index) {
                return guards[index].toRecord();
            }
        };
    }

    private static final class PlainGuard {
        final boolean armed;
        final float speed;
        final Point[] route;
        Stance stance;
        boolean facingLeft;
        float x;
        float y;
        float vx;
        float vy;
        int stamina;
        int waitFrames;
        int nextStop;

        PlainGuard(Guard guard) {
            armed = guard.armed();
            speed = guard.speed();
            route = guard.route();
            stance = guard.stance();
            x = guard.at().x();
            y = guard.at().y();
            stamina = guard.stamina();
        }

        void update(float thiefX, float thiefY) {
            float dx = thiefX - x;
            float dy = thiefY - y;
            boolean near = dx * dx + dy * dy < SIGHT * SIGHT;
            if (near && armed && stance != Stance.RESTING) {
                stance = Stance.CHASING;
            }
            switch (stance) {
                case WALKING -> {
                    dx = route[nextStop].x() - x;
                    dy = route[nextStop].y() - y;
                    if (dx * dx + dy * dy < 1) {
                        nextStop = (nextStop + 1) % route.length;
                        waitFrames = WAIT_FRAMES;
                        stance = Stance.WAITING;
                    }
                }
                case WAITING -> {
                    dx = 0;
                    dy = 0;
                    if (--waitFrames == 0) {
                        stance = Stance.WALKING;
                    }
                }
                case CHASING -> {
                    if (--stamina <= 0) {
                        stance = Stance.RESTING;
                    } else if (!near) {
                        stance = Stance.WALKING;
                    }
                }
                case RESTING -> {
                    dx = 0;
                    dy = 0;
                    stamina += 2;
                    if (stamina >= FULL_STAMINA) {
                        stance = Stance.WALKING;
                    }
                }
            }
            float pull = 0.2f * speed / (Math.abs(dx) + Math.abs(dy) + 0.01f);
            vx = 0.8f * vx + pull * dx;
            vy = 0.8f * vy + pull * dy;
            x += vx;
            y += vy;
            facingLeft = vx < 0;
        }

        Guard toRecord() {
            Point at = new Point(x, y);
            Point velocity = new Point(vx, vy);
            return new Guard(stance, armed, facingLeft, at, velocity, speed, stamina, waitFrames, nextStop, route);
        }
    }
}
