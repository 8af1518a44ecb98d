package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.Heap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Game logic in small methods, each of which reaches from one struct to another. */
@Row(group = "workloads", title = "fight: let 20,000 fighters chase and strike their targets, per fighter")
@OperationsPerInvocation(Fight.FIGHTERS)
@Summarised
public class Fight extends Kernel {
    static final int FIGHTERS = 20_000;
    private static final int TEAMS = 50;
    private static final int RELOAD_TURNS = 64;
    private static final float PACE = 1e-6f;

    @Struct
    record Fighter(float x, float y, float health, int target, int cooldown, int team) {}

    static final class PlainFighter {
        float x;
        float y;
        float health;
        int target;
        int cooldown;
        int team;
    }

    private final float[] xs = Inputs.randomFloats(1, FIGHTERS, 0, 1);
    private final int[] targets = Inputs.randomInts(2, FIGHTERS, FIGHTERS);
    private final int[] cooldowns = Inputs.randomInts(3, FIGHTERS, RELOAD_TURNS);
    private final int[] teams = Inputs.randomInts(4, FIGHTERS, TEAMS);

    @Override
    LongSupplier onNoalloc(Heap heap) {
        FighterView army =
                NativeArray.allocate(heap, FighterView.TYPE, FIGHTERS).values();
        for (int i = 0; i < FIGHTERS; i++) {
            army.set(i, new Fighter(xs[i], 0, 0, targets[i], cooldowns[i], teams[i]));
        }
        var strikers = NativeIntList.allocate(heap, FIGHTERS);
        return () -> turn(army, strikers);
    }

    private static long turn(FighterView army, NativeIntList strikers) {
        strikers.clear();
        for (int i = 0; i < army.size(); i++) {
            chase(army, i);
            if (strike(army, i)) {
                strikers.add(i);
            }
        }
        return strikers.size() + (long) Float.floatToRawIntBits(army.x(0));
    }

    private static void chase(FighterView army, int i) {
        int target = army.target(i);
        float dx = army.x(target) - army.x(i);
        float dy = army.y(target) - army.y(i);
        army.setX(i, army.x(i) + dx * PACE);
        army.setY(i, army.y(i) + dy * PACE);
    }

    private static boolean strike(FighterView army, int i) {
        army.setCooldown(i, army.cooldown(i) - 1);
        if (army.cooldown(i) > 0 || army.team(i) == army.team(army.target(i))) {
            return false;
        }
        army.setCooldown(i, RELOAD_TURNS);
        army.setHealth(army.target(i), army.health(army.target(i)) - 1);
        return true;
    }

    @Override
    LongSupplier inPlainJava() {
        PlainFighter[] army = new PlainFighter[FIGHTERS];
        for (int i = 0; i < FIGHTERS; i++) {
            army[i] = new PlainFighter();
            army[i].x = xs[i];
            army[i].target = targets[i];
            army[i].cooldown = cooldowns[i];
            army[i].team = teams[i];
        }
        var strikers = new IntArrayList(FIGHTERS);
        return () -> turn(army, strikers);
    }

    private static long turn(PlainFighter[] army, IntArrayList strikers) {
        strikers.clear();
        for (int i = 0; i < army.length; i++) {
            chase(army, army[i]);
            if (strike(army, army[i])) {
                strikers.add(i);
            }
        }
        return strikers.size() + (long) Float.floatToRawIntBits(army[0].x);
    }

    private static void chase(PlainFighter[] army, PlainFighter fighter) {
        PlainFighter target = army[fighter.target];
        float dx = target.x - fighter.x;
        float dy = target.y - fighter.y;
        fighter.x += dx * PACE;
        fighter.y += dy * PACE;
    }

    private static boolean strike(PlainFighter[] army, PlainFighter fighter) {
        fighter.cooldown--;
        if (fighter.cooldown > 0 || fighter.team == army[fighter.target].team) {
            return false;
        }
        fighter.cooldown = RELOAD_TURNS;
        army[fighter.target].health -= 1;
        return true;
    }
}
