package dev.noalloc.bench.trace;

import static dev.noalloc.bench.trace.Operation.Kind.ALLOCATE;
import static dev.noalloc.bench.trace.Operation.Kind.FREE;
import static dev.noalloc.bench.trace.Operation.Kind.REALLOCATE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.bench.cli.CommandException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;
import org.apache.commons.io.function.IOFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceTest {
    private static final String MTRACE = """
            = Start
            @ my app:(main+1c)[0x4005] + 0x10 0x20
            + 0xffffffffffff0020 0
            @ [0x4006] < 0x10
            @ [0x4006] > 0x30 0x100
            ! 0x30 0xffffffffffffffff
            + (nil) 0xffffffffffffffff
            - (nil)
            - 0x999
            @ lib.so - 0x30
            = End
            """;

    private static final String ANDROID = """
            1: malloc 0x10 100
            1: calloc 0x20 3 7 1000 1001
            2: memalign 0x40 64 10
            2: realloc 0x50 0x0 5
            1: realloc 0x10 0x10 200
            1: realloc 0x0 0x10 999999
            1: realloc 0x0 0x20 0
            1: free 0x0
            2: thread_done 0x0 0 1002
            3: thread_done 0x0 1003
            1: free 0x10
            """;

    @TempDir
    Path folder;

    private record Read(List<Operation> operations, Trace trace) {}

    @Test
    void readsEveryMtraceEventWithItsCaller() throws IOException {
        Read read = read(MTRACE);

        assertThat(read.operations())
                .containsExactly(
                        new Operation(ALLOCATE, 0, 32, 1, "my app:(main+1c)[0x4005]", 2),
                        new Operation(ALLOCATE, 1, 0, 1, "", 3),
                        new Operation(REALLOCATE, 0, 256, 1, "[0x4006]", 5),
                        new Operation(FREE, 0, 256, 1, "lib.so", 10));
        assertThat(read.trace().operations()).isEqualTo(4);
        assertThat(read.trace().unknownFrees()).isEqualTo(1);
        assertThat(read.trace().peakLiveBytes()).isEqualTo(256);
        assertThat(read.trace().peakLine()).isEqualTo(5);
    }

    @Test
    void readsEveryAndroidFunction() throws IOException {
        Read read = read(ANDROID);

        assertThat(read.operations())
                .containsExactly(
                        new Operation(ALLOCATE, 0, 100, 1, "", 1),
                        new Operation(ALLOCATE, 1, 21, 1, "", 2),
                        new Operation(ALLOCATE, 2, 10, 64, "", 3),
                        new Operation(ALLOCATE, 3, 5, 1, "", 4),
                        new Operation(REALLOCATE, 0, 200, 1, "", 5),
                        new Operation(FREE, 1, 21, 1, "", 7),
                        new Operation(FREE, 0, 200, 1, "", 11));
        assertThat(read.trace().unknownFrees()).isZero();
        assertThat(read.trace().peakLiveBytes()).isEqualTo(236);
    }

    @Test
    void reallocatingAnUnknownBlockAllocates() throws IOException {
        Read read = read("< 0x10\n> 0x20 0x8\n");

        assertThat(read.operations()).extracting(Operation::kind).containsExactly(ALLOCATE);
        assertThat(read.trace().unknownFrees()).isEqualTo(1);
    }

    @Test
    void anAddressHandedOutTwiceFreesItsFirstBlock() throws IOException {
        Read read = read("+ 0x10 0x8\n+ 0x10 0x4\n- 0x10\n");

        assertThat(read.operations()).extracting(Operation::kind).containsExactly(ALLOCATE, FREE, ALLOCATE, FREE);
        assertThat(read.trace().operations()).isEqualTo(3);
        assertThat(read.trace().missingFrees()).isEqualTo(1);
        assertThat(read.trace().peakLiveBytes()).isEqualTo(8);
    }

    @Test
    void blockNumbersAreReusedSoThatMemoryFollowsTheLiveBlocks() throws IOException {
        assertThat(read("+ 0x10 0x8\n- 0x10\n".repeat(2000)).operations())
                .hasSize(4000)
                .allMatch(operation -> operation.block() == 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {MTRACE, ANDROID})
    void packagingAndLineEndsChangeNothing(String text) throws IOException {
        byte[] plain = text.getBytes(UTF_8);
        var members = new ByteArrayOutputStream();
        members.write(gzip(Arrays.copyOf(plain, 20)));
        members.write(gzip(Arrays.copyOfRange(plain, 20, plain.length)));
        List<Operation> expected = read(text).operations();

        for (byte[] variant : List.of(
                gzip(plain),
                members.toByteArray(),
                compress(plain, out -> new BZip2CompressorOutputStream(out, 1)),
                compress(plain, BZip2CompressorOutputStream::new),
                compress(plain, XZCompressorOutputStream::new),
                zip(plain, "traces/", "traces/a.txt", "__MACOSX/traces/._a.txt"),
                zip(gzip(plain), "a.gz"),
                text.replace("\n", "\r\n").getBytes(UTF_8),
                text.replace("\n", "\r").getBytes(UTF_8),
                text.replace("\n", " \t\n").getBytes(UTF_8),
                text.strip().getBytes(UTF_8),
                ("\uFEFF" + text).getBytes(UTF_8),
                ("\uFEFF" + text).getBytes(UTF_16LE))) {
            assertThat(read(variant).operations()).isEqualTo(expected);
        }
        assertThat(read("\n" + text.replace("\n", "\n \n")).operations())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("line")
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hello                                   | 1: "hello" begins neither
            = Start;;+ 0x10                         | 3: the line ends before its size
            = Begin                                 | 1: expected Start or End, found "Begin"
            + 0x10 0xZZ                             | 1: the size "0xZZ" is not an unsigned 64-bit hexadecimal
            + 0x10 0x                               | 1: the size "0x" is not
            - 0x10 0x20                             | 1: unexpected "0x20" at the end
            = Start;* 0x10                          | 2: unknown event "*"
            @ caller                                | 1: the line ends before its event
            > 0x10 0x8                              | 1: ">" ends a reallocation
            = Start;< 0x10;;                        | 2: no ">" line follows
            + 0x10 0xffffffffffffffff               | 1: no program can have allocated 18446744073709551615
            1: malloc 0x10 -5                       | 1: the size "-5" is not an unsigned 64-bit decimal
            1: malloc 0x10 5 7                      | 1: the line ends before its end time
            1: new 0x10 5                           | 1: unknown function "new"
            1: free 0x10;+ 0x10 0x8;- 0x10          | 2: expected a thread number and a colon
            1: memalign 0x1 18446744073709551615 8  | 1: no program can have been given that alignment
            1: calloc 0x10 4294967296 4294967296    | 1: count times size does not fit
            """)
    void aMostlyUnreadableFileGivesItsFirstBadLineAndTheCause(String lines, String message) {
        assertRefused(lines.replace(';', '\n').getBytes(UTF_8), ":" + message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "@ ./ga",
                "0x40 0x8",
                "@ app:[0x1] + 0x55@ app:[0x2] - 0x10",
                "@ app:[0x1] + 0x55 0x8= Start",
                "< 0x10",
                "> 0x10 0x8",
                "+ 0x50 0xffffffffffffffff",
                "12: fr"
            })
    void anOddLineIsCountedAndCostsNoOtherWhereverItIs(String odd) throws IOException {
        List<String> lines = List.of("+ 0x10 0x8", "+ 0x20 0x4", "- 0x10");
        for (int at = 0; at <= lines.size(); at++) {
            List<String> damaged = new ArrayList<>(lines);
            damaged.add(at, odd);
            Read read = read(String.join("\n", damaged));

            assertThat(read.operations()).extracting(Operation::bytes).containsExactly(8L, 4L, 8L);
            assertThat(read.trace().skippedLines()).isOne();
            assertThat(read.trace().warnings()).singleElement().asString().contains("line " + (at + 1) + ":");
        }
    }

    @Test
    void aTraceCutAtAnyByteKeepsItsWholeLines() throws IOException {
        for (String text : List.of(MTRACE, ANDROID)) {
            List<Operation> whole = read(text).operations();
            for (int length = text.indexOf('\n', 10); length < text.length(); length++) {
                long lastLine = text.substring(0, length).lines().count();
                Read read = read(text.substring(0, length));

                assertThat(read.operations())
                        .containsAll(whole.stream()
                                .filter(step -> step.line() < lastLine)
                                .toList());
                // A reallocation has two lines.
                assertThat(read.trace().skippedLines()).isLessThanOrEqualTo(2);
            }
        }
    }

    @Test
    void zerosThatACrashLeftAtTheEndAreOneSkippedLine() throws IOException {
        Read read = read(Arrays.copyOf(MTRACE.getBytes(UTF_8), 2 << 20));

        assertThat(read.operations()).hasSize(4);
        assertThat(read.trace().skippedLines()).isOne();
    }

    @Test
    void anAlignmentIsRoundedUpAsAndroidDoesAndLoweredToTheLimit() throws IOException {
        Read read = read("1: memalign 0x20 24 8\n1: memalign 0x40 0 8\n1: memalign 0x200000 2097152 8\n");

        assertThat(read.operations()).extracting(Operation::alignment).containsExactly(32L, 1L, 65_536L);
        assertThat(read.trace().loweredAlignments()).isOne();
    }

    @Test
    void aFileThatHoldsNoSingleWholeTraceIsRefused() throws IOException {
        byte[] plain = ANDROID.getBytes(UTF_8);
        byte[] gzip = gzip(plain);

        assertRefused(new byte[0], "the file is empty");
        assertRefused(Arrays.copyOf(gzip, gzip.length / 2), "cut short");
        assertRefused(Arrays.copyOf(zip(plain, "a"), 60), "cut short");
        assertRefused(zip(plain), "the zip holds no file");
        assertRefused(zip(plain, "a", "b"), "a second file, \"b\"");
        assertRefused(gzip(gzip), "unpack it first");
        assertRefused(new byte[] {0x28, (byte) 0xb5, 0x2f, (byte) 0xfd}, "zstd");
        assertRefused(new byte[Lines.MAX_LINE_CHARS + 1], "so this is no trace");
        assertThatThrownBy(() -> Trace.open(folder.resolve("gone"))).hasMessageEndingWith("gone: no such file");
        assertThatThrownBy(() -> Trace.open(folder)).isInstanceOf(CommandException.class);
    }

    private void assertRefused(byte[] content, String message) {
        assertThatThrownBy(() -> read(content))
                .isInstanceOf(CommandException.class)
                .hasMessageStartingWith(folder.resolve("trace") + ":")
                .hasMessageContaining(message);
    }

    private Read read(String text) throws IOException {
        return read(text.getBytes(UTF_8));
    }

    private Read read(byte[] content) throws IOException {
        try (Trace trace = Trace.open(Files.write(folder.resolve("trace"), content))) {
            List<Operation> operations = new ArrayList<>();
            for (Operation operation = trace.next(); operation != null; operation = trace.next()) {
                operations.add(operation);
            }
            return new Read(operations, trace);
        }
    }

    private static byte[] gzip(byte[] content) throws IOException {
        return compress(content, GZIPOutputStream::new);
    }

    private static byte[] compress(byte[] content, IOFunction<OutputStream, OutputStream> format) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = format.apply(bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }

    private static byte[] zip(byte[] content, String... names) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ZipOutputStream(bytes)) {
            for (String name : names) {
                out.putNextEntry(new ZipEntry(name));
                out.write(name.endsWith("/") ? new byte[0] : content);
            }
        }
        return bytes.toByteArray();
    }
}
