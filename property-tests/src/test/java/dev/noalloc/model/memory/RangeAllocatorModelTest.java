package dev.noalloc.model.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.range.RangeAllocator;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.ActionChain;

class RangeAllocatorModelTest {
    private static final long CAPACITY = 20_011;

    record Range(long handle, long bytes, long alignment) {}

    /** The allocator beside a sorted map from offset to range. */
    static final class Model {
        final RangeAllocator ranges = RangeAllocator.create(CAPACITY);
        final NavigableMap<Long, Range> byOffset = new TreeMap<>();

        void allocate(SplittableRandom random) {
            long bytes = 1L + Steps.size(random, 12);
            long alignment = Steps.alignment(random);
            long handle = ranges.tryAllocate(bytes, alignment);
            if (handle == 0) {
                assertThat(ranges.largestFreeRangeBytes()).isLessThan(bytes + alignment - 1);
            } else {
                put(ranges.offsetOf(handle), new Range(handle, bytes, alignment));
            }
        }

        void change(SplittableRandom random) {
            if (byOffset.isEmpty()) {
                return;
            }
            List<Long> offsets = new ArrayList<>(byOffset.keySet());
            long offset = offsets.get(random.nextInt(offsets.size()));
            Range range = byOffset.remove(offset);
            if (random.nextInt(3) > 0) {
                ranges.free(range.handle);
                assertThat(ranges.isLive(range.handle)).isFalse();
            } else {
                long bytes = 1L + Steps.size(random, 12);
                boolean resized = ranges.tryResize(range.handle, bytes);
                assertThat(resized || bytes > range.bytes).isTrue();
                put(offset, resized ? new Range(range.handle, bytes, range.alignment) : range);
            }
        }

        void compact(SplittableRandom random) {
            for (RangeAllocator.Move move : ranges.compact(Steps.size(random, 14))) {
                Range range = byOffset.remove(move.sourceOffset());
                assertThat(List.of(move.range(), move.bytes())).containsExactly(range.handle, range.bytes);
                put(move.targetOffset(), range);
            }
        }

        void put(long offset, Range range) {
            var below = byOffset.floorEntry(offset);
            Long above = byOffset.higherKey(offset);
            assertThat(offset % range.alignment).isZero();
            assertThat(offset)
                    .isBetween(
                            below == null ? 0 : below.getKey() + below.getValue().bytes,
                            (above == null ? CAPACITY : above) - range.bytes);
            byOffset.put(offset, range);
        }

        void check() {
            ranges.verify();
            assertThat(ranges.liveRanges()).isEqualTo(byOffset.size());
            assertThat(byOffset.entrySet())
                    .allMatch(entry -> ranges.offsetOf(entry.getValue().handle) == entry.getKey()
                            && ranges.sizeOf(entry.getValue().handle) == entry.getValue().bytes);
        }
    }

    @Property(seed = "5", tries = 40)
    void rangesNeverOverlapAndMergeBackIntoOne(@ForAll("chains") ActionChain<Model> chain) {
        Model model = chain.withInvariant(Model::check).run();

        model.byOffset.values().forEach(range -> model.ranges.free(range.handle));
        assertThat(model.ranges.largestFreeRangeBytes()).isEqualTo(CAPACITY);
    }

    @Provide
    Arbitrary<ActionChain<Model>> chains() {
        return new Steps<>(Model::new, 300)
                .with(10, "allocate", Model::allocate)
                .with(10, "change", Model::change)
                .with(1, "compact", Model::compact)
                .chain();
    }
}
