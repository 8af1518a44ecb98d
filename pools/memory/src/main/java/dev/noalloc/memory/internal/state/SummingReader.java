package dev.noalloc.memory.internal.state;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.Spans;
import dev.noalloc.memory.internal.StoredForm;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;

/**
 * Reads back what a {@link Capture} was given, and sums it as a {@link Checksum} of the live state would have. It checks
 * only what it needs to stay inside the image, and throws {@link IllegalStateException} at that.
 */
public final class SummingReader extends WordReader {
    private final Checksum sum = new Checksum(true);
    private final SnapshotImage.Cursor cursor = new SnapshotImage.Cursor(false);
    private final Spans spans = new Spans();

    /** Stands for each collection in turn, so that its stored form can say which bytes count. */
    private final Header header;

    private List<CollectionType> types = List.of();
    private MemorySegment buffer = MemorySegment.NULL;
    private long contentBytesLeft;
    private int guardBytes;

    /** The header must have no other use. */
    public SummingReader(Header header) {
        this.header = header;
    }

    /** The types are those of the catalog, resolved if it is a file's. */
    public void use(SnapshotImage image, List<CollectionType> resolvedTypes) {
        types = resolvedTypes;
        buffer = image.words();
        sum.version = image.catalog().version;
        cursor.open(image);
        useWords(buffer, sum.version);
    }

    /** Lets go of the image, so that it can be collected. */
    public void forget() {
        types = List.of();
        cursor.open(null);
    }

    public boolean isVersion1() {
        return sum.version == Format.FIRST;
    }

    public void open(Catalog.Part part) {
        openWords(part);
        cursor.seek(part.firstByte);
        contentBytesLeft = part.endByte - part.firstByte;
        guardBytes = part instanceof Catalog.Section heap && heap.guarded ? Limits.GUARD_BYTES : 0;
        sum.start();
    }

    /** Sums the rest of the part, which has no more blocks or values, and returns the part's checksum. */
    public long finish() {
        while (wordsLeft() > 0) {
            next();
        }
        invariant(wordsLeft() == 0 && contentBytesLeft == 0, "state is left over", position());
        return sum.finish();
    }

    /** Sums and returns one word. */
    public long next() {
        long word = word();
        sum.word(word);
        return word;
    }

    /** Sums so many words. */
    public void next(long count) {
        for (long i = 0; i < count; i++) {
            next();
        }
    }

    /** The counterpart of {@link StateSink#value}. */
    public void value(long bytes) {
        sum.contents(buffer, take(bytes), bytes);
    }

    /** The counterpart of {@link StateSink#block}. */
    public void block(long bytes) {
        invariant(bytes >= guardBytes, "a block has no room for its guard", bytes);
        int type = (int) word(0, types.size(), "a type");
        if (type == 0) {
            sum.block(null, buffer, take(bytes), bytes);
        } else {
            readHeader(types.get(type - 1), bytes - guardBytes);
            collection(bytes);
        }
        boolean tagged = word() != 0;
        if (tagged) {
            word(); // The birth frame.
        }
    }

    private void readHeader(CollectionType type, long bytes) {
        header.type = type;
        header.bytes = bytes;
        readHeader(header);
    }

    private void collection(long bytes) {
        long used = isVersion1()
                ? ImageReader.WHOLE
                : word(ImageReader.WHOLE, header.capacity, "the part of a collection that is saved");
        if (used == ImageReader.WHOLE) {
            header.moveTo(buffer, take(bytes));
            sum.block(header, buffer, header.offset, bytes);
            return;
        }
        StoredForm form = header.type.form();
        invariant(form != null, "a block is not saved whole", position());
        Objects.requireNonNull(form).spans(header, (int) used, spans.clear());
        sum.header(header);
        for (int i = 0; i < spans.count(); i++) {
            value(spans.bytes(i));
        }
    }

    /** Returns where in the buffer the next bytes of the contents are. */
    private long take(long bytes) {
        invariant(bytes >= 0 && bytes <= contentBytesLeft, "the contents end early", position());
        contentBytesLeft -= bytes;
        return cursor.pass(bytes);
    }
}
