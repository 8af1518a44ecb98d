    /** A view of nothing yet, to {@link #create} or {@link #bind} again and again. Allocates the view. */
    public static <V extends StructView> Native${S.title}<V> unbound(MemoryManager memory, StructType<V> type) {
        return new Native${S.title}<>(Bridge.manager(memory), type);
    }

    /** A new view, on which it has called {@link #bind}. Allocates the view. */
    public static <V extends StructView> Native${S.title}<V> view(MemoryManager memory, StructType<V> type, long handle) {
        Native${S.title}<V> view = unbound(memory, type);
        view.bind(handle);
        return view;
    }

    /** A new view, on which it has called {@link #create}. Allocates the view. */
<#if S.is("array")>
    public static <V extends StructView> NativeArray<V> allocate(Heap heap, StructType<V> type, int length) {
        NativeArray<V> view = new NativeArray<>(managerOf(heap), type);
        view.create(heap, length);
        return view;
    }

    /** Finds the <a href="NativeCollection.html#roots">root</a> of that name, or makes it as {@code allocate} would. Allocates. */
    public static <V extends StructView> NativeArray<V> root(Heap heap, String name, StructType<V> type, int length) {
        return Root.open(new NativeArray<>(managerOf(heap), type), heap, name, length);
    }

    /**
     * Makes an array of zeroed elements and points this view at it. The one that it showed is not closed.
     *
     * @throws dev.noalloc.memory.HeapExhaustedException if the heap has no room
     */
    public void create(Heap heap, int length) {
        open(heap, length);
    }

    /** The number of elements, in O(1). It never changes, so no job's claim hides it. */
    @Override
    public int size() {
        return checkThread().length();
    }
<#else>
    public static <V extends StructView> Native${S.title}<V> allocate(Heap heap, StructType<V> type, int capacity) {
        Native${S.title}<V> view = new Native${S.title}<>(managerOf(heap), type);
        view.create(heap, capacity);
        return view;
    }

    /** Finds the <a href="NativeCollection.html#roots">root</a> of that name, or makes it as {@code allocate} would. Allocates. */
    public static <V extends StructView> Native${S.title}<V> root(Heap heap, String name, StructType<V> type, int capacity) {
        return Root.open(new Native${S.title}<>(managerOf(heap), type), heap, name, capacity);
    }

    /**
<#if S.is("linkedList")>
     * Makes an empty linked list and points this view at it. The one that it showed is not closed.
<#else>
     * Makes an empty ${S} and points this view at it. The one that it showed is not closed.
</#if>
     *
     * @throws dev.noalloc.memory.HeapExhaustedException if the heap has no room
     */
    public void create(Heap heap, int capacity) {
        open(heap, capacity);
    }
</#if>

    /** The struct of the elements. */
    public StructType<V> type() {
        return type;
    }

    /** The elements' fields, by index. It is always the same object, and follows {@link #bind}. */
    public V values() {
        return values;
    }

    /** This view without its mutators. It is always the same object, and follows {@link #bind}. */
    public ReadOnly<V> readOnly() {
        return readOnly;
    }

    /** Visits the elements in order. The visitor may set fields and start other loops, but not add, remove or sort. */
    public <C extends @Nullable Object> void forEach(C context, StructVisitor<C, V> visitor) {
        visit(context, values, visitor);
    }

    /**
     * A live {@link java.util.List} of the elements in order, which writes through, refuses null and follows
     * {@link #bind}. It and its records allocate. That of a pool or a linked list refuses {@code set}, which could part
     * values from their ids or cursors.
     *
     * @throws IllegalArgumentException unless {@code record} is the struct's class
     */
    public <R extends Record> java.util.List<R> asList(Class<R> record) {
        BoxedStruct<V, R> box = new BoxedStruct<>(values, type, record, manager);
        return ListView.of(this, box::get, (element, index) -> values.copyElement(index, box.stage(element), 0), box::stage);
    }

    private <C extends @Nullable Object> void visit(C context, V shown, StructVisitor<C, V> visitor) {
        Objects.requireNonNull(visitor, "visitor");
        Header h = enterLoop();
        long stamp = h.stamp;
        try {
<#if S.is("linkedList")>
            int length = h.length();
            for (int node = Nodes.head(h); node != Nodes.NONE; node = Nodes.next(h, node)) {
                visitor.visit(context, shown, Nodes.index(h, node));
<#else>
            for (int i = 0, length = h.length(); i < length; i++) {
                visitor.visit(context, shown, i);
</#if>
                checkLoop(h, stamp, length);
            }
        } finally {
            exitLoop(h);
        }
    }

    @Override
    Native${S.title}<V> twin() {
        return new Native${S.title}<>(manager, type);
    }

    @Override
    void appendElement(StringBuilder text, int index) {
<#if S.is("linkedList")>
        text.append(values.toString(index(seek(index))));
<#else>
        text.append(values.toString(index));
</#if>
    }
