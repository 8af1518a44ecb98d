/** The loops of a game, written the ordinary way on structs and on plain objects. */
@NullMarked
package dev.noalloc.bench.jmh.game;

import org.jspecify.annotations.NullMarked;
