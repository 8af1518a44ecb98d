package dev.noalloc.collections;

import static dev.noalloc.collections.internal.layout.TextEntries.CHARS;

import dev.noalloc.collections.internal.Names;
import dev.noalloc.collections.internal.Utf8;
import dev.noalloc.collections.internal.layout.KeyBytes;
import dev.noalloc.collections.internal.layout.Layout;
import dev.noalloc.collections.internal.layout.TextArea;
import dev.noalloc.collections.internal.layout.TextEntries;
import dev.noalloc.collections.internal.layout.TextMapLayout;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Checks;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;
import java.lang.foreign.MemorySegment;
import java.util.ConcurrentModificationException;
import java.util.Objects;

/**
 * The keys of a map whose keys are text or bytes, and the room for them.
 *
 * <p>A key of up to 15 bytes lies in its entry. Each longer one takes its length and 8 bytes of the {@link #textCapacity}, which
 * grows under the same rules as the capacity. The room of removed keys is used again.
 */
// Internal methods take a key as (source, position, length). A CharSequence is passed as (text, 0, CHARS).
@SuppressWarnings("ReferenceEquality") // a header is its identity
public abstract class AbstractNativeTextMap extends HashCollection {
    /** Compacting costs at most this many times the room that it wins, unless the map cannot grow instead. */
    private static final int MAX_COMPACTION_COST = 4;

    /** A step that calls the methods of a text. */
    private interface TextStep {
        int run(Header h, CharSequence text, int bytes);
    }

    AbstractNativeTextMap(ManagerAccess manager, TextMapLayout layout) {
        super(manager, layout);
    }

    /** The key at an index, with U+FFFD for each byte that is not UTF-8. Allocates it, as {@link #appendKey} does not. */
    public final String keyAt(int index) {
        return appendKey(index, new StringBuilder()).toString();
    }

    /** Appends what {@link #keyAt} gives, and returns {@code target}. Allocates only if the builder must grow. */
    public final StringBuilder appendKey(int index, StringBuilder target) {
        Header h = checkReadAt(index);
        Objects.requireNonNull(target, "target");
        Utf8.append(h, TextEntries.keyAt(h, index), TextEntries.keyLength(h, index), target);
        return target;
    }

    /** How many bytes the key at an index has, in O(1). */
    public final int keyLength(int index) {
        return TextEntries.keyLength(checkReadAt(index), index);
    }

    /** Copies the bytes of the key at an index to {@code target} from {@code offset} on, and returns how many they are. */
    public final int copyKeyTo(int index, byte[] target, int offset) {
        Header h = checkReadAt(index);
        int length = TextEntries.keyLength(h, index);
        BulkCopy.check("target array", offset, length, Objects.requireNonNull(target, "target").length);
        MemorySegment.copy(h.segment, Bytes.BYTE, h.offset + TextEntries.keyAt(h, index), target, offset, length);
        return length;
    }

    /** How many bytes there are for the keys that are longer than 15 bytes. */
    public final int textCapacity() {
        return (int) TextArea.room(checkSize());
    }

    /** How much of the {@link #textCapacity} the present keys take. */
    public final int textSize() {
        return (int) TextArea.liveBytes(checkSize());
    }

    /** Grows, if need be, to that {@link #textCapacity}, even when growth is turned off. O(n) if it grows. */
    public final void ensureTextCapacity(int bytes) {
        Header h = checkStructural();
        Checks.notNegative(bytes, "the text capacity");
        long wanted = Math.min(preferredRoom(h, TextArea.room(h)), TextArea.MAX_BYTES);
        for (; wanted > bytes && bytes > TextArea.room(h); wanted = (wanted + bytes) / 2) {
            TextArea.tryResize(h, wanted);
        }
        if (bytes > TextArea.room(h)) {
            TextArea.resize(h, grownRoom(h, bytes, bytes));
        }
    }

    @Override
    final void trimRest(Header h) {
        if (TextArea.liveBytes(h) < TextArea.room(h)) {
            // Lets the heap refuse before anything is moved.
            h.heap.resize(h, h.bytes);
            TextArea.compact(h);
            TextArea.resize(h, TextArea.top(h));
        }
    }

    // Searching and adding

    /** The index of a key, or -1. */
    final int find(Header h, Object key, long at, int length) {
        if (length != CHARS) {
            return TextEntries.find(h, key, at, length);
        }
        return Utf8.isPlain((CharSequence) key)
                ? TextEntries.findPlain(h, (CharSequence) key)
                : callOut(h, (CharSequence) key, 0, (header, text, noBytes) -> TextEntries.find(header, text));
    }

    final int indexOrThrow(Header h, Object key, long at, int length) {
        int index = find(h, key, at, length);
        if (index < 0) {
            throw absent(h, describe(key, at, length));
        }
        return index;
    }

    /** Adds a key that a search has missed, on behalf of a call that so far has only checked that it may write. */
    final void insert(Header h, Object key, long at, int length, long value) {
        outsideLoops(h);
        int bytes = length != CHARS
                ? length
                : callOut(h, (CharSequence) key, 0, (header, text, noBytes) -> Utf8.length(text));
        makeRoom(h, 1, TextEntries.areaBytes(bytes));
        if (length == CHARS) {
            callOut(h, (CharSequence) key, bytes, AbstractNativeTextMap::stageText);
        } else {
            KeyBytes.copy(key, at, length, h, TextEntries.stage(h, length));
        }
        if (!TextEntries.commit(h, value)) {
            throw new ConcurrentModificationException(
                    "a key changed while it was being added to " + Names.of(h) + "; keep other threads off it");
        }
    }

    private static int stageText(Header h, CharSequence text, int bytes) {
        Utf8.encode(text, h, TextEntries.stage(h, bytes), bytes);
        return bytes;
    }

    /** A CharSequence may be the user's code, which must not change the structure while a step relies on it. */
    private int callOut(Header h, CharSequence text, int bytes, TextStep step) {
        long stamp = h.stamp;
        int length = h.length();
        enterLoop(h);
        try {
            int result = step.run(h, text, bytes);
            if (checkThread() != h || h.stamp != stamp || h.length() != length) {
                throw CollectionErrors.replacedInLoop(layout);
            }
            return result;
        } catch (IllegalStateException e) {
            // If the text has closed the map, this says so.
            checkThread();
            throw e;
        } finally {
            exitLoop(h);
        }
    }

    /** For messages. */
    static String describe(Object key, long at, int length) {
        return length == CHARS ? "\"" + key + "\"" : KeyBytes.quote(key, at, length);
    }

    // Room

    /** Ensures room for more entries, and for the bytes that their keys take at the top of the text area. */
    final void makeRoom(Header h, int entries, long textBytes) {
        long needed = TextArea.liveBytes(h) + textBytes;
        if (needed > TextArea.room(h)) {
            growForText(h, entries, needed);
            TextArea.compact(h);
            return;
        }
        makeRoom(h, entries);
        if (textBytes > TextArea.room(h) - TextArea.top(h)) {
            growIfLittleIsRemoved(h, needed);
            TextArea.compact(h);
        }
    }

    /** If the entries must grow too, one resize serves both, so that a refusal leaves both capacities as they were. */
    private void growForText(Header h, int entries, long needed) {
        if (!Layout.isGrowable(h)) {
            throw textFull(h, needed, "its growth is turned off; call ensureTextCapacity first");
        }
        long room = grownRoom(h, needed, 2 * TextArea.room(h));
        if (entries > h.capacity - h.length()) {
            growBy(h, entries, room - TextArea.room(h));
        } else {
            TextArea.resize(h, room);
        }
    }

    /** A compaction that wins little room would soon be needed again. */
    private void growIfLittleIsRemoved(Header h, long needed) {
        if (TextArea.removedBytes(h) * MAX_COMPACTION_COST < TextArea.top(h) && Layout.isGrowable(h) && !isClaimed(h)) {
            try {
                TextArea.tryResize(h, grownRoom(h, needed, 2 * TextArea.room(h)));
            } catch (HeapExhaustedException injectedByTest) {
                // Growing only makes compactions rarer. The key fits without it.
            }
        }
    }

    /** The size to give the text area, or throws if it may not grow to {@code needed}. */
    private long grownRoom(Header h, long needed, long wanted) {
        if (isClaimed(h)) {
            throw textFull(
                    h,
                    needed,
                    "cannot grow in job \"" + manager.runningJob()
                            + "\"; call ensureTextCapacity before scheduling it");
        }
        if (needed > TextArea.MAX_BYTES) {
            throw textFull(h, needed, "can never have more than " + TextArea.MAX_BYTES);
        }
        return Math.clamp(wanted, needed, TextArea.MAX_BYTES);
    }

    private static CollectionFullException textFull(Header h, long needed, String why) {
        return new CollectionFullException(Names.of(h) + " has room for " + TextArea.room(h)
                + " bytes of long keys, not " + needed + ", and " + why);
    }
}
