module example {
    requires dev.noalloc.pools;
}
