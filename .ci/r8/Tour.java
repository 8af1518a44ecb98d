package game;

import dev.noalloc.assets.AssetManager;
import dev.noalloc.assets.AssetScope;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeList;
import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.intrusive.IntrusiveMpscQueue;
import dev.noalloc.intrusive.ListLink;
import dev.noalloc.intrusive.MpscLink;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.RollbackRing;
import dev.noalloc.memory.report.MemoryReport;
import dev.noalloc.pools.ObjectPool;
import dev.noalloc.pools.Pooled;
import dev.noalloc.pools.SharedPool;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import jdk.jfr.Recording;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordingFile;

/** Uses each jar, and most of all whatever is found by name. It must print the same before and after shrinking. */
public final class Tour {
    private static final class Mail extends MpscLink<Mail> {}

    private static final class Spark extends Pooled {
        final ListLink<Spark> inCell = newListLink(this);

        @Override
        protected void reset() {}
    }

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        System.out.println("direct " + MemoryManager.hasDirectAccess());
        queue();
        pools();
        assets(folder);
        try (MemoryManager memory = MemoryManager.builder().diagnostics().build()) {
            structsAndJobs(memory);
            rollback(memory);
            heapMap(memory);
        }
        flightRecorder(folder.resolve("tour.jfr"));
    }

    private static void queue() {
        IntrusiveMpscQueue<Mail> queue = new IntrusiveMpscQueue<>();
        Mail mail = new Mail();
        queue.offer(mail);
        System.out.println("queued " + mail.isLinked() + ", again " + queue.tryOffer(mail));
        System.out.println("polled " + (queue.poll() == mail) + ", queued " + mail.isLinked());
    }

    private static void pools() {
        ObjectPool<Spark> pool = ObjectPool.fixed(4, Spark::new);
        IntrusiveList<Spark> cell = new IntrusiveList<>();
        Spark spark = pool.acquire();
        cell.addLast(spark.inCell);
        pool.release(spark);
        System.out.println("in the cell " + cell.size());
        try (SharedPool<Spark> shared = SharedPool.fixed(4, Spark::new)) {
            shared.release(shared.acquire());
            System.out.println("free " + shared.freeCount());
        }
    }

    private static void assets(Path folder) throws IOException {
        Files.writeString(folder.resolve("intro.txt"), "an asset");
        Path archive = folder.resolve("pack.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            // The time goes into an extra field.
            zip.putNextEntry(new ZipEntry("rules.txt").setLastModifiedTime(FileTime.fromMillis(0)));
            zip.write("a packed asset".getBytes(StandardCharsets.UTF_8));
        }
        try (MemoryManager memory = MemoryManager.builder().stackHeap("assets", 1 << 20).build();
                AssetManager assets = AssetManager.builder(memory, "assets").source(folder).source(archive).build();
                AssetScope level = assets.push("level")) {
            System.out.println(level.load("intro.txt", String.class).get());
            System.out.println(level.load("rules.txt", String.class).get());
        }
    }

    private static void structsAndJobs(MemoryManager memory) {
        try (NativeList<UnitView> units = NativeList.allocate(memory.persistent(), UnitView.TYPE, 4);
                JobScheduler jobs = JobScheduler.create(memory)) {
            for (int i = 0; i < 2_000; i++) {
                units.values().setTeam(units.add(), Team.BLUE);
            }
            Job heal = jobs.define("heal").writes(units).parallelFor((context, from, to) -> {
                UnitView unit = context.write(units).values();
                for (int i = from; i < to; i++) {
                    unit.setHealth(i, i);
                }
            });
            jobs.complete(heal.schedule(units.size()));
            System.out.println(units.values().toString(1_999));
        }
    }

    private static void rollback(MemoryManager memory) {
        try (NativeIntList moves = NativeIntList.allocate(memory.persistent(), 8)) {
            RollbackRing ring = RollbackRing.create(memory, 4);
            moves.add(1);
            ring.save();
            moves.add(2);
            ring.rollBackTo(memory.frame());
            moves.forEach(move -> System.out.println("move " + move));
        }
    }

    private static void heapMap(MemoryManager memory) {
        MemoryReport report = MemoryReport.of("tour", memory);
        System.out.println(report.toJson());
        System.out.println("page " + Integer.toHexString(report.toHtml().hashCode()));
    }

    private static void flightRecorder(Path file) throws IOException {
        try (Recording recording = new Recording()) {
            recording.start();
            try (MemoryManager memory = MemoryManager.builder().persistent(1 << 20).build()) {
                memory.persistent().allocate(2 << 20, 8);
            } catch (HeapExhaustedException e) {
                System.out.println(e.getMessage());
            }
            recording.dump(file);
        }
        TreeSet<String> events = new TreeSet<>();
        RecordingFile.readAllEvents(file).forEach(event -> events.add("event " + event.getEventType().getName() + " "
                + event.getFields().stream().map(ValueDescriptor::getName).sorted().toList()));
        events.forEach(System.out::println);
    }
}
