module example {
    requires dev.noalloc.collections;
}
