package dev.noalloc.jobs;

import static dev.noalloc.jobs.Specimens.SIZE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.noalloc.collections.NativeCollection;
import dev.noalloc.collections.NativePool;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Tries every public operation of every container in every state of access. */
class AccessTableTest {
    /** What an operation needs. One that is not listed must need the whole collection for writing. */
    @SuppressWarnings("ImmutableEnumChecker") // Set.of
    enum Need {
        SIZE("size isEmpty capacity isGrowable"),
        READ_BY_INDEX("get keyAt valueAt copyTo id offsetToRead getShort getInt getLong getFloat getDouble"),
        READ_ALL("verify indexOf contains containsKey getOrDefault binarySearch forEach toArray first last hashSeed"
                + " head tail next previous step distance isValid cursorAt index value copyReversedTo"),
        WRITE_BY_INDEX("set setValueAt copyFrom swap setId offsetToWrite setShort setInt setLong setFloat setDouble"),
        READ_AND_WRITE_BY_INDEX(""),
        WRITE_ALL(""),
        READ_AND_WRITE_ALL("sort sortByKey sortByDoubleKey removeIf addTo"),
        THE_THREAD("segment"),
        THE_OWNER("pin pinAddress unpin trim"),
        /** These touch no element, or do so only through the other operations. */
        NOTHING("bind create handle isLive toString type readOnly values keys scratchKey asList asMap asSet stream");

        /** By a pattern for the class and the method. */
        private static final Map<String, Need> OF_ONE_FAMILY = Map.of(
                "NativePool.(indexOf|contains|freeCount|peakSize|refusalCount)",
                SIZE,
                "NativeTextLongMap.text(Capacity|Size)",
                SIZE,
                ".*MultiMap.next|NativeTextLongMap.(appendKey|keyLength|copyKeyTo)",
                READ_BY_INDEX,
                ".*MultiMap.(count|forEachValue)",
                READ_ALL,
                "NativePool.(idAt|isDeferredAt)|NativeBitSet.countRange|.*PriorityQueue.(item|priority)At",
                READ_BY_INDEX,
                "NativeBitSet.(cardinality|next.*Bit|intersects)|.*PriorityQueue.firstPriority",
                READ_ALL,
                "NativePool.deferRelease.*|NativeBitSet.(clear|flip|(set|clear|flip)Range)",
                WRITE_BY_INDEX);

        private final Set<String> names;

        Need(String names) {
            this.names = Set.of(names.split(" "));
        }

        static Need of(Class<?> type, Method method) {
            String name = method.getName();
            if (type.getSimpleName().endsWith("Map") && (name.equals("get") || name.equals("set"))) {
                return name.equals("get") ? READ_ALL : WRITE_ALL;
            }
            Need own = OF_ONE_FAMILY.entrySet().stream()
                    .filter(entry -> (type.getSimpleName() + "." + name).matches(entry.getKey()))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse(null);
            if (own != null) {
                return name.equals("clear") && method.getParameterCount() == 0 ? WRITE_ALL : own;
            }
            if (type.getSimpleName().endsWith("LinkedList") && name.equals("copyTo")) {
                return READ_ALL;
            }
            if (name.matches("removeFirst|removeLast") && method.getReturnType() != void.class) {
                return READ_AND_WRITE_ALL;
            }
            if (name.equals("getOrAdd") && !type.getSimpleName().matches("NativeMap|.*StructMap")) {
                return READ_AND_WRITE_ALL;
            }
            if (name.equals("sort") && method.getParameterCount() > 0 && method.getParameterTypes()[0] == int.class) {
                return READ_AND_WRITE_BY_INDEX;
            }
            if (name.equals("fill") && method.getParameterCount() > 2) {
                return WRITE_BY_INDEX;
            }
            return Arrays.stream(values())
                    .filter(need -> need.names.contains(name))
                    .findFirst()
                    .orElse(WRITE_ALL);
        }
    }

    /** Who makes the call, and what is allowed. */
    @SuppressWarnings("ImmutableEnumChecker") // never changed
    enum State {
        FREE(Need.values()),
        OWNER_BESIDE_A_READER(Need.SIZE, Need.READ_BY_INDEX, Need.READ_ALL),
        OWNER_BESIDE_A_WRITER,
        READER(Need.SIZE, Need.READ_BY_INDEX, Need.READ_ALL),
        SINGLE_WRITER(
                Need.SIZE,
                Need.READ_BY_INDEX,
                Need.READ_ALL,
                Need.WRITE_BY_INDEX,
                Need.WRITE_ALL,
                Need.READ_AND_WRITE_ALL),
        SINGLE_WRITE_ONLY(Need.SIZE, Need.WRITE_BY_INDEX, Need.WRITE_ALL),
        BATCH_THAT_COVERS_ALL(Need.SIZE, Need.READ_BY_INDEX, Need.WRITE_BY_INDEX),
        WRITE_ONLY_BATCH(Need.SIZE, Need.WRITE_BY_INDEX),
        OUTSIDE_THE_BATCH(Need.SIZE),
        OUTSIDE_AN_UNLIMITED_BATCH(Need.SIZE, Need.READ_BY_INDEX, Need.READ_ALL, Need.WRITE_BY_INDEX),
        CAPTURED_VIEW,
        VIEW_KEPT_PAST_ITS_BODY;

        private final Set<Need> allowed = EnumSet.noneOf(Need.class);

        State(Need... allowed) {
            this.allowed.addAll(List.of(allowed));
            if (this.allowed.containsAll(List.of(Need.READ_BY_INDEX, Need.WRITE_BY_INDEX))) {
                this.allowed.add(Need.READ_AND_WRITE_BY_INDEX);
            }
        }
    }

    private MemoryManager memory;
    private JobScheduler jobs;

    static List<Class<?>> containers() throws Exception {
        return Specimens.containers();
    }

    @ParameterizedTest
    @MethodSource("containers")
    void everyOperationIsAllowedOrRefusedAsItsNeedSays(Class<?> type) throws Exception {
        List<String> faults = new ArrayList<>();
        try (MemoryManager manager = MemoryManager.builder().temp(1 << 16).build();
                JobScheduler scheduler = JobScheduler.create(manager, Runnable::run, 0, 1 << 16)) {
            memory = manager;
            jobs = scheduler;
            for (Method method : operations(type)) {
                Need need = Need.of(type, method);
                for (State state : need == Need.NOTHING ? new State[] {} : State.values()) {
                    boolean lengthIsFixed = Specimens.isFixed(type) && need == Need.SIZE;
                    boolean allowed = need == Need.THE_THREAD
                            ? state != State.CAPTURED_VIEW && state != State.VIEW_KEPT_PAST_ITS_BODY
                            : state.allowed.contains(need) || (lengthIsFixed && state == State.OWNER_BESIDE_A_WRITER);
                    if (isRefused(type, method, state) == allowed) {
                        faults.add(method + (allowed ? " is refused: " : " is allowed: ") + state);
                    }
                }
            }
        }
        assertThat(faults).isEmpty();
    }

    private static List<Method> operations(Class<?> type) throws Exception {
        List<Method> methods = new ArrayList<>(List.of(type.getMethods()));
        methods.removeIf(
                method -> Modifier.isStatic(method.getModifiers()) || method.getDeclaringClass() == Object.class);
        if (methods.stream().anyMatch(method -> method.getName().equals("values"))) {
            methods.add(MoteView.class.getMethod("id", int.class));
            methods.add(MoteView.class.getMethod("setId", int.class, int.class));
        }
        return methods;
    }

    /** A refusal must name the job and the collection, and change nothing. */
    private boolean isRefused(Class<?> type, Method method, State state) {
        NativeCollection subject = Specimens.filled(type, memory.temp());
        String before = subject.toString();
        String handle = Long.toHexString(subject.handle());
        List<Throwable> outcomes = new ArrayList<>();
        long liveId = subject instanceof NativePool<?> pool ? pool.idAt(1) : NativePool.NONE;
        BiConsumer<NativeCollection, Heap> operation = method.getName().equals("deferRelease")
                ? (view, heap) -> ((NativePool<?>) view).deferRelease(liveId)
                : (view, heap) -> call(method, view, heap);
        attempt(state, subject, (view, heap) -> outcomes.add(catchThrowable(() -> operation.accept(view, heap))));

        assertThat(outcomes).hasSize(1);
        Throwable thrown = outcomes.getFirst();
        boolean refused = thrown instanceof IllegalStateException
                && thrown.getMessage().contains("job \"probe\"")
                && thrown.getMessage().contains(handle);
        if (refused) {
            assertThat(subject).hasToString(before);
        } else if (method.getName().startsWith("pin") && thrown == null) {
            call(methodOf(type, "unpin"), subject, memory.temp());
        }
        memory.endFrame();
        return refused;
    }

    private static Method methodOf(Class<?> type, String name) {
        try {
            return type.getMethod(name);
        } catch (NoSuchMethodException e) {
            throw new LinkageError(name, e);
        }
    }

    private static void call(Method method, NativeCollection view, Heap heap) {
        boolean onValues = method.getDeclaringClass().isAssignableFrom(MoteView.class);
        Object target = onValues ? Specimens.call(methodOf(view.getClass(), "values"), view, heap, 0) : view;
        method.setAccessible(true);
        Specimens.call(method, target, heap, 1);
    }

    private void attempt(State state, NativeCollection subject, BiConsumer<NativeCollection, Heap> call) {
        Job.Builder probe = jobs.define("probe");
        BatchBody secondHalf = (ctx, from, to) -> {
            if (to == SIZE) {
                call.accept(ctx.write(subject), ctx.temp());
            }
        };
        switch (state) {
            case FREE -> call.accept(subject, memory.temp());
            case OWNER_BESIDE_A_READER, OWNER_BESIDE_A_WRITER -> {
                (state == State.OWNER_BESIDE_A_READER ? probe.reads(subject) : probe.writes(subject))
                        .single(ctx -> {})
                        .schedule();
                call.accept(subject, memory.temp());
            }
            case READER ->
                probe.reads(subject)
                        .single(ctx -> call.accept(ctx.read(subject), ctx.temp()))
                        .schedule();
            case SINGLE_WRITER, SINGLE_WRITE_ONLY ->
                (state == State.SINGLE_WRITER ? probe.writes(subject) : probe.writesOnly(subject))
                        .single(ctx -> call.accept(ctx.write(subject), ctx.temp()))
                        .schedule();
            case BATCH_THAT_COVERS_ALL ->
                probe.writes(subject).batchSize(SIZE).parallelFor(secondHalf).schedule(SIZE);
            case WRITE_ONLY_BATCH ->
                probe.writesOnly(subject)
                        .batchSize(SIZE)
                        .parallelFor(secondHalf)
                        .schedule(SIZE);
            case OUTSIDE_THE_BATCH ->
                probe.writes(subject)
                        .batchSize(SIZE / 2)
                        .parallelFor(secondHalf)
                        .schedule(SIZE);
            case OUTSIDE_AN_UNLIMITED_BATCH ->
                probe.writesAnywhere(subject)
                        .batchSize(SIZE / 2)
                        .parallelFor(secondHalf)
                        .schedule(SIZE);
            case CAPTURED_VIEW ->
                probe.single(ctx -> call.accept(subject, ctx.temp())).schedule();
            case VIEW_KEPT_PAST_ITS_BODY -> {
                List<NativeCollection> kept = new ArrayList<>();
                jobs.complete(probe.writes(subject)
                        .single(ctx -> kept.add(ctx.write(subject)))
                        .schedule());
                call.accept(kept.getFirst(), memory.temp());
            }
        }
        jobs.completeAll();
    }
}
