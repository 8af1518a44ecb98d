package dev.noalloc.bench.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.noalloc.bench.Outcome;
import dev.noalloc.bench.cli.JvmFlags;
import dev.noalloc.bench.compare.Contender.Role;
import dev.noalloc.bench.jmh.Row;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class CompareTest {
    private static final Contender OURS = new Contender("a.Work.ours", "Ours", Role.BASELINE);
    private static final Contender PEER = new Contender("a.Work.peer", "Map<\"K\">", Role.PEER);
    private static final Comparison ROW = new Comparison("group", "Some work", List.of(OURS, PEER), null);
    private static final Report REPORT = new Report(
            ROW,
            List.of(
                    new Measurement(OURS, Map.of("n", "1"), 10, 9, 11, 0, null),
                    new Measurement(OURS, Map.of("n", "2"), 20, 19, 21, 0, null),
                    new Measurement(PEER, Map.of("n", "2"), 50, 40, 2000, 24, null),
                    new Measurement(PEER, Map.of("n", "3"), 70, 60, 80, 24, null)));

    private final StringWriter out = new StringWriter();

    @Row(group = "group", title = "Nothing of ours")
    static class PeersOnly {}

    @Test
    void everyBenchmarkIsFoundAndKeepsTheConvention() {
        Outcome outcome = Outcome.of("compare", "--list");

        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out()).contains("heap: Free and allocate", "  jemalloc (");
    }

    @Test
    void askingForNothingThatExistsIsAnError() {
        assertThat(Outcome.of("compare", "heap", "nope").err()).contains("No group \"nope\". The groups are:");
        assertThat(Outcome.of("compare", "--filter", "nope").status()).isEqualTo(2);
        assertThat(Outcome.of("compare", "--json", "--markdown").status()).isEqualTo(2);
    }

    @Test
    void aRatioIsToOursAtTheSameParameters() {
        REPORT.printJson(new PrintWriter(out));

        List<JsonObject> lines = out.toString()
                .lines()
                .map(line -> JsonParser.parseString(line).getAsJsonObject())
                .toList();
        assertThat(lines).extracting(line -> line.get("ratio").toString()).containsExactly("1.0", "1.0", "2.5", "null");
        assertThat(lines.get(2).get("name").getAsString()).isEqualTo(PEER.name());
    }

    @Test
    void eachSetOfParametersGetsATable() {
        REPORT.printTables(new PrintWriter(out));

        assertThat(out.toString().lines())
                .containsSequence(
                        "group: Some work (n = 2)",
                        "             ns/op      min to max   ratio   B/op",
                        "* Ours        20.0    19.0 to 21.0    1.00    0.0",
                        "  Map<\"K\">    50.0   40.0 to 2,000    2.50   24.0");
    }

    @Test
    void launchesAddTheSlowestOverTheMedian() {
        double slowest = Harness.slowestOverMedian(10, 50, 20);
        new Report(ROW, List.of(new Measurement(OURS, Map.of(), 20, 10, 50, 0, slowest)))
                .printTables(new PrintWriter(out));

        assertThat(out.toString()).containsPattern("slowest launch\\R.* 2\\.50\\R");
        assertThat(Outcome.of("compare", "--launches", 0).status()).isEqualTo(2);
    }

    @Test
    void theSummaryGivesTheGeometricMeanAndTheWorstOfItsRows() {
        Summary summary = new Summary();
        summary.add(ROW, times(1000, 1));
        summary.print(new PrintWriter(out));
        assertThat(out.toString()).isEmpty();

        summary.add(new Comparison("group", "near: work", ROW.contenders(), PEER.benchmark()), times(20, 10));
        summary.add(new Comparison("group", "far: work", ROW.contenders(), PEER.benchmark()), times(8, 1));
        summary.print(new PrintWriter(out));
        assertThat(out.toString()).containsPattern("Ours +2 +4.00 +8.00 +far");
    }

    @Test
    void nineKernelsAreSummarisedAgainstContendersThatExist() {
        assertThat(Comparison.discover())
                .filteredOn(row -> row.summaryReference() != null)
                .hasSize(9)
                .allSatisfy(row ->
                        assertThat(row.contenders()).map(Contender::benchmark).contains(row.summaryReference()));
    }

    @Test
    void everyJvmHasDirectAccessUnlessThatIsTurnedOff() {
        assertThat(new Harness(1, true, List.of(), null)
                        .options(OURS)
                        .getJvmArgs()
                        .get())
                .contains(JvmFlags.DIRECT_ACCESS);
        assertThat(new Harness(1, false, List.of(), null)
                        .options(OURS)
                        .getJvmArgs()
                        .get())
                .doesNotContain(JvmFlags.DIRECT_ACCESS);
    }

    private static List<Measurement> times(double ours, double peer) {
        return List.of(
                new Measurement(OURS, Map.of(), ours, ours, ours, 0, null),
                new Measurement(PEER, Map.of(), peer, peer, peer, 0, null));
    }

    @Test
    void aFilterFindsTitlesMethodsAndNames() {
        assertThat(ROW.matching(Pattern.compile("Some")).contenders()).containsExactly(OURS, PEER);
        assertThat(ROW.matching(Pattern.compile("Work.ours$")).contenders()).containsExactly(OURS);
        assertThat(ROW.matching(Pattern.compile("Map")).contenders()).containsExactly(PEER);
    }

    @Test
    void aClassThatBreaksTheConventionIsNamed() {
        assertThatThrownBy(() -> Comparison.of(String.class, List.of())).hasMessageContainingAll("String", "no @Row");
        assertThatThrownBy(() -> Comparison.of(PeersOnly.class, List.of("PeersOnly.peer")))
                .hasMessageContainingAll("PeersOnly", "0 methods marked @Ours");
    }
}
