package dev.noalloc.assets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Calls from the wrong thread, at the wrong time or on something that has ended are refused. */
class MisuseTest extends AssetFixture {
    private AssetScope level;
    private Asset<Mesh> ship;

    @BeforeEach
    void loadAShip() throws IOException {
        write("ship");
        write("buoy");
        level = assets.push("level");
        ship = level.load("ship", Mesh.class);
    }

    @Test
    void anotherThreadCanNeitherAskNorChange() {
        QueuedAsset<Mesh> queued = level.enqueue("ship", Mesh.class);
        List<ThrowingCallable> calls = new ArrayList<>(changes());
        calls.addAll(List.of(
                assets::scopes,
                () -> assets.find("ship", Mesh.class),
                level::assets,
                level::queuedCount,
                queued::isDone,
                queued::get));

        List<Throwable> failures =
                CompletableFuture.supplyAsync(() -> failuresOf(calls)).join();

        assertThat(failures).allSatisfy(failure -> assertThat(failure).hasMessageContaining("thread"));
    }

    @Test
    void aLoaderCannotChangeTheManagerUnderItself() {
        List<Throwable> failures = new ArrayList<>();
        onLoad = context -> failures.addAll(failuresOf(changes()));

        level.load("buoy", Mesh.class);

        assertThat(failures)
                .hasSameSizeAs(changes())
                .allSatisfy(failure -> assertThat(failure).hasMessageContaining("loader"));
        assertThat(events).containsExactly("+ship", "+buoy");
    }

    @Test
    void readAheadTakesItsLeastValuesAndRefusesLess() {
        AssetManager.Builder builder = builder();

        assertThat(builder.readAhead(1).readAheadBytes(0)).isSameAs(builder);
        assertThatThrownBy(() -> builder.readAhead(0)).hasMessage("readAhead must be at least 1, but is 0");
        assertThatThrownBy(() -> builder.readAheadBytes(-1)).hasMessageEndingWith("negative, but is -1");
    }

    @Test
    void aClosedManagerSaysSo() {
        AssetManager closed = assets;
        closed.close();
        assets = builder().build();

        List<Throwable> failures = failuresOf(List.of(
                () -> closed.push("menu"),
                closed::scopes,
                () -> closed.find("ship", Mesh.class),
                () -> closed.update(0),
                () -> closed.reload(ship),
                closed::reloadChanged,
                closed::verify));

        assertThat(failures).allSatisfy(failure -> assertThat(failure).hasMessageContaining("closed"));
    }

    @Test
    void aClosedScopeKeepsItsNameAndTakesNoWork() {
        level.close();

        assertThat(level.name()).isEqualTo("level");
        assertThatThrownBy(level::finishQueue).hasMessage("cannot finish the queue of scope \"level\": it is closed");
        assertThatThrownBy(() -> level.pushOpposite("next"))
                .hasMessage("cannot push opposite scope \"level\": it is closed");
    }

    @Test
    void aContextIsUselessOnceItsLoaderHasReturned() {
        List<LoadContext> kept = new ArrayList<>();
        onLoad = kept::add;
        level.load("buoy", Mesh.class);
        LoadContext context = kept.getFirst();

        List<Throwable> failures = failuresOf(List.of(
                context::open,
                context::heap,
                context::temp,
                () -> context.prefetch("ship", Mesh.class),
                () -> context.require("ship", Mesh.class)));

        assertThat(failures)
                .allSatisfy(failure -> assertThat(failure).hasMessageContaining("only while its own loader runs"));
    }

    @Test
    void aFileIsUselessOnceItsDecoderHasReturned() {
        List<AssetFile> kept = new ArrayList<>();
        onDecode = kept::add;
        level.enqueue("buoy", Mesh.class);
        runTasks();
        AssetFile file = kept.getFirst();

        assertThat(file).hasToString("Mesh \"buoy\"");
        assertThatThrownBy(file::open).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> file.prefetch("ship", Mesh.class)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void closingTheManagerReportsAnUnloadThatFailed() {
        RuntimeException stuck = new IllegalStateException("stuck");
        onUnload = mesh -> {
            throw stuck;
        };

        assertThatThrownBy(assets::close)
                .hasMessageStartingWith("the asset manager is closed, but this failed")
                .hasCause(stuck);
        assets = builder().build();
    }

    private List<ThrowingCallable> changes() {
        return List.of(
                () -> assets.push("menu"),
                () -> assets.update(0),
                () -> assets.reload(ship),
                assets::reloadChanged,
                assets::verify,
                assets::close,
                () -> level.pushOpposite("next"),
                level::finishQueue,
                level::close);
    }

    private static List<Throwable> failuresOf(List<ThrowingCallable> calls) {
        return calls.stream().map(call -> catchThrowable(call)).toList();
    }
}
