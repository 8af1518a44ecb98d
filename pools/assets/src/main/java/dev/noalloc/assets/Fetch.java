package dev.noalloc.assets;

import dev.noalloc.assets.internal.FileStamp;
import dev.noalloc.memory.internal.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The part of one asset's load that may run on another thread. It touches neither the stack nor any scope. */
final class Fetch<T> implements AssetFile {
    /** An asset to be read. */
    record Target(AssetCatalog<?> catalog, String name) {}

    /** The part that is left for the owner's thread. */
    private interface Finisher<T> {
        T finish(LoadContext context) throws IOException;
    }

    /** The content is that of a plain loader's file, if it could be read. */
    private record Result<T>(
            Finisher<T> finisher,
            Runnable discarder,
            @Nullable Content content) {}

    /** Written by the decoder, and read once {@link #isDone}. */
    final List<Target> dependencies = new ArrayList<>();

    private final Loading loading;
    private final AssetCatalog<T> catalog;
    private final String name;
    private final Admission admission;
    private final CompletableFuture<Result<T>> result = new CompletableFuture<>();

    // Written by the thread that is admitted.
    private final List<CountingStream> counted = new ArrayList<>();
    private OpenStreams streams;

    /** The queued assets that wait for it. */
    private int users;

    private Fetch(Loading loading, AssetCatalog<T> catalog, String name) {
        this.loading = loading;
        this.catalog = catalog;
        this.name = name;
        admission = new Admission(loading.settings.readAheadBudget);
        streams = new OpenStreams(loading.settings.sources, name);
    }

    /** Joins the fetch of that asset, which it starts if there is none. Each call needs one {@link #release}. */
    static <T> Fetch<T> join(Loading loading, AssetCatalog<T> catalog, String name, boolean urgent) {
        Fetch<T> fetch = catalog.fetches.computeIfAbsent(name, key -> new Fetch<>(loading, catalog, key));
        if (fetch.users++ == 0) {
            fetch.admission.tryResume(urgent);
            fetch.submit(urgent);
        }
        return fetch;
    }

    /** Submits it again if it was deferred, and the budget now has room or it is urgent. */
    void resume(boolean urgent) {
        if (!isDone() && admission.tryResume(urgent)) {
            submit(urgent);
        }
    }

    private void submit(boolean urgent) {
        try {
            loading.guard(() -> loading.settings.readers().submit(this, urgent));
        } catch (RuntimeException refusal) {
            if (admission.tryStart()) {
                result.complete(failed(refusal));
            }
        }
    }

    /** Reads and decodes the file, unless another thread does, or the budget has no room for it yet. */
    void run() {
        if (!admission.tryStart()) {
            return;
        }
        Result<T> outcome = null;
        try (OpenStreams opened = new OpenStreams(loading.settings.sources, name)) {
            long hintBytes = opened.openEarly();
            if (!admission.tryAdmit(hintBytes)) {
                return;
            }
            streams = opened;
            outcome = catalog.loader instanceof DecodingLoader<?, T> decoder
                    ? decode(decoder, hintBytes)
                    : read(hintBytes);
        } catch (Throwable e) {
            // An entry can turn out to be damaged after its decoder has returned.
            if (outcome != null) {
                Failures failures = new Failures();
                failures.attempt("discarding " + this, outcome.discarder()::run);
                failures.suppressIn(e);
            }
            outcome = failed(e);
        }
        if (!result.complete(outcome)) {
            outcome.discarder().run();
        }
    }

    private <D> Result<T> decode(DecodingLoader<D, T> decoder, long hintBytes) throws IOException {
        D decoded = Objects.requireNonNull(decoder.decode(this), () -> "the decoder gave null for " + this);
        long fileBytes = counted.stream().mapToLong(in -> in.count).reduce(hintBytes, Math::max);
        counted.clear();
        admission.charge(Math.clamp(decoder.decodedBytes(decoded), fileBytes, Limits.MAX_HEAP_BYTES));
        return new Result<>(context -> decoder.finish(context, decoded), () -> decoder.discard(decoded), null);
    }

    /** If the file is unreadable or larger than the stack, the loader meets that itself when it opens the file. */
    private Result<T> read(long hintBytes) {
        long limitBytes = loading.settings.capacityBytes;
        Content content = new Content();
        boolean whole = false;
        try {
            whole = hintBytes <= limitBytes && content.fill(streams.open(), limitBytes, result::isDone);
        } catch (IOException ignored) {
            // A loader need not open its file at all.
        } finally {
            admission.charge(whole ? content.sizeBytes() : 0);
            if (!whole) {
                content.close();
            }
        }
        return new Result<>(catalog.loader::load, content::close, whole ? content : null);
    }

    private static <T> Result<T> failed(Throwable cause) {
        return new Result<>(
                context -> {
                    if (cause instanceof IOException e) {
                        throw e;
                    }
                    if (cause instanceof Error e) {
                        throw e;
                    }
                    if (cause instanceof RuntimeException e) {
                        throw e;
                    }
                    throw new IOException(cause);
                },
                () -> {},
                null);
    }

    boolean isDone() {
        return result.isDone();
    }

    /** What it has read for a plain loader, if it is done and no load has taken it. */
    @Nullable
    Content waitingContent() {
        return isDone() && catalog.fetches.get(name) == this ? result.join().content() : null;
    }

    /** What {@link Version#files} is for an asset made from the {@link #waitingContent}. */
    Map<String, FileStamp> files() {
        return Map.of(name, Objects.requireNonNull(streams.stamp));
    }

    /** Ends a fetch whose {@link #waitingContent} has been used without its loader. */
    void consume() {
        catalog.fetches.remove(name);
        admission.end();
        result.join().discarder().run();
    }

    /** Waits for the background part, or does it here if it has not begun, and then does the rest. */
    T finish(LoadContext context) throws IOException {
        admission.tryResume(true);
        run();
        Result<T> outcome = result.join();
        // Other queued assets may refer to this fetch for a while yet, and must not keep what it decoded.
        result.obtrudeValue(null);
        admission.end();
        context.streams.stamp = streams.stamp;
        try (Content content = outcome.content()) {
            context.content = content;
            return outcome.finisher().finish(context);
        }
    }

    /** With its last user gone, and unless a load has taken it, it is cancelled. That never waits for the decoder. */
    void release(Failures failures) {
        if (--users == 0 && catalog.fetches.remove(name, this)) {
            admission.end();
            if (!result.cancel(false)) {
                failures.attempt(
                        "discarding " + this, () -> loading.guard(result.join().discarder()));
            }
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public InputStream open() throws IOException {
        checkDecoding();
        CountingStream in = new CountingStream(streams.open());
        counted.add(in);
        return in;
    }

    @Override
    public void prefetch(String name, Class<?> type) {
        checkDecoding();
        dependencies.add(new Target(loading.settings.catalog(type), AssetNames.normalizeFromFile(name)));
    }

    private void checkDecoding() {
        if (result.isDone()) {
            throw new IllegalStateException("the decoding of " + this + " has ended or was cancelled");
        }
    }

    @Override
    public String toString() {
        return catalog.describe(name);
    }
}
