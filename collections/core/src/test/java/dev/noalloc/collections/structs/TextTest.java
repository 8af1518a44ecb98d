package dev.noalloc.collections.structs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.NativeMap;
import dev.noalloc.collections.NativeQueue;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.StaleHandleException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@SuppressWarnings("ArrayRecordComponent") // inline arrays are under test
class TextTest {
    @Struct
    record Player(byte level, @Struct.Text(6) String name, short rank) {}

    @Struct
    record Clan(
            @Struct.Text(40) String motto,
            @Struct.Capacity(2) Player[] members) {}

    private final MemoryManager memory = MemoryManager.create();
    private final NativeArray<PlayerView> array = NativeArray.allocate(memory.temp(), PlayerView.TYPE, 4);
    private final PlayerView players = array.values();

    @AfterEach
    void close() {
        memory.close();
    }

    @Test
    void aTextIsDescribedAsABoundedListOfBytes() {
        assertThat(PlayerView.TYPE)
                .hasToString(
                        "Player(byte level @0, int name.size() @4, utf-8[0..6] name @8, short rank @16) of 20 bytes");
        assertThat(PlayerView.NAME_CAPACITY).isEqualTo(6);
    }

    @Test
    @SuppressWarnings("UnnecessaryStringBuilder") // a text that is no String is under test
    void aTextIsWrittenReadAndComparedAsAnyCharSequence() {
        assertThat(players.name(0)).isEmpty();
        players.setName(0, new StringBuilder("é😀"));

        assertThat(players.get(0)).isEqualTo(new Player((byte) 0, "é😀", (short) 0));
        assertThat(players.nameBytes(0)).isEqualTo(6);
        assertThat(players.appendName(0, new StringBuilder("> "))).hasToString("> é😀");
        assertThat(players.nameEquals(0, new StringBuilder("é😀"))).isTrue();
        assertThat(List.of("", "é", "é😀x", "e😀", "é\uD83D")).noneMatch(other -> players.nameEquals(0, other));
        assertThat(players.compareName(0, "z")).isPositive();
        assertThat(players.toString(0)).isEqualTo("Player[level=0, name=é😀, rank=0]");
    }

    @Test
    @SuppressWarnings("NullAway") // null is under test
    void aRefusedTextChangesNothing() {
        Player before = new Player((byte) 1, "Ada", (short) 2);
        players.set(0, before);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> players.setName(0, "Amélie"))
                .withMessageContainingAll("Player.name holds at most 6 bytes", "has 7", "@Struct.Text");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> players.trySetName(0, "a\uD800"))
                .withMessageContainingAll("Player.name", "U+D800 at index 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> players.set(0, new Player((byte) 9, "too long", (short) 9)));
        assertThatNullPointerException()
                .isThrownBy(() -> players.set(0, new Player((byte) 9, null, (short) 9)))
                .withMessageContaining("Player.name");
        assertThat(players.trySetName(0, "1234567")).isFalse();
        assertThat(players.get(0)).isEqualTo(before);
    }

    @Test
    void aTextThatChangesWhileItIsStoredLeavesNoStrayBytes() {
        players.setName(0, "Al");
        CharSequence fickle = new CharSequence() {
            private int reads;

            @Override
            public int length() {
                return 6;
            }

            @Override
            public char charAt(int index) {
                return reads++ < 10 ? 'x' : '€';
            }

            @Override
            public CharSequence subSequence(int start, int end) {
                return toString().subSequence(start, end);
            }

            @Override
            public String toString() {
                return "xxxxxx";
            }
        };

        assertThatIllegalArgumentException()
                .isThrownBy(() -> players.setName(0, fickle))
                .withMessageContaining("the text changed");
        ByteBuffer stored = ByteBuffer.allocate(PlayerView.TYPE.stride()).order(ByteOrder.LITTLE_ENDIAN);
        array.copyTo(0, stored, 1);
        assertThat(stored.flip()).isEqualTo(ByteBuffer.allocate(PlayerView.TYPE.stride()));
    }

    @Test
    void everyAccessMakesTheContainersChecks() {
        assertThatIndexOutOfBoundsException().isThrownBy(() -> players.trySetName(4, "far too long"));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> players.compareName(0, 4));
        assertThatThrownBy(() -> array.readOnly().values().setName(0, "x"))
                .isInstanceOf(UnsupportedOperationException.class);
        memory.endFrame();
        assertThatThrownBy(() -> players.nameEquals(0, "")).isInstanceOf(StaleHandleException.class);
    }

    @Test
    void aShorterTextLeavesNothingBehindSoItFindsItsKey() {
        NativeMap<ClanView, PlayerView> leaders = NativeMap.allocate(memory.temp(), ClanView.TYPE, PlayerView.TYPE, 4);
        ClanView clans = NativeArray.allocate(memory.temp(), ClanView.TYPE, 41).values();
        for (int length = 0; length <= 39; length++) {
            clans.setMotto(length, "m".repeat(length));
            leaders.put(clans, length, players, 0);
            clans.setMotto(40, "x".repeat(40));
            clans.setMotto(40, "m".repeat(length));

            assertThat(leaders.keys().mottoBytes(leaders.indexOf(clans, 40))).isEqualTo(length);
        }
    }

    @Test
    void aTextMayLieInAnItemOfAListInAQueueThatWraps() {
        NativeQueue<ClanView> queue = NativeQueue.allocate(memory.temp(), ClanView.TYPE, 4);
        ClanView clans = queue.values();
        queue.addLast();
        queue.addFirst();
        clans.addToMembers(0, new Player((byte) 1, "Ada", (short) 1));
        clans.setMembersName(0, clans.addToMembers(0), "Grace");
        clans.removeFromMembers(0, 0);

        assertThat(clans.membersNameEquals(0, 0, "Grace")).isTrue();
        assertThat(clans.membersSize(1)).isZero();
        assertThatIndexOutOfBoundsException().isThrownBy(() -> clans.membersName(0, 1));
    }

    @Test
    void elementsSortByTheCodePointsOfTheirTexts() {
        List<String> names = List.of("😀", "ab", "\uFFFD", "a");
        for (int i = 0; i < names.size(); i++) {
            players.setName(i, names.get(i));
        }
        array.sort(null, (none, values, first, second) -> values.compareName(first, second));

        assertThat(array.asList(Player.class)).map(Player::name).containsExactly("a", "ab", "\uFFFD", "😀");
    }

    @Test
    void anImpossibleSizeFromRawBytesIsReportedAndRepairedBySetting() {
        ByteBuffer raw = ByteBuffer.allocate(20).order(ByteOrder.LITTLE_ENDIAN).putInt(4, 7);
        array.copyFrom(0, raw, 1);

        assertThatIllegalStateException()
                .isThrownBy(() -> players.name(0))
                .withMessageContaining("Player.name of element 0 holds 7");
        players.setName(0, "ok");
        assertThat(players.name(0)).isEqualTo("ok");
    }
}
