    /** A view of nothing yet, to {@link #create} or {@link #bind} again and again. Allocates the view. */
    public static ${typeBounds} ${selfType} unbound(MemoryManager memory${typeParameters}) {
        return new ${selfType}(Bridge.manager(memory)${typeArguments});
    }

    /** A new view, on which it has called {@link #bind}. Allocates the view. */
    public static ${typeBounds} ${selfType} view(MemoryManager memory${typeParameters}, long handle) {
        ${selfType} view = unbound(memory${typeArguments});
        view.bind(handle);
        return view;
    }

    /** A new view, on which it has called {@link #create(Heap, int)}. Allocates the view. */
    public static ${typeBounds} ${selfType} allocate(Heap heap${typeParameters}, int capacity) {
        ${selfType} view = new ${selfType}(managerOf(heap)${typeArguments});
        view.create(heap, capacity);
        return view;
    }

    /** Finds the <a href="NativeCollection.html#roots">root</a> of that name, or makes it as {@code allocate} would. Allocates. */
    public static ${typeBounds} ${selfType} root(Heap heap, String name${typeParameters}, int capacity) {
        return Root.open(new ${selfType}(managerOf(heap)${typeArguments}), heap, name, capacity${extraBytes!""});
    }

    /**
     * Makes an empty ${kind} with room for {@code capacity} ${capacityUnit}, and points this view at it. The one that it showed is
     * not closed.
     *
     * @throws dev.noalloc.memory.HeapExhaustedException if the heap has no room
     */
    public void create(Heap heap, int capacity) {
        open(heap, capacity${extraBytes!""});
    }

    /** This view without its mutators. It is always the same object, and follows {@link #bind}. */
    public ReadOnly${typeVariables} readOnly() {
        return readOnly;
    }
