/** Plumbing between the collections and the jobs. Not API. */
package dev.noalloc.collections.internal;
