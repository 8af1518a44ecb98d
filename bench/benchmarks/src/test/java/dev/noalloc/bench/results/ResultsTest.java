package dev.noalloc.bench.results;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.bench.Outcome;
import dev.noalloc.bench.cli.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.NodeList;

class ResultsTest {
    private static final String WORK = "A* search";

    @TempDir
    Path folder;

    /** Ours takes 10 ns. The name says what a contender is. */
    private static String line(String row, int size, String name, double nanos) {
        boolean ours = name.startsWith("Our");
        Map<String, String> parameters = Map.of("size", "" + size);
        return Json.line(new Line(
                "pool",
                row,
                parameters,
                name,
                row + ".method",
                ours,
                name.equals("Limit"),
                nanos,
                0,
                0,
                nanos / 10,
                0,
                null));
    }

    private static String pair(String row, int size, double peerNanos) {
        return line(row, size, "Ours", 10) + "\n" + line(row, size, "Peer", peerNanos);
    }

    private Path file(String name, String... lines) throws IOException {
        return Files.write(folder.resolve(name), List.of(lines));
    }

    private Path headlines() throws IOException {
        return file(
                "headlines",
                ChartCommand.HEADLINES.stream()
                        .map(headline -> pair(headline.row().getName(), 1, 20))
                        .toArray(String[]::new));
    }

    private Path svg() {
        return folder.resolve("chart.svg");
    }

    private List<String> textsOfChart() throws Exception {
        DocumentBuilderFactory parsers = DocumentBuilderFactory.newDefaultInstance();
        parsers.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
        NodeList nodes = parsers.newDocumentBuilder().parse(svg().toFile()).getElementsByTagName("text");
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < nodes.getLength(); i++) {
            texts.add(nodes.item(i).getTextContent());
        }
        return texts;
    }

    @Test
    void aTableSetsEachFormOfOursAgainstTheFastestPeerAndNeverALimit() throws IOException {
        Path results = file(
                "results",
                pair(WORK, 1000, 40),
                line(WORK, 1000, "Our variant", 4),
                line(WORK, 1000, "Fast", 8),
                line(WORK, 1000, "Limit", 0.5));

        assertThat(Outcome.of("tables", results).out().lines())
                .startsWith("### pool")
                .contains(
                        "| A\\* search (1,000) | Ours: 10 ns<br>Our variant: 4.0 ns | Fast: 8.0 ns | 1.25<br>0.50 | Peer: 40 ns (0.25)<br>*Limit: 0.50 ns (20)* |");
    }

    @Test
    void aRowWithOneSideHasNoRatio() throws IOException {
        Path results = file("results", line("a", 1, "Ours", 10), line("b", 1, "Peer", 2.5e6));

        assertThat(Outcome.of("tables", results).out().lines())
                .contains("| a (1) | 10 ns |  |  |  |", "| b (1) |  | Peer: 2.5 ms |  |  |");
    }

    @Test
    void aLaterFileReplacesAWholeRow() throws IOException {
        Path first = file("first", pair("a", 1, 20), line("a", 1, "Gone", 1), "", pair("a", 2, 40));

        assertThat(Outcome.of("tables", first, file("second", pair("a", 1, 50)))
                        .out()
                        .lines())
                .containsSequence(
                        "| a (1) | 10 ns | Peer: 50 ns | 0.20 |  |", "| a (2) | 10 ns | Peer: 40 ns | 0.25 |  |");
    }

    @Test
    void theChartShowsEachHeadlineWhereOursDoesWorst() throws Exception {
        ChartCommand.Headline first = ChartCommand.HEADLINES.getFirst();
        String row = first.row().getName();
        Path more = file(
                "more", pair(row, 2, 9), line(row, 2, "Map<K> & co", 8), line(row, 2, "Limit", 1), pair(WORK, 1, 1));
        Outcome.of("chart", headlines(), more, "--output", svg());

        assertThat(textsOfChart()).containsSequence(first.work() + " (2)", "against Map<K> & co");
        assertThat(textsOfChart())
                .filteredOn(text -> text.matches("\\d+\\.\\d\\d×"))
                .containsExactly("1.25×", "0.50×", "0.50×", "0.50×", "0.50×", "0.50×", "0.50×", "0.50×");
    }

    @Test
    void badResultsNameTheirFaultAndLeaveTheOldChart() throws IOException {
        Files.writeString(svg(), "old");
        for (String bad : List.of(
                "pool: a table",
                "{}",
                "[]",
                "{\"nanosPerOperation\":\"n/a\"}",
                "null",
                line("b", 1, "Peer", 0),
                pair("a", 1, 2))) {
            Outcome outcome = Outcome.of("chart", file("results", pair("a", 1, 2), bad), "--output", svg());

            assertThat(outcome.status()).as(bad).isEqualTo(1);
            assertThat(outcome.err()).as(bad).contains("results:3: ");
        }
        assertThat(Outcome.of("chart", file("few", pair("a", 1, 2)), "--output", svg())
                        .err())
                .contains("needs ours and a peer for \"Order book\"");
        assertThat(Outcome.of("tables", file("empty")).err()).contains("no results");
        assertThat(Outcome.of("tables", folder.resolve("gone")).err()).contains("gone: cannot read it: no such file");
        assertThat(svg()).hasContent("old");
    }

    @Test
    void anInputIsNeverOverwritten() throws IOException {
        Path results = headlines();
        String before = Files.readString(results);

        assertThat(Outcome.of("chart", results, "--output", results).status()).isEqualTo(2);
        assertThat(results).hasContent(before);
    }
}
