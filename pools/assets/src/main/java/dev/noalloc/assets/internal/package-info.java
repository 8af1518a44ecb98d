/** Files and archives, below the level of assets. */
package dev.noalloc.assets.internal;
