    /**
     * A live {@link java.util.List} of the elements in order, which writes through, refuses null and follows
     * {@link #bind}. It and its boxes allocate. That of a linked list refuses {@code set}, which could part values from
     * their cursors.
     */
    public java.util.List<${E.box}> asList() {
        // Calling the empty validator casts its argument, which refuses an element of another class.
        return ListView.of(this, this::get, (value, index) -> set(index, value), (${E.box} value) -> {});
    }

    /** The elements in order. It stays on the calling thread even if made parallel. Allocates the stream. */
<#if E.is("byte", "short", "int")>
    public java.util.stream.IntStream stream() {
        return Indexes.of(this).map(this::get);
</#if>
<#if E.is("long")>
    public java.util.stream.LongStream stream() {
        return Indexes.of(this).mapToLong(this::get);
</#if>
<#if E.is("float", "double")>
    public java.util.stream.DoubleStream stream() {
        return Indexes.of(this).mapToDouble(this::get);
</#if>
    }
