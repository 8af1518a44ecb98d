package dev.noalloc.bench.jmh.map;

import dev.noalloc.bench.jmh.Polluted;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * The work of every map row, on a map presized for {@link #size} random keys. A fork uses one subclass, so the abstract
 * methods are inlined. Every sequence of keys is a million long, at both sizes, which no branch predictor learns.
 */
public abstract class MapWork extends Polluted {
    static final int BATCH = 1000;
    static final int SEQUENCE = 1_000_000;

    @Param({"1000", "1000000"})
    public int size;

    /** Distinct. Each run of {@code size} keys is one filling of the map. */
    private final int[] keys = new int[SEQUENCE];

    /** The same runs, each in another order. */
    private final int[] shuffled = new int[SEQUENCE];

    private final int[] present = new int[SEQUENCE];
    private final int[] absent = new int[SEQUENCE];
    private int next;
    private boolean inserting;
    private boolean removing;

    abstract void create();

    abstract void put(int key, int value);

    /** Gives -1 for an absent key. */
    abstract int get(int key);

    abstract void remove(int key);

    abstract void clear();

    abstract int count();

    /** Of all keys and values, by the library's quickest public loop. */
    abstract long sum();

    /** What the map holds outside the Java heap. */
    long nativeBytes() {
        return 0;
    }

    /** Frees that memory, after which {@link #create} may be called again. */
    void dispose() {}

    @Setup(Level.Trial)
    public void prepare(BenchmarkParams params) {
        inserting = params.getBenchmark().startsWith(MapInsert.class.getName());
        removing = params.getBenchmark().startsWith(MapRemove.class.getName());
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < SEQUENCE; i++) {
            keys[i] = scramble(i);
            int other = i - random.nextInt(i % size + 1);
            shuffled[i] = shuffled[other];
            shuffled[other] = keys[i];
            present[i] = scramble(random.nextInt(size));
            absent[i] = scramble(SEQUENCE + i);
        }
        create();
        fill();
    }

    /** Empties or refills the map outside the timed part. A batch is long enough for that not to disturb the clock. */
    @Setup(Level.Invocation)
    public void startOver() {
        if (next % size == 0 && inserting) {
            clear();
        } else if (next % size == 0 && removing) {
            fill();
        }
    }

    final int hit() {
        return lookUp(present);
    }

    final int miss() {
        return lookUp(absent);
    }

    final int insert() {
        for (int i = nextBatch(), end = i + BATCH; i < end; i++) {
            put(keys[i], i);
        }
        return count();
    }

    final int removeBatch() {
        for (int i = nextBatch(), end = i + BATCH; i < end; i++) {
            remove(shuffled[i]);
        }
        return count();
    }

    final long iterate() {
        long total = 0;
        for (int visited = 0; visited < SEQUENCE; visited += size) {
            total += sum();
        }
        return total;
    }

    private int lookUp(int[] sequence) {
        int total = 0;
        for (int i = nextBatch(), end = i + BATCH; i < end; i++) {
            total += get(sequence[i]);
        }
        return total;
    }

    private void fill() {
        for (int i = next; i < next + size; i++) {
            put(keys[i], i);
        }
    }

    private int nextBatch() {
        int start = next;
        next = (start + BATCH) % SEQUENCE;
        return start;
    }

    /** One to one, so distinct numbers give distinct keys. */
    private static int scramble(int number) {
        int mixed = (number + 1) * 0x2C1B_3C6D;
        mixed = (mixed ^ (mixed >>> 15)) * 0x297A_2D39;
        return mixed ^ (mixed >>> 15);
    }
}
