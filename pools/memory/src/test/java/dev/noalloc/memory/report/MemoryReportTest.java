package dev.noalloc.memory.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.report.MemoryHistory.Figure;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryReportTest {
    /** A hole of 16 KiB, then a block of 8 KiB that is two frames old. */
    private static MemoryReport report(String name) {
        try (MemoryManager memory =
                MemoryManager.builder().generalHeap(name, 1 << 20).build()) {
            GeneralHeap heap = memory.generalHeap(name);
            long gap = heap.allocate(16384, 8);
            long block = heap.allocate(8192, 8, memory.tag(name));
            heap.free(gap);
            memory.endFrame();
            memory.endFrame();
            MemoryReport report = MemoryReport.of(name, memory);
            heap.free(block);
            return report;
        }
    }

    @Test
    void jsonHasEachBlockAndHoleTheHistogramAndTheBlame() {
        assertThat(report("menu").toJson())
                .startsWith("{\"version\":1,\"title\":\"menu\",\"frame\":2,\"tags\":[\"menu\"],\"heaps\":[{")
                .contains(
                        "\"blocks\":{\"offset\":[16384],\"bytes\":[8192],\"tag\":[0],\"ageFrames\":[2]}",
                        "\"holes\":{\"offset\":[0],\"bytes\":[16384]}",
                        "\"holeSizes\":[{\"fromBytes\":16384,\"holes\":1,\"bytes\":16384}]",
                        "\"culprits\":[{\"tag\":0,\"opensBytes\":1048576,\"gainBytes\":16384,",
                        "\"waste\":0.6667");
    }

    @Test
    void theTableHasOnlyTheHeapsThatWereUsed() {
        assertThat(report("menu")).hasToString("""
                menu, frame 2
                heap, tag  blocks     live     peak      free   largest  holes  fragmentation  waste
                menu            1  8.0 KiB   24 KiB  1016 KiB  1000 KiB      1           0.02   0.67
                  menu          1  8.0 KiB  8.0 KiB

                blame in heap "menu":
                  tag "menu": without 1 block (8.0 KiB, 2 frames old), a range of 1.0 MiB would open
                """);
    }

    @Test
    void jsonNamesEachKindOfHeapAndHasSlabsTailsAndUntaggedBlocks() {
        MemoryManager memory = MemoryManager.builder()
                .sharedHeap("shared", 1 << 20)
                .stackHeap("stack", 1 << 16)
                .build();
        memory.tag("unused");
        memory.endFrame();
        memory.persistent().allocate(16384, 8, memory.tag("used"));
        memory.persistent().allocate(8, 8);
        memory.endFrame();

        assertThat(MemoryReport.of("kinds", memory).toJson())
                .contains(
                        "\"persistent\",\"kind\":\"general\"",
                        "\"shared\",\"kind\":\"shared\"",
                        "\"stack\",\"kind\":\"stack\"",
                        "\"temp\",\"kind\":\"frame\"",
                        "\"tag\":[1,-1],\"ageFrames\":[1,-1]",
                        "\"slabs\":{\"offset\":[16384]")
                .containsPattern("\"tails\":\\{\"offset\":\\[[1-9]");
        memory.closeWithoutLeakCheck();
    }

    @Test
    void theTableHasTheFiveLargestTagsAndCountsTheRest() {
        MemoryManager memory = MemoryManager.create();
        for (int tag = 1; tag <= 7; tag++) {
            assertThat(MemoryReport.of("tags", memory).toString().contains(" more"))
                    .isEqualTo(tag == 7);
            memory.persistent().allocate(8L * tag, 8, memory.tag("t" + tag));
        }

        assertThat(MemoryReport.of("tags", memory).toString())
                .containsSubsequence("  t7", "  t6", "  t5", "  t4", "  t3", "  and 2 more");
        memory.closeWithoutLeakCheck();
    }

    @Test
    void namesStayText() {
        MemoryReport plain = report("menu");
        MemoryReport awkward = report("</script><!--\"\\\n\u001b\ud800/*script*/");

        assertThat(awkward.toJson())
                .matches("[ -~&&[^<>&]]*")
                .contains("\"\\u003c/script\\u003e\\u003c!--\\\"\\\\\\u000a\\u001b\\ud800/*script*/\"");
        assertThat(awkward.toHtml().replace(awkward.toJson(), ""))
                .isEqualTo(plain.toHtml().replace(plain.toJson(), ""))
                .doesNotContain("innerHTML");
        assertThat(awkward.toString()).hasLineCount(7).contains("</script><!--\"\\???/*script*/");
    }

    @Test
    void thePageNeedsNothingElse() {
        assertThat(report("menu").toHtml().replace("http://www.w3.org/2000/svg", ""))
                .contains("default-src 'none'", "class HeapMap")
                .doesNotContain("http:", "https:", " src=", " href=");
    }

    @Test
    void theFilesNameChoosesTheForm(@TempDir Path folder) throws IOException {
        MemoryReport report = report("menu");
        for (String name : new String[] {"a.html", "b.JSON", "c.txt"}) {
            report.writeTo(folder.resolve(name));
        }

        assertThat(folder.resolve("a.html")).hasContent(report.toHtml());
        assertThat(folder.resolve("b.JSON")).hasContent(report.toJson());
        assertThat(folder.resolve("c.txt")).hasContent(report.toString());
    }

    @Test
    void aHistoryKnowsWhenThePeakFellAndWhetherASampleSawIt() {
        try (MemoryManager memory = MemoryManager.create()) {
            GeneralHeap heap = memory.persistent();
            MemoryHistory history = MemoryHistory.create(memory, 4);
            heap.free(heap.allocate(100, 8));
            assertThat(MemoryReport.of("run", history).toJson()).doesNotContain("\"peak\"");

            sampleFrames(history, 5);
            assertThat(firstPeak(history)).isEqualTo("point:0,frame:0,afterFrame:-1,sampled:false");

            heap.free(heap.allocate(200, 8));
            assertThat(firstPeak(history)).isEqualTo("point:2,frame:-1,afterFrame:4,sampled:false");

            sampleFrames(history, 2);
            assertThat(firstPeak(history)).isEqualTo("point:2,frame:5,afterFrame:4,sampled:false");

            long block = heap.allocate(200, 8);
            sampleFrames(history, 20);
            heap.free(block);
            assertThat(firstPeak(history)).isEqualTo("point:0,frame:7,afterFrame:6,sampled:true");
        }
    }

    @Test
    void aFrameHeapsPeakIsSampledThoughItHasPaddingAndOlderFramesAreLive() {
        try (MemoryManager memory = MemoryManager.create()) {
            MemoryHistory history = MemoryHistory.create(memory);
            for (int bytes : new int[] {8, 100, 8}) {
                memory.tempJob().allocate(1, 1);
                memory.tempJob().allocate(bytes, 64);
                sampleFrames(history, 1);
            }

            assertThat(MemoryReport.of("run", history).toJson())
                    .contains("\"usedBytes\":[72,164,72],\"samplesPerPoint\":1,"
                            + "\"peak\":{\"point\":1,\"frame\":1,\"afterFrame\":0,\"sampled\":true}");
        }
    }

    private static void sampleFrames(MemoryHistory history, int frames) {
        for (int frame = 0; frame < frames; frame++) {
            history.sample();
            history.memory().endFrame();
        }
    }

    private static String firstPeak(MemoryHistory history) {
        String json = MemoryReport.of("run", history).toJson().replace("\"", "");
        int start = json.indexOf("peak:{") + "peak:{".length();
        return json.substring(start, json.indexOf('}', start));
    }

    @Test
    void aHistoryStaysBoundedCoversTheWholeRunAndKeepsItsSpikes() {
        try (MemoryManager memory = MemoryManager.create()) {
            MemoryHistory history = MemoryHistory.create(memory, 4);
            for (int frame = 0; frame < 100; frame++) {
                memory.temp().allocate(frame == 37 ? 5000 : 8, 8);
                history.sample();
                memory.endFrame();
            }

            assertThat(history.frames()).containsExactly(31, 63, 95, 99);
            assertThat(history.values(memory.heaps().indexOf(memory.temp()), Figure.LIVE_BYTES))
                    .containsExactly(8, 5000, 8, 8);
            assertThat(MemoryReport.of("run", history).toJson())
                    .contains("\"history\":{\"frame\":[31,63,95,99],\"liveBytes\":[8,5000,8,8]");
            assertThatIllegalArgumentException().isThrownBy(() -> MemoryHistory.create(memory, 5));
        }
    }
}
