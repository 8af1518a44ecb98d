package dev.noalloc.bench.jmh.game;

import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativePool;
import dev.noalloc.collections.Struct;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.MemoryManager;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/**
 * A loop of 42 struct accesses over two pools. A missile keeps its target's id and asks for the index in each frame,
 * where a plain one keeps a reference. One ship is replaced in each frame, so targets are lost.
 */
@Row(group = "game", title = "homing: steer 10,000 pooled missiles at 1,000 pooled ships, per missile")
@OperationsPerInvocation(GameLoop.ENTITIES)
public class Homing extends GameLoop {
    private static final int SHIPS = 1000;
    private static final int SIDE = 100;
    private static final int RELOAD_FRAMES = 10;
    private static final int FULL_TANK = 80;

    enum Phase {
        RELOADING,
        SEEKING,
        SPENT
    }

    @Struct
    record Ship(Point at, float radius, boolean cloaked) {}

    @Struct
    record Missile(
            Phase phase,
            boolean locked,
            long target,
            Point silo,
            Point at,
            Point velocity,
            int fuel,
            int timer,
            int hits) {}

    private final List<Ship> shipyard = spawn(
            SHIPS, random -> new Ship(Point.random(random, SIDE), random.nextFloat(2, 5), random.nextInt(8) == 0));

    private static List<Missile> missiles() {
        return spawn(ENTITIES, random -> {
            Point silo = Point.random(random, SIDE);
            int timer = random.nextInt(1, FULL_TANK);
            return new Missile(Phase.RELOADING, false, NativePool.NONE, silo, silo, Point.ZERO, FULL_TANK, timer, 0);
        });
    }

    @Override
    World onNoalloc(MemoryManager memory, JobScheduler jobs, boolean inJob) {
        var ships = NativePool.allocate(memory.persistent(), ShipView.TYPE, 16);
        var missiles = NativePool.allocate(memory.persistent(), MissileView.TYPE, 16);
        shipyard.forEach(ship -> ships.values().set(ships.indexOf(ships.acquire()), ship));
        missiles().forEach(missile -> missiles.values().set(missiles.indexOf(missiles.acquire()), missile));
        return new World() {
            private int now;
            private final Job job = jobs.define("homing")
                    .writes(missiles)
                    .reads(ships)
                    .parallelFor(
                            (ctx, from, to) -> update(ctx.write(missiles).values(), ctx.read(ships), from, to, now));

            @Override
            public long step(int frame) {
                now = frame;
                ships.releaseAt(frame % SHIPS);
                ships.values().set(ships.indexOf(ships.acquire()), shipyard.get(frame % SHIPS));
                if (inJob) {
                    jobs.complete(job.schedule(missiles.size()));
                } else {
                    update(missiles.values(), ships, 0, missiles.size(), frame);
                }
                return Float.floatToRawIntBits(missiles.values().atX(frame % ENTITIES));
            }

            @Override
            public Object describe(int index) {
                Missile m = missiles.values().get(index);
                return List.of(m.phase(), m.locked(), m.at(), m.velocity(), m.fuel(), m.timer(), m.hits());
            }
        };
    }

    private static void update(MissileView m, NativePool<ShipView> ships, int from, int to, int frame) {
        ShipView s = ships.values();
        for (int i = from; i < to; i++) {
            if (m.phase(i) == Phase.RELOADING) {
                m.setTimer(i, m.timer(i) - 1);
                if (m.timer(i) == 0) {
                    m.setTarget(i, ships.idAt((i + frame) % ships.size()));
                    m.setPhase(i, Phase.SEEKING);
                }
                continue;
            }
            int target = ships.indexOf(m.target(i));
            m.setLocked(i, target >= 0 && !s.cloaked(target));
            if (m.locked(i)) {
                float dx = s.atX(target) - m.atX(i);
                float dy = s.atY(target) - m.atY(i);
                float distance = Math.abs(dx) + Math.abs(dy);
                if (distance < s.radius(target)) {
                    m.setHits(i, m.hits(i) + 1);
                    m.setPhase(i, Phase.SPENT);
                } else {
                    float pull = 0.15f / distance;
                    m.setVelocityX(i, 0.9f * m.velocityX(i) + pull * dx);
                    m.setVelocityY(i, 0.9f * m.velocityY(i) + pull * dy);
                }
            }
            m.setAtX(i, m.atX(i) + m.velocityX(i));
            m.setAtY(i, m.atY(i) + m.velocityY(i));
            m.setFuel(i, m.fuel(i) - 1);
            if (m.phase(i) == Phase.SPENT || m.fuel(i) == 0) {
                m.setAtX(i, m.siloX(i));
                m.setAtY(i, m.siloY(i));
                m.setVelocityX(i, 0);
                m.setVelocityY(i, 0);
                m.setFuel(i, FULL_TANK);
                m.setTimer(i, RELOAD_FRAMES);
                m.setLocked(i, false);
                m.setPhase(i, Phase.RELOADING);
            }
        }
    }

    @Override
    World inPlainJava() {
        PlainShip[] ships = shipyard.stream().map(PlainShip::new).toArray(PlainShip[]::new);
        PlainMissile[] missiles = missiles().stream().map(PlainMissile::new).toArray(PlainMissile[]::new);
        return new World() {
            @Override
            public long step(int frame) {
                ships[frame % SHIPS].sunk = true;
                ships[frame % SHIPS] = ships[SHIPS - 1];
                ships[SHIPS - 1] = new PlainShip(shipyard.get(frame % SHIPS));
                update(missiles, ships, frame);
                return Float.floatToRawIntBits(missiles[frame % ENTITIES].x);
            }

            @Override
            public Object describe(int index) {
                PlainMissile m = missiles[index];
                return List.of(m.phase, m.locked, new Point(m.x, m.y), new Point(m.vx, m.vy), m.fuel, m.timer, m.hits);
            }
        };
    }

    private static void update(PlainMissile[] missiles, PlainShip[] ships, int frame) {
        for (int i = 0; i < missiles.length; i++) {
            PlainMissile m = missiles[i];
            if (m.phase == Phase.RELOADING) {
                if (--m.timer == 0) {
                    m.target = ships[(i + frame) % ships.length];
                    m.phase = Phase.SEEKING;
                }
                continue;
            }
            PlainShip target = m.target;
            if (target != null && !target.sunk && !target.cloaked) {
                m.locked = true;
                float dx = target.x - m.x;
                float dy = target.y - m.y;
                float distance = Math.abs(dx) + Math.abs(dy);
                if (distance < target.radius) {
                    m.hits++;
                    m.phase = Phase.SPENT;
                } else {
                    float pull = 0.15f / distance;
                    m.vx = 0.9f * m.vx + pull * dx;
                    m.vy = 0.9f * m.vy + pull * dy;
                }
            } else {
                m.locked = false;
            }
            m.x += m.vx;
            m.y += m.vy;
            m.fuel--;
            if (m.phase == Phase.SPENT || m.fuel == 0) {
                m.x = m.siloX;
                m.y = m.siloY;
                m.vx = 0;
                m.vy = 0;
                m.fuel = FULL_TANK;
                m.timer = RELOAD_FRAMES;
                m.locked = false;
                m.phase = Phase.RELOADING;
            }
        }
    }

    private static final class PlainShip {
        final float x;
        final float y;
        final float radius;
        final boolean cloaked;
        boolean sunk;

        PlainShip(Ship ship) {
            x = ship.at().x();
            y = ship.at().y();
            radius = ship.radius();
            cloaked = ship.cloaked();
        }
    }

    private static final class PlainMissile {
        final float siloX;
        final float siloY;
        Phase phase;
        boolean locked;

        @Nullable
        PlainShip target;

        float x;
        float y;
        float vx;
        float vy;
        int fuel;
        int timer;
        int hits;

        PlainMissile(Missile missile) {
            siloX = missile.silo().x();
            siloY = missile.silo().y();
            phase = missile.phase();
            x = missile.at().x();
            y = missile.at().y();
            fuel = missile.fuel();
            timer = missile.timer();
        }
    }
}
