package dev.noalloc.assets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.StaleHandleException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class AssetScopeTest extends AssetFixture {
    @Test
    void aRollbackLeavesBothEndsOfTheStackAlone() {
        try (Snapshot before = memory.snapshot()) {
            long low = stack.allocate(8, 8);
            long high = stack.opposite().allocate(8, 8);
            memory.restore(before);

            assertThat(stack.isLive(low)).isTrue();
            assertThat(stack.opposite().isLive(high)).isTrue();
            memory.free(low);
            memory.free(high);
        }
    }

    @Test
    void closingUnloadsInReverseOrderAndRewindsToTheMark() throws IOException {
        write("hero", "skin");
        write("skin");
        write("map");
        long mark = stack.mark();
        Asset<Mesh> hero;
        long block;
        try (AssetScope level = assets.push("level")) {
            hero = level.load("hero", Mesh.class);
            block = hero.get().block();
            level.load("map", Mesh.class);
            assertThat(level.assets()).extracting(Asset::name).containsExactly("skin", "hero", "map");
            onUnload = this::assertIntact;
        }
        assertThat(events).containsExactly("+skin", "+hero", "+map", "-map", "-hero", "-skin");
        assertThat(stack.mark()).isEqualTo(mark);
        assertThatIllegalStateException().isThrownBy(hero::get).withMessageContaining("Mesh \"hero\" was unloaded");
        assertThatThrownBy(() -> stack.getInt(block, 0)).isInstanceOf(StaleHandleException.class);
    }

    @Test
    void aDependencyNeededTwiceIsLoadedOnceAndUnloadedOnce() throws IOException {
        write("a", "skin", "./x/../skin");
        write("b", "skin");
        write("skin");
        try (AssetScope level = assets.push("level")) {
            level.load("a", Mesh.class);
            level.load("b", Mesh.class);
        }
        assertThat(events).containsExactly("+skin", "+a", "+b", "-b", "-a", "-skin");
    }

    @Test
    void aLowerScopesAssetIsShared() throws IOException {
        write("font");
        Asset<Mesh> font = assets.push("game").load("font", Mesh.class);
        try (AssetScope level = assets.push("level")) {
            assertThat(level.load("font", Mesh.class)).isSameAs(font);
        }
        assertThat(assets.find("font", Mesh.class)).isSameAs(font);
        assertThat(events).containsExactly("+font");
    }

    @Test
    void aCoveredScopeRefusesAndNamesTheOneInTheWay() {
        AssetScope game = assets.push("game");
        AssetScope menu = assets.push("menu");
        List<Runnable> calls = List.of(
                game::close,
                () -> game.load("a", Blob.class),
                () -> game.enqueue("a", Blob.class),
                () -> game.push("b"));
        for (Runnable call : calls) {
            assertThatIllegalStateException().isThrownBy(call::run).withMessageContaining("scope \"menu\" lies on it");
        }
        assertThat(assets.scopes()).containsExactly(game, menu);
        menu.close();
        menu.close();
        assertThatIllegalStateException()
                .isThrownBy(() -> menu.load("a", Blob.class))
                .withMessageEndingWith("closed");
    }

    @Test
    void aMissingDependencyGivesTheOriginalErrorAndARetryWorks() throws IOException {
        write("hero", "sword", "skin");
        write("sword");
        AssetScope level = assets.push("level");
        assertThatExceptionOfType(UncheckedIOException.class)
                .isThrownBy(() -> level.load("hero", Mesh.class))
                .withMessageContaining("Mesh \"hero\" -> Mesh \"skin\"")
                .withMessageContaining(folder.getFileName().toString())
                .withCauseInstanceOf(NoSuchFileException.class);
        assertThat(events).containsExactly("+sword", "-sword");
        assertThat(usedBytes()).isZero();
        write("skin");
        assertIntact(level.load("hero", Mesh.class).get());
    }

    @Test
    void aLoaderMayDoWithoutADependencyThatFails() throws IOException {
        write("hero");
        write("hat", "feather");
        onLoad = context -> {
            assertThatThrownBy(() -> context.require("hat", Mesh.class)).isInstanceOf(UncheckedIOException.class);
            context.allocate(16, 16);
        };
        assertIntact(assets.push("level").load("hero", Mesh.class).get());
        assertThat(usedBytes()).isEqualTo(MESH_BYTES + 16);
    }

    @Test
    void aCycleIsReportedWithItsPath() throws IOException {
        write("a", "b");
        write("b", "c");
        write("c", "b");
        assertThatIllegalStateException()
                .isThrownBy(() -> assets.push("level").load("a", Mesh.class))
                .withMessageEndingWith("cycle: Mesh \"a\" -> Mesh \"b\" -> Mesh \"c\" -> Mesh \"b\"");
        assertThat(usedBytes()).isZero();
    }

    @Test
    void aLoaderThatThrowsWithABlockPinnedStillLeavesNothing() throws IOException {
        write("hero");
        Error error = new StackOverflowError();
        onLoad = context -> {
            context.heap().pinAddress(context.allocate(64, 8));
            throw error;
        };
        assertThatThrownBy(() -> assets.push("level").load("hero", Mesh.class))
                .isSameAs(error)
                .hasNoSuppressedExceptions();
        assertThat(usedBytes()).isZero();
    }

    @Test
    void aLoaderThatThrowsWithScratchPinnedLetsTheFrameEnd() throws IOException {
        write("hero");
        long older = memory.temp().allocate(8, 8);
        memory.temp().pinAddress(older);
        Error error = new StackOverflowError();
        onLoad = context -> {
            long twice = context.temp().allocate(64, 8);
            context.temp().pinAddress(twice);
            context.temp().pinAddress(twice);
            context.temp().openScope();
            context.temp().pinAddress(context.temp().allocate(64, 8));
            throw error;
        };
        assertThatThrownBy(() -> assets.push("level").load("hero", Mesh.class))
                .isSameAs(error)
                .hasNoSuppressedExceptions();
        assertThat(memory.temp().usedBytes()).isEqualTo(8);
        assertThatIllegalStateException().isThrownBy(memory::endFrame).withMessageContaining("pinned");
        memory.temp().unpin(older);
        memory.endFrame();
        memory.verify();
    }

    @Test
    void aLoaderThatReturnsWithScratchPinnedFailsAndLetsTheFrameEnd() throws IOException {
        write("hero");
        onLoad = context -> context.temp().pinAddress(context.temp().allocate(64, 8));
        assertThatIllegalStateException()
                .isThrownBy(() -> assets.push("level").load("hero", Mesh.class))
                .withMessageContaining("Mesh \"hero\" returned with a block of temp() pinned");
        assertThat(events).containsExactly("+hero", "-hero");
        assertThat(usedBytes()).isZero();
        memory.endFrame();
    }

    @Test
    void anUnloadThatThrowsDoesNotStopTheRest() throws IOException {
        write("a", "b", "c");
        write("b");
        write("c");
        AssetScope level = assets.push("level");
        level.load("a", Mesh.class);
        onUnload = mesh -> {
            if (!mesh.name().equals("b")) {
                throw new ArithmeticException(mesh.name());
            }
        };
        assertThatIllegalStateException()
                .isThrownBy(level::close)
                .withMessageContaining("unloading Mesh \"a\"; unloading Mesh \"c\"")
                .satisfies(e -> assertThat(e.getCause()).hasMessage("a"))
                .satisfies(e -> assertThat(e.getSuppressed()).hasSize(1));
        assertThat(events).endsWith("-a", "-c", "-b");
        assertThat(level.isOpen()).isFalse();
    }

    @Test
    void aPinnedBlockKeepsItsScopeOpenAndWhole() throws IOException {
        write("hero");
        AssetScope level = assets.push("level");
        long block = level.load("hero", Mesh.class).get().block();
        stack.pinAddress(block);
        assertThatIllegalStateException().isThrownBy(level::close).withMessageContaining("pinned");
        assertThatIllegalStateException().isThrownBy(assets::close).withMessageContaining("pinned");
        assertThat(events).containsExactly("+hero");
        stack.unpin(block);
    }

    @Test
    void scratchLiesElsewhereAndEndsWithTheLoad() throws IOException {
        write("hero");
        long[] scratch = new long[1];
        onLoad = context -> scratch[0] = context.temp().allocate(2 * STACK_BYTES, 8);
        assets.push("level").load("hero", Mesh.class);
        assertThat(usedBytes()).isEqualTo(MESH_BYTES);
        assertThat(memory.temp().isLive(scratch[0])).isFalse();
    }

    @Test
    void aLoaderCanFreeOnlyItsTopBlockButAnUnloadCanFreeAny() throws IOException {
        write("a");
        write("b");
        onLoad = context -> {
            long lower = context.allocate(32, 16);
            long upper = context.allocate(32, 16);
            assertThatIllegalStateException()
                    .isThrownBy(() -> stack.free(lower))
                    .withMessageContaining("temp()");
            assertThatIllegalStateException().isThrownBy(() -> stack.reallocate(lower, 64));
            assertThatIllegalStateException().isThrownBy(() -> stack.opposite().allocate(8, 8));
            stack.free(upper);
            stack.free(lower);
        };
        onUnload = mesh -> stack.free(mesh.block());
        try (AssetScope level = assets.push("level")) {
            level.load("a", Mesh.class);
            level.load("b", Mesh.class);
            assertThat(usedBytes()).isEqualTo(2 * MESH_BYTES);
        }
    }

    @Test
    void loadersCannotReenterOrKeepTheirContext() throws IOException {
        write("hero");
        AssetScope level = assets.push("level");
        List<LoadContext> kept = new ArrayList<>();
        Runnable reenter = () -> {
            assertThatIllegalStateException().isThrownBy(level::close).withMessageContaining("require()");
            assertThatIllegalStateException().isThrownBy(() -> level.load("hero", Blob.class));
            assertThatIllegalStateException().isThrownBy(() -> assets.update(0));
        };
        onLoad = context -> {
            kept.add(context);
            reenter.run();
        };
        onUnload = mesh -> reenter.run();
        level.load("hero", Mesh.class);
        assertThatIllegalStateException().isThrownBy(() -> kept.getFirst().allocate(8, 8));
        level.close();
    }

    @Test
    void nobodyElseCanRewindPastAScope() {
        long mark = stack.mark();
        long block = stack.allocate(8, 8);
        AssetScope level = assets.push("level");
        assertThatIllegalStateException()
                .isThrownBy(() -> stack.rewind(mark))
                .withMessageContaining("close their scope");
        assertThatIllegalStateException().isThrownBy(() -> stack.free(block)).withMessageContaining("asset scope");
        try (AssetManager second = builder().build()) {
            assertThatIllegalStateException().isThrownBy(() -> second.push("x")).withMessageContaining("another");
            level.close();
            second.push("x");
        }
        stack.rewind(mark);
    }

    @Test
    void anotherThreadIsRefused() {
        AssetScope level = assets.push("level");
        for (Runnable call : List.<Runnable>of(level::close, assets::close, () -> level.load("a", Blob.class))) {
            assertThatThrownBy(CompletableFuture.runAsync(call)::join).hasCauseInstanceOf(WrongThreadException.class);
        }
    }

    @Test
    void anUnknownTypeAndANullResultAreNamed() {
        try (AssetManager other = builder().loader(Long.class, context -> null).build()) {
            AssetScope level = other.push("level");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> level.load("a", Integer.class))
                    .withMessageContaining("java.lang.Integer")
                    .withMessageContaining("[Blob, Long, Mesh, String]");
            assertThatNullPointerException()
                    .isThrownBy(() -> level.load("a", Long.class))
                    .withMessageContaining("\"a\"");
        }
    }

    @Test
    void verifyCatchesAnAssetThatLostItsDependency() throws IOException {
        write("hero", "skin");
        write("skin");
        AssetScope level = assets.push("level");
        Asset<Mesh> hero = level.load("hero", Mesh.class);
        level.assets.moveFirst(hero.links.getFirst());
        assertThatIllegalStateException().isThrownBy(assets::verify).withMessageContaining("outlive its dependency");
        level.assets.moveLast(hero.links.getFirst());
    }
}
