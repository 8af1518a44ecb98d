package dev.noalloc.bench.trace;

import dev.noalloc.bench.cli.CommandException;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.io.input.ProxyReader;
import org.jspecify.annotations.Nullable;

/** The lines of a trace that are not blank, trimmed and numbered. LF, CRLF and CR each end a line. */
final class Lines implements AutoCloseable {
    /** Room for the zeros that a crash can leave at the end. With no limit, a wrong file could fill the Java heap. */
    static final int MAX_LINE_CHARS = 1 << 24;

    private static final int MAX_QUOTED_CHARS = 60;

    private final Path file;
    private final BufferedReader reader;
    private int lineChars;
    private boolean again;
    private long number;
    private String text = "";

    Lines(Path file) {
        this.file = file;
        try {
            reader = new BufferedReader(limited(Unpacker.open(file)));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** Moves to the next line, and returns false if there is none. */
    boolean advance() {
        if (again) {
            again = false;
            return true;
        }
        try {
            for (String line = readLine(); line != null; line = readLine()) {
                if (!line.isBlank()) {
                    text = line.strip();
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** Makes the next {@link #advance} stay on this line. */
    void readAgain() {
        again = true;
    }

    String text() {
        return text;
    }

    long number() {
        return number;
    }

    UnreadableLine reject(String cause) {
        return new UnreadableLine(number, cause);
    }

    private CommandException error(String cause) {
        return errorAt(number, cause);
    }

    CommandException errorAt(long lineNumber, String cause) {
        return new CommandException(file + (lineNumber > 0 ? ":" + lineNumber : "") + ": " + cause);
    }

    /** A piece of the file, short and safe to print on a terminal. */
    static String quote(String piece) {
        String shown = piece.length() > MAX_QUOTED_CHARS ? piece.substring(0, MAX_QUOTED_CHARS) + "..." : piece;
        return '"' + shown.replaceAll("\\p{C}", "?") + '"';
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private @Nullable String readLine() throws IOException {
        number++;
        lineChars = 0;
        return reader.readLine();
    }

    /** The JDK's reader would collect a line of any length. */
    private Reader limited(Reader text) {
        return new ProxyReader(text) {
            @Override
            protected void afterRead(int chars) {
                lineChars += chars;
                if (lineChars > MAX_LINE_CHARS) {
                    throw error("the line is longer than " + MAX_LINE_CHARS + " characters, so this is no trace");
                }
            }
        };
    }

    private CommandException unreadable(IOException e) {
        if (e instanceof NoSuchFileException || e instanceof AccessDeniedException) {
            return error(CommandException.reason(e));
        }
        return error(e instanceof EOFException ? "the compressed data is cut short" : "cannot read: " + e.getMessage());
    }
}
