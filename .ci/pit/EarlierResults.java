import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.pitest.classinfo.ClassName;
import org.pitest.classpath.CodeSource;
import org.pitest.coverage.CoverageDatabase;
import org.pitest.mutationtest.DetectionStatus;
import org.pitest.mutationtest.History;
import org.pitest.mutationtest.HistoryFactory;
import org.pitest.mutationtest.HistoryParams;
import org.pitest.mutationtest.MutationResult;
import org.pitest.mutationtest.MutationStatusTestPair;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.mutationtest.incremental.WriterFactory;
import org.pitest.plugin.Feature;

/**
 * Keeps each result of an earlier run but those of living mutants, so that a run after adding tests tries only those. A
 * result lapses when its class changes, but not when a test does.
 */
public final class EarlierResults implements HistoryFactory {
    @Override
    public History makeHistory(HistoryParams params, WriterFactory output, Optional<Reader> input) {
        Map<String, DetectionStatus> earlier = new HashMap<>();
        input.ifPresent(reader -> new BufferedReader(reader)
                .lines()
                .map(line -> line.split(" ", 2))
                .forEach(fields -> earlier.put(fields[1], DetectionStatus.valueOf(fields[0]))));
        return new Results(params.code(), earlier, output);
    }

    @Override
    public Feature provides() {
        return Feature.named("earlier_results").withOnByDefault(true).withDescription(description());
    }

    @Override
    public String description() {
        return "Tries only the mutants that an earlier run left alive";
    }

    private static final class Results implements History {
        private final Map<ClassName, String> hashes = new HashMap<>();
        private final CodeSource code;
        private final Map<String, DetectionStatus> earlier;
        private final WriterFactory output;

        Results(CodeSource code, Map<String, DetectionStatus> earlier, WriterFactory output) {
            this.code = code;
            this.earlier = earlier;
            this.output = output;
        }

        @Override
        public List<MutationResult> analyse(List<MutationDetails> mutants) {
            return mutants.stream()
                    .filter(mutant -> earlier.containsKey(keyOf(mutant)))
                    .map(mutant -> new MutationResult(
                            mutant, MutationStatusTestPair.notAnalysed(0, earlier.get(keyOf(mutant)), List.of())))
                    .toList();
        }

        @Override
        public void recordResult(MutationResult result) {
            if (result.getStatus().isDetected()) {
                PrintWriter writer = output.create();
                writer.println(result.getStatus() + " " + keyOf(result.getDetails()));
                writer.flush();
            }
        }

        private synchronized String keyOf(MutationDetails mutant) {
            String hash = hashes.computeIfAbsent(
                    mutant.getClassName(),
                    name -> code.fetchClassHash(name).orElseThrow().getDeepHash().toString(16));
            return hash + " " + mutant.getId();
        }

        @Override
        public void initialize() {}

        @Override
        public void processCoverage(CoverageDatabase coverage) {}

        @Override
        public void close() {
            output.close();
        }
    }
}
