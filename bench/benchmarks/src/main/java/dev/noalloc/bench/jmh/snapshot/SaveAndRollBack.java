package dev.noalloc.bench.jmh.snapshot;

import dev.noalloc.bench.jmh.Limit;
import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.Row;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;

/** Saves an {@link Army}, changes one unit in a hundred, and rolls back. The change is small so that it does not hide the rest. */
@Row(group = "snapshot", title = "Save and roll back 10,000 units, each with its own list")
public class SaveAndRollBack {
    @Benchmark
    @Ours("snapshot and restore")
    public long noalloc(NativeArmy army) {
        return army.saveAndRollBack();
    }

    @Benchmark
    @Peer("Kryo")
    public long kryo(PlainArmy.ByKryo army) {
        return army.saveAndRollBack();
    }

    @Benchmark
    @Peer("Apache Fory")
    @Fork(jvmArgsAppend = "--add-opens=java.base/java.lang.invoke=ALL-UNNAMED")
    public long fory(PlainArmy.ByFory army) {
        return army.saveAndRollBack();
    }

    @Benchmark
    @Limit("a hand-written copy")
    public long handWritten(PlainArmy.ByHand army) {
        return army.saveAndRollBack();
    }
}
