package dev.noalloc.memory;

import dev.noalloc.memory.Blame.AgeGroup;
import dev.noalloc.memory.Blame.Culprit;
import dev.noalloc.memory.Blame.Wall;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds a heap's walls in one pass over its blocks, and for each tag the series of walls whose removal gains most.
 *
 * <p>A wall counts against each tag in it, unless the other tags' blocks there outweigh the free memory on its narrower
 * side. So two tags that always lie together are both named, and a stray block in a mass of other data is not.
 */
final class WallSurvey {
    /**
     * The blocks numbered {@code from} up to {@code to}, and the stretch of a region that would be free without them.
     */
    private record Opening(int from, int to, long start, long end, long usedBytes, long largestFreeBytes) {
        Opening join(Opening above) {
            long largest = Math.max(largestFreeBytes, above.largestFreeBytes);
            return new Opening(from, above.to, start, above.end, usedBytes + above.usedBytes, largest);
        }

        long bytes() {
            return end - start;
        }

        long gain() {
            return bytes() - usedBytes - largestFreeBytes;
        }
    }

    /** What removing some blocks would open: one stretch, or whole regions, which can be exchanged for one. */
    private record Charge(Suspect suspect, List<Opening> openings, long bytes, long gain, long usedBytes) {}

    private static final class Suspect {
        final @Nullable Tag tag;
        final List<Opening> emptiedRegions = new ArrayList<>();
        long bytesInWall;
        int lastWall = -1;
        long walls;

        /** The walls in a row that it is charged with, up to the present one. */
        @Nullable
        Opening series;

        /** The same, but with the runs at the region's ends, which matter only if the whole region would be empty. */
        @Nullable
        Opening seriesWithEnds;

        @Nullable
        Opening best;

        Suspect(@Nullable Tag tag) {
            this.tag = tag;
        }
    }

    private static final Comparator<Opening> WORST_LAST = Comparator.comparingLong(Opening::gain)
            .thenComparingLong(opening -> -opening.usedBytes)
            .thenComparingInt(opening -> -opening.from);

    private final GeneralBlocks blocks;
    private final AddressOrder order;
    private final Map<@Nullable Tag, Suspect> suspects = new HashMap<>();
    private final List<Suspect> inWall = new ArrayList<>();
    private final PriorityQueue<Opening> worstWalls = new PriorityQueue<>(WORST_LAST);

    WallSurvey(GeneralBlocks blocks) {
        this.blocks = blocks;
        order = new AddressOrder(blocks);
        int from = 0;
        for (int to = 1; to <= order.size(); to++) {
            if (to == order.size() || !order.adjoinsPrevious(to)) {
                survey(from, to);
                from = to;
            }
        }
    }

    private void survey(int from, int to) {
        int region = order.region(from);
        long regionBytes = blocks.regions.bytes(region);
        long start = from > 0 && order.region(from - 1) == region ? order.end(from - 1) : 0;
        long end = to < order.size() && order.region(to) == region ? order.start(to) : regionBytes;
        long below = order.start(from) - start;
        long above = end - order.end(to - 1);
        Opening run = new Opening(from, to, start, end, end - start - below - above, Math.max(below, above));
        boolean isWall = run.gain() > 0;
        if (isWall) {
            worstWalls.add(run);
            if (worstWalls.size() > Blame.MAX_ENTRIES) {
                worstWalls.remove();
            }
        }
        long bytes = weigh(from, to);
        long narrowerSide = isWall ? run.gain() : run.largestFreeBytes;
        for (Suspect suspect : inWall) {
            if (bytes - suspect.bytesInWall <= narrowerSide) {
                charge(suspect, run, isWall, regionBytes);
            }
        }
    }

    /** Fills {@link #inWall} with the tags of a run and their shares, and returns the sum of those. */
    private long weigh(int from, int to) {
        inWall.clear();
        long total = 0;
        for (int index = from; index < to; index++) {
            Suspect suspect = suspects.computeIfAbsent(blocks.labels.tag(order.slot(index)), Suspect::new);
            if (suspect.lastWall != from) {
                suspect.lastWall = from;
                suspect.bytesInWall = 0;
                inWall.add(suspect);
            }
            long bytes = order.end(index) - order.start(index);
            suspect.bytesInWall += bytes;
            total += bytes;
        }
        return total;
    }

    private void charge(Suspect suspect, Opening run, boolean isWall, long regionBytes) {
        Opening withEnds = extend(suspect.seriesWithEnds, run);
        suspect.seriesWithEnds = withEnds;
        if (withEnds.bytes() == regionBytes && withEnds.usedBytes < regionBytes) {
            suspect.emptiedRegions.add(withEnds);
        }
        if (isWall) {
            Opening series = extend(suspect.series, run);
            suspect.series = series;
            suspect.walls++;
            if (suspect.best == null || series.gain() > suspect.best.gain()) {
                suspect.best = series;
            }
        }
    }

    private Opening extend(@Nullable Opening series, Opening run) {
        boolean continues =
                series != null && series.to == run.from && order.region(series.from) == order.region(run.from);
        return series != null && continues ? series.join(run) : run;
    }

    List<Culprit> culprits() {
        long emptyBytes = blocks.space.emptyBytes();
        return suspects.values().stream()
                .map(suspect -> gravest(suspect, emptyBytes))
                .filter(charge -> charge.gain > 0)
                .sorted(Comparator.comparingLong((Charge charge) -> -charge.gain)
                        .thenComparingLong(Charge::usedBytes)
                        .thenComparingInt(charge -> charge.suspect.tag == null ? 0 : charge.suspect.tag.number))
                .limit(Blame.MAX_ENTRIES)
                .map(this::culprit)
                .toList();
    }

    private static Charge gravest(Suspect suspect, long emptyBytes) {
        long bytes = emptyBytes;
        long used = 0;
        long largest = emptyBytes;
        for (Opening region : suspect.emptiedRegions) {
            bytes += region.bytes();
            used += region.usedBytes;
            largest = Math.max(largest, region.largestFreeBytes);
        }
        Opening best = suspect.best;
        return best != null && best.gain() >= bytes - used - largest
                ? new Charge(suspect, List.of(best), best.bytes(), best.gain(), best.usedBytes)
                : new Charge(suspect, suspect.emptiedRegions, bytes, bytes - used - largest, used);
    }

    @SuppressWarnings("ReferenceEquality") // tags are interned
    private Culprit culprit(Charge charge) {
        Tag tag = charge.suspect.tag;
        Map<Integer, AgeGroup> ages = new TreeMap<>(Comparator.reverseOrder());
        long own = 0;
        long bytes = 0;
        long others = 0;
        for (Opening opening : charge.openings) {
            for (int index = opening.from; index < opening.to; index++) {
                int slot = order.slot(index);
                if (blocks.labels.tag(slot) != tag) {
                    others++;
                    continue;
                }
                own++;
                bytes += blocks.askedSize(slot);
                if (tag != null) {
                    long age = blocks.labels.age(slot);
                    int powerOfFour = (Long.SIZE + 1 - Long.numberOfLeadingZeros(age)) / 2;
                    ages.merge(powerOfFour, new AgeGroup(age, age, 1, blocks.askedSize(slot)), WallSurvey::merge);
                }
            }
        }
        return new Culprit(
                tag, charge.bytes, charge.gain, own, bytes, others, charge.suspect.walls, List.copyOf(ages.values()));
    }

    private static AgeGroup merge(AgeGroup a, AgeGroup b) {
        return new AgeGroup(
                Math.min(a.youngestFrames(), b.youngestFrames()),
                Math.max(a.oldestFrames(), b.oldestFrames()),
                a.blocks() + b.blocks(),
                a.bytes() + b.bytes());
    }

    List<Wall> walls() {
        return worstWalls.stream().sorted(WORST_LAST.reversed()).map(this::wall).toList();
    }

    private Wall wall(Opening run) {
        int largest = order.slot(run.from);
        for (int index = run.from + 1; index < run.to; index++) {
            largest = blocks.size(order.slot(index)) > blocks.size(largest) ? order.slot(index) : largest;
        }
        return new Wall(
                order.region(run.from),
                order.start(run.from),
                run.usedBytes,
                run.to - run.from,
                blocks.handleOf(largest),
                blocks.labels.tag(largest),
                blocks.labels.age(largest),
                run.bytes(),
                run.gain());
    }
}
