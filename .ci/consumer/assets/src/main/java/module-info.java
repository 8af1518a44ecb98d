module example {
    requires dev.noalloc.assets;
}
