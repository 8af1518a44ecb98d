package dev.noalloc.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class HeaderTest {
    private static final CollectionType LIST = new CollectionType("List", 1);

    private final MemorySegment segment = Arena.ofAuto().allocate(128, 8);
    private final Header header = live(LIST, 7);

    private Header live(CollectionType type, long stamp) {
        Header made = Blocks.in(new Region(segment), 16, 64);
        made.gate.admit(Thread.currentThread(), 0);
        made.setType(type);
        made.setStamp(stamp);
        made.capacity = 8;
        made.length = 4;
        return made;
    }

    @Test
    void eachStampOfEachTypeHasALiveKeyOfItsOwnThatDeniesNothing() {
        Set<Long> keys = new HashSet<>(List.of(Header.DEAD, Header.UNBOUND));
        for (int fingerprint = 0; fingerprint < 16; fingerprint++) {
            for (int stamp = 1; stamp <= 16; stamp++) {
                Header made = live(new CollectionType("List", fingerprint), stamp);

                assertThat(keys.add(made.key)).isTrue();
                assertThat(made.key % Header.UNBOUND).isIn(Gate.UNIT, -Gate.UNIT);
            }
        }
    }

    @Test
    void restampingGivesTheKeyThatTheStampAlwaysHas() {
        header.restamp(1000);

        assertThat(header.stamp).isEqualTo(1000);
        assertThat(header.key).isEqualTo(live(LIST, 1000).key);
    }

    @Test
    void aDenialReplacesTheLastAndRefusesOnlyItsKinds() {
        long key = header.key;

        header.deny(Gate.READS);
        assertThat(header.checkWrite(key, 0)).isSameAs(header);
        assertThatIndexOutOfBoundsException().isThrownBy(() -> header.checkRead(key, 0));

        header.deny(Gate.WRITES);
        assertThat(header.checkRead(key, 0)).isSameAs(header);
        assertThatIndexOutOfBoundsException().isThrownBy(() -> header.checkWrite(key, 0));
        assertThat(header.denied()).isEqualTo(Gate.WRITES);
        assertThat(header.identity()).isEqualTo(key);
    }

    @Test
    void aBatchReachesOnlyItsOwnIndexesButKnowsTheWholeLength() {
        header.from = 10;
        header.hidden = 20;

        for (int inside : new int[] {10, 13}) {
            assertThat(header.checkRead(header.key, inside)).isSameAs(header.checkWrite(header.key, inside));
        }
        for (int outside : new int[] {-10, 0, 9, 14}) {
            assertThatIndexOutOfBoundsException().isThrownBy(() -> header.checkRead(header.key, outside));
            assertThatIndexOutOfBoundsException().isThrownBy(() -> header.checkWrite(header.key, outside));
        }
        assertThat(header.length()).isEqualTo(24);
    }

    @Test
    void aGateAdmitsOnlyItsThreadWhateverItDenies() {
        header.gate.admit(Thread.currentThread(), Gate.ANY);
        assertThat(header.gate.admitsCaller()).isTrue();
        assertThat(header.faults(header.key)).isEqualTo(Gate.ANY);

        header.gate.admit(new Thread(() -> {}), 0);
        assertThat(header.gate.admitsCaller()).isFalse();
        assertThat(header.faults(header.key) & Gate.IDENTITY).isNotZero();

        header.gate.admit(null, 0);
        assertThat(header.gate.admitsCaller()).isFalse();
    }

    @Test
    void oneUserMeansOneViewOfALiveCollectionWithNoLoopOrClaim() {
        header.addView();
        assertThat(header.hasOneUser()).isTrue();

        List<Consumer<Header>> changes =
                List.of(Header::addView, Header::empty, h -> h.views = 0, h -> h.loops = 1, h -> h.deny(Gate.APPEND));
        for (Consumer<Header> change : changes) {
            Header changed = live(LIST, 8);
            changed.addView();
            change.accept(changed);
            assertThat(changed.hasOneUser()).isFalse();
        }
    }

    @Test
    void aLeaseCountsItsOwnViews() {
        Header lease = live(LIST, 7);
        lease.leased = header;
        lease.tenure = 3;
        lease.addView();

        lease.removeView(lease.addView());

        assertThat(lease.views).isOne();
        assertThat(lease.addView()).isEqualTo(3);
        assertThat(header.views).isZero();
        assertThat(lease.original()).isSameAs(header.original()).isSameAs(header);
    }

    @Test
    void everyRemovalIsCountedAndNoAdditionPassesTheCapacity() {
        assertThat(header.dropLast()).isEqualTo(3);
        header.truncate(1);
        assertThat(header.removals).isEqualTo(2);

        header.extend(2);
        assertThat(header.length).isEqualTo(3);
        header.extend(Integer.MAX_VALUE);
        assertThat(header.length).isEqualTo(8);
        assertThat(header.removals).isEqualTo(2);
    }

    @Test
    void anEmptiedHeaderHasNoElementForItsNextCollection() {
        header.empty();

        assertThat(header).extracting("length", "capacity", "bytes", "key").containsExactly(0, 0, 0L, Header.DEAD);
    }

    @Test
    void aMovedBlockIsReadAtItsNewPlace() {
        segment.set(Bytes.LONG, 40, 5);
        MemorySegment other = Arena.ofAuto().allocate(72, 8);
        other.set(Bytes.LONG, 8, 6);

        header.moveInRegion(40);
        assertThat(header.getLong(0)).isEqualTo(5);
        header.moveTo(other, 8);
        assertThat(header.getLong(0)).isEqualTo(6);
        assertThatIndexOutOfBoundsException().isThrownBy(() -> header.moveTo(other, 9));
    }

    @Test
    void anElementOfAnySizeIsCopiedByteForByte() {
        Header source = Blocks.in(new Region(Arena.ofAuto().allocate(128, 8)), 24, 64);
        for (int at = 0; at < 64; at++) {
            source.setByte(at, (byte) (at + 1));
        }
        for (int count = 0; count <= 40; count++) {
            byte[] expected = new byte[128];
            for (int i = 0; i < count; i++) {
                expected[16 + 9 + i] = (byte) (11 + i + 1);
            }
            segment.fill((byte) 0);

            header.copy(source, 11, 9, count);

            assertThat(segment.toArray(Bytes.BYTE)).as("%d bytes", count).isEqualTo(expected);
        }
    }
}
