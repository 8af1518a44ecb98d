package dev.noalloc.bench.jmh.workloads.data;

import dev.noalloc.bench.cli.CommandException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A line of a text file, without the white space at its ends.
 *
 * @param place the file and the line's number, for errors
 */
record Line(String place, String text) {
    private static final int MAX_QUOTED_CHARS = 30;

    /** Returns the lines that are not blank, of which there is at least one. */
    static List<Line> allOf(Path file) {
        List<String> texts = Packed.readText(file).lines().toList();
        List<Line> lines = new ArrayList<>();
        for (int i = 0; i < texts.size(); i++) {
            if (!texts.get(i).isBlank()) {
                lines.add(new Line(file + ":" + (i + 1), texts.get(i).strip()));
            }
        }
        if (lines.isEmpty()) {
            throw new CommandException(file + ": the file is empty");
        }
        return lines;
    }

    /** A piece of a file, short and safe to print on a terminal. */
    static String quote(String piece) {
        return '"'
                + piece.substring(0, Math.min(piece.length(), MAX_QUOTED_CHARS)).replaceAll("\\p{C}", "?")
                + '"';
    }

    List<String> words() {
        return List.of(text.split("\\s+"));
    }

    int wholeNumber(String what, String word, int least, int most) {
        int value;
        try {
            value = Integer.parseInt(word);
        } catch (NumberFormatException e) {
            throw error(what + " is " + quote(word) + ", not a whole number");
        }
        if (value < least || value > most) {
            throw error(what + " is " + value + "; it must be from " + least + " to " + most);
        }
        return value;
    }

    CommandException expected(String wanted) {
        return error("expected UTF-8 text with " + wanted + ", but found " + quote(text));
    }

    CommandException error(String cause) {
        return new CommandException(place + ": " + cause);
    }
}
