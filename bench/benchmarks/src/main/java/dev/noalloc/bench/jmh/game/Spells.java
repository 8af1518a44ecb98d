package dev.noalloc.bench.jmh.game;

import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeList;
import dev.noalloc.collections.Struct;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.MemoryManager;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** A loop of 40 struct accesses, which adds to each hero's inline list of effects, removes from it, and lists the casters. */
@Row(group = "game", title = "spells: apply and renew the effects on 10,000 heroes, per hero")
@OperationsPerInvocation(GameLoop.ENTITIES)
public class Spells extends GameLoop {
    private static final int MAX_EFFECTS = 4;
    private static final int SPELL_COST = 15;
    private static final Kind[] KINDS = Kind.values();

    enum Kind {
        POISON,
        HEALING,
        STUN
    }

    @Struct
    record Meter(float now, float most) {}

    @Struct
    record Effect(Kind kind, int framesLeft, float strength) {}

    @Struct
    @SuppressWarnings("ArrayRecordComponent") // An inline list is declared as an array.
    record Hero(
            boolean stunned,
            Meter health,
            Meter mana,
            int level,
            int cooldown,
            int deaths,
            @Struct.Capacity(MAX_EFFECTS) Effect[] effects) {}

    private static List<Hero> heroes() {
        return spawn(ENTITIES, random -> {
            Meter health = new Meter(random.nextInt(1, 50), random.nextInt(50, 100));
            Meter mana = new Meter(random.nextInt(30), random.nextInt(30, 60));
            return new Hero(false, health, mana, random.nextInt(1, 20), random.nextInt(30), 0, new Effect[0]);
        });
    }

    @Override
    World onNoalloc(MemoryManager memory, JobScheduler jobs, boolean inJob) {
        var heroes = NativeList.allocate(memory.persistent(), HeroView.TYPE, 16);
        var casters = NativeIntList.allocate(memory.persistent(), ENTITIES);
        heroes().forEach(hero -> heroes.values().set(heroes.add(), hero));
        return new World() {
            private int now;
            private final Job job = jobs.define("spells")
                    .writes(heroes)
                    .appends(casters)
                    .parallelFor(
                            (ctx, from, to) -> update(ctx.write(heroes).values(), ctx.append(casters), from, to, now));

            @Override
            public long step(int frame) {
                now = frame;
                casters.clear();
                if (inJob) {
                    jobs.complete(job.schedule(heroes.size()));
                } else {
                    update(heroes.values(), casters, 0, heroes.size(), frame);
                }
                return casters.isEmpty() ? 0 : casters.size() + casters.get(casters.size() / 2);
            }

            @Override
            public Object describe(int index) {
                return heroes.values().get(index);
            }
        };
    }

    private static void update(HeroView h, NativeIntList casters, int from, int to, int frame) {
        for (int i = from; i < to; i++) {
            h.setStunned(i, false);
            for (int e = h.effectsSize(i) - 1; e >= 0; e--) {
                switch (h.effectsKind(i, e)) {
                    case POISON -> h.setHealthNow(i, h.healthNow(i) - h.effectsStrength(i, e));
                    case HEALING -> h.setHealthNow(i, h.healthNow(i) + h.effectsStrength(i, e));
                    case STUN -> h.setStunned(i, true);
                }
                h.setEffectsFramesLeft(i, e, h.effectsFramesLeft(i, e) - 1);
                if (h.effectsFramesLeft(i, e) == 0) {
                    h.removeFromEffects(i, e);
                }
            }
            if (h.healthNow(i) <= 0) {
                h.setDeaths(i, h.deaths(i) + 1);
                h.setHealthNow(i, h.healthMost(i));
                h.clearEffects(i);
            }
            h.setHealthNow(i, Math.min(h.healthNow(i), h.healthMost(i)));
            h.setManaNow(i, Math.min(h.manaNow(i) + 0.75f, h.manaMost(i)));
            if (h.cooldown(i) > 0) {
                h.setCooldown(i, h.cooldown(i) - 1);
            } else if (!h.stunned(i) && h.manaNow(i) >= SPELL_COST && h.effectsSize(i) < MAX_EFFECTS) {
                int level = h.level(i);
                Kind kind = KINDS[(i + frame) % KINDS.length];
                int e = h.addToEffects(i);
                h.setEffectsKind(i, e, kind);
                h.setEffectsFramesLeft(i, e, kind == Kind.STUN ? level : 40 + level);
                h.setEffectsStrength(i, e, 0.125f * level);
                h.setManaNow(i, h.manaNow(i) - SPELL_COST);
                h.setCooldown(i, 30 - level);
                casters.add(i);
            }
        }
    }

    @Override
    World inPlainJava() {
        PlainHero[] heroes = heroes().stream().map(PlainHero::new).toArray(PlainHero[]::new);
        var casters = new IntArrayList(ENTITIES);
        return new World() {
            @Override
            public long step(int frame) {
                casters.clear();
                update(heroes, casters, frame);
                return casters.isEmpty() ? 0 : casters.size() + casters.getInt(casters.size() / 2);
            }

            @Override
            public Object describe(int index) {
                return heroes[index].toRecord();
            }
        };
    }

    private static void update(PlainHero[] heroes, IntArrayList casters, int frame) {
        for (int i = 0; i < heroes.length; i++) {
            PlainHero h = heroes[i];
            h.stunned = false;
            for (int e = h.effects.size() - 1; e >= 0; e--) {
                PlainEffect effect = h.effects.get(e);
                switch (effect.kind) {
                    case POISON -> h.health -= effect.strength;
                    case HEALING -> h.health += effect.strength;
                    case STUN -> h.stunned = true;
                }
                if (--effect.framesLeft == 0) {
                    h.effects.remove(e);
                }
            }
            if (h.health <= 0) {
                h.deaths++;
                h.health = h.mostHealth;
                h.effects.clear();
            }
            h.health = Math.min(h.health, h.mostHealth);
            h.mana = Math.min(h.mana + 0.75f, h.mostMana);
            if (h.cooldown > 0) {
                h.cooldown--;
            } else if (!h.stunned && h.mana >= SPELL_COST && h.effects.size() < MAX_EFFECTS) {
                Kind kind = KINDS[(i + frame) % KINDS.length];
                h.effects.add(new PlainEffect(kind, kind == Kind.STUN ? h.level : 40 + h.level, 0.125f * h.level));
                h.mana -= SPELL_COST;
                h.cooldown = 30 - h.level;
                casters.add(i);
            }
        }
    }

    private static final class PlainEffect {
        final Kind kind;
        final float strength;
        int framesLeft;

        PlainEffect(Kind kind, int framesLeft, float strength) {
            this.kind = kind;
            this.framesLeft = framesLeft;
            this.strength = strength;
        }
    }

    private static final class PlainHero {
        final List<PlainEffect> effects = new ArrayList<>(MAX_EFFECTS);
        final float mostHealth;
        final float mostMana;
        final int level;
        boolean stunned;
        float health;
        float mana;
        int cooldown;
        int deaths;

        PlainHero(Hero hero) {
            mostHealth = hero.health().most();
            mostMana = hero.mana().most();
            level = hero.level();
            health = hero.health().now();
            mana = hero.mana().now();
            cooldown = hero.cooldown();
        }

        Hero toRecord() {
            Effect[] list = effects.stream()
                    .map(effect -> new Effect(effect.kind, effect.framesLeft, effect.strength))
                    .toArray(Effect[]::new);
            return new Hero(
                    stunned, new Meter(health, mostHealth), new Meter(mana, mostMana), level, cooldown, deaths, list);
        }
    }
}
