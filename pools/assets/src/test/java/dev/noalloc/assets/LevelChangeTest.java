package dev.noalloc.assets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.StackHeap;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LevelChangeTest extends AssetFixture {
    @BeforeEach
    void writeMeshes() throws IOException {
        write("hero", "skin");
        write("skin");
        write("cave");
        write("town");
    }

    @Test
    void whatBothLevelsUseIsReadOnceAndKeepsItsHandlesThroughManyChanges() {
        AssetScope level = assets.push("0");
        level.load("cave", Mesh.class);
        Mesh hero = level.load("hero", Mesh.class).get();
        for (int number = 1; number <= 9; number++) {
            AssetScope next = level.pushOpposite("" + number);
            next.load(number % 2 == 0 ? "cave" : "town", Mesh.class);
            assertThat(next.load("hero", Mesh.class).get()).isSameAs(hero);
            level.close();
            level = next;
            StackHeap closedEnd = number % 2 == 0 ? stack.opposite() : stack;
            assertThat(closedEnd.usedBytes()).isZero();
            assertThat(usedBytes()).isEqualTo(3 * MESH_BYTES);
            try (AssetScope overwrite = level.pushOpposite("overwrite")) {
                onLoad = context -> context.allocate(stack.freeBytes(), 1);
                overwrite.load(number % 2 == 0 ? "town" : "cave", Mesh.class);
                onLoad = context -> {};
            }
            assertIntact(hero);
            assets.verify();
        }
        assertThat(decoded).containsOnlyOnce("hero", "skin");
        assertThat(events).doesNotContain("-hero", "-skin");
        level.close();
        assertThat(events).endsWith("-hero", "-skin", "-town");
    }

    @Test
    void aLoadingScreenThatClosesFirstMovesNothing() {
        AssetScope level = assets.push("level");
        Mesh hero = level.load("hero", Mesh.class).get();
        long address = stack.pinAddress(hero.block());
        try (AssetScope screen = level.pushOpposite("loading")) {
            screen.load("hero", Mesh.class);
            assertThatIllegalStateException().isThrownBy(level::close).withMessageContaining("pinned");
        }
        stack.unpin(hero.block());
        assertThat(stack.addressOf(hero.block())).isEqualTo(address);
        assertThat(stack.opposite().usedBytes()).isZero();
        assertThat(events).containsExactly("+skin", "+hero");
    }

    @Test
    void aScopeUnderBothLevelsIsSharedWithoutASecondPlaceAndCannotClose() {
        AssetScope game = assets.push("game");
        game.load("hero", Mesh.class);
        AssetScope first = assets.push("first");
        AssetScope second = first.pushOpposite("second");
        second.load("hero", Mesh.class);
        first.close();
        assertThat(stack.opposite().usedBytes()).isZero();
        assertThatIllegalStateException().isThrownBy(game::close).withMessageContaining("\"second\"");
    }

    @Test
    void anEndThatIsInUseIsRefused() {
        AssetScope first = assets.push("first");
        AssetScope second = first.pushOpposite("second");
        assertThatIllegalStateException()
                .isThrownBy(() -> second.pushOpposite("third"))
                .withMessageContaining("\"first\"");
        assertThatIllegalStateException()
                .isThrownBy(() -> first.pushOpposite("third"))
                .withMessageContaining("\"second\"");
    }

    @Test
    void sharingWithNoRoomIsRefusedWhole() {
        AssetScope first = assets.push("first");
        Mesh hero = first.load("hero", Mesh.class).get();
        onLoad = context -> context.allocate(stack.freeBytes() - MESH_BYTES, 1);
        first.load("cave", Mesh.class);
        AssetScope second = first.pushOpposite("second");
        assertThatExceptionOfType(HeapExhaustedException.class)
                .isThrownBy(() -> second.load("hero", Mesh.class))
                .withMessageContaining("a second place for Mesh \"hero\"");
        assertThat(second.assets()).isEmpty();
        assertThat(stack.opposite().usedBytes()).isZero();
        assertIntact(hero);
    }

    @Test
    void collectionsTagsAndAlignmentMoveWithTheirAsset() {
        List<Header> made = new ArrayList<>();
        onLoad = context -> made.add(Bridge.heap(context.heap()).create(new CollectionType("test", 1), 8, 256));
        AssetScope first = assets.push("first");
        first.load("skin", Mesh.class);
        Header header = made.getFirst();
        stack.setTag(header.handle, memory.tag("meshes"));
        long offset = header.offset;
        AssetScope second = first.pushOpposite("second");
        second.load("skin", Mesh.class);
        first.close();
        assertThat(header.offset).isGreaterThan(offset);
        assertThat(stack.addressOf(header.handle)).isEqualTo(header.segment.address() + header.offset);
        assertThat(header.offset % 256).isZero();
        assertThat(stack.tagOf(header.handle)).isSameAs(memory.tag("meshes"));
        second.close();
        assertThat(header.stamp).isEqualTo(Header.DEAD);
    }

    @Test
    void aBlockFreedEarlyLeavesItsSeatsToNoOtherBlock() {
        AssetScope first = assets.push("first");
        long block = first.load("cave", Mesh.class).get().block();
        AssetScope second = first.pushOpposite("second");
        second.load("cave", Mesh.class);
        stack.free(block);
        Mesh town = second.load("town", Mesh.class).get();
        first.close();
        assertIntact(town);
        assertThat(stack.isLive(block)).isFalse();
    }
}
