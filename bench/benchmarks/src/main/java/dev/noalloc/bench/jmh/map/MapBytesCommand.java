package dev.noalloc.bench.jmh.map;

import static dev.noalloc.bench.cli.Table.number;

import com.sun.management.ThreadMXBean;
import dev.noalloc.bench.cli.Table;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/**
 * {@code bench/run map-bytes}. The {@link Maps} never grow, so the Java bytes that it takes to make and fill one are
 * the bytes that it holds.
 */
@Command(name = "map-bytes")
public final class MapBytesCommand implements Runnable {
    /** Tables double, so one size can favour any map. The mean is over sizes from this to twice this. */
    private static final int MEAN_FROM = 64_000;

    private static final int MEAN_STEPS = 32;

    private final ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    @Spec
    CommandSpec spec;

    @Override
    public void run() {
        Table table = new Table("", "1,000 keys", "1,000,000 keys", "mean, 64,000 to 128,000");
        Maps.Noalloc ours = new Maps.Noalloc();
        table.add(line("NativeIntIntMap", ours));
        ours.close();
        table.add(line(Maps.FASTUTIL, new Maps.Fastutil()));
        table.add(line(Maps.HPPC, new Maps.Hppc()));
        PrintWriter out = spec.commandLine().getOut();
        out.printf("Bytes an entry, Java heap and native, of a map from int to int that was sized for its keys.%n%n");
        table.print(out);
    }

    private String[] line(String name, MapWork map) {
        // The first map also pays for loading classes.
        fill(map, 1000);
        double mean = IntStream.range(0, MEAN_STEPS)
                .mapToDouble(step -> bytesPerEntry(map, MEAN_FROM + step * MEAN_FROM / MEAN_STEPS))
                .average()
                .orElseThrow();
        return new String[] {
            name, number(bytesPerEntry(map, 1000), 1), number(bytesPerEntry(map, 1_000_000), 1), number(mean, 1)
        };
    }

    private double bytesPerEntry(MapWork map, int size) {
        map.dispose();
        long before = threads.getCurrentThreadAllocatedBytes();
        fill(map, size);
        long javaBytes = threads.getCurrentThreadAllocatedBytes() - before;
        return (double) (javaBytes + map.nativeBytes()) / size;
    }

    private static void fill(MapWork map, int size) {
        map.size = size;
        map.create();
        for (int key = 0; key < size; key++) {
            map.put(key, key);
        }
    }
}
