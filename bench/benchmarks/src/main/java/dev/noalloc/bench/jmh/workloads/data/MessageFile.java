package dev.noalloc.bench.jmh.workloads.data;

import dev.noalloc.bench.cli.CommandException;
import dev.noalloc.bench.examples.OrderBook;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads LOBSTER's message format: {@code time, type, order id, shares, price, side}, with no header. */
final class MessageFile {
    private static final List<String> COLUMNS = List.of("time", "type", "order id", "shares", "price", "side");
    private static final CSVFormat FORMAT = CSVFormat.DEFAULT
            .builder()
            .setIgnoreEmptyLines(false)
            .setIgnoreSurroundingSpaces(true)
            .setTrim(true)
            .get();

    private final Path file;
    private final LongOpenHashSet added = new LongOpenHashSet();
    private long line;

    private MessageFile(Path file) {
        this.file = file;
    }

    static Message[] read(Path file) {
        return new MessageFile(file).messages();
    }

    private Message[] messages() {
        List<Message> messages = new ArrayList<>();
        try (CSVParser parser = CSVParser.parse(Packed.readText(file), FORMAT)) {
            for (CSVRecord record : parser) {
                line = parser.getCurrentLineNumber();
                if (!record.stream().allMatch(String::isEmpty)) {
                    messages.add(message(record));
                }
            }
        } catch (IOException | UncheckedIOException e) {
            line++;
            throw error("a quotation mark is out of place, or the file is not UTF-8 text");
        }
        if (messages.isEmpty()) {
            throw new CommandException(file + ": there are no messages in it");
        }
        return messages.toArray(Message[]::new);
    }

    private Message message(CSVRecord record) {
        if (record.size() < COLUMNS.size()
                || !record.stream().skip(COLUMNS.size()).allMatch(String::isEmpty)) {
            throw error("expected UTF-8 text with the " + COLUMNS.size() + " fields \"" + String.join(",", COLUMNS)
                    + "\" between commas, but found " + record.size());
        }
        Message.Type[] types = Message.Type.values();
        Message.Type type = types[(int) number(record, "type", 1, types.length) - 1];
        long id = number(record, "order id", 0, Long.MAX_VALUE);
        int shares = (int) number(record, "shares", 1, Integer.MAX_VALUE);
        long price = number(record, "price", 1, Long.MAX_VALUE);
        long side = number(record, "side", -1, 1);
        if (side == 0) {
            throw error("side is 0; it must be 1 to buy or -1 to sell");
        }
        if (type == Message.Type.ADD && !added.add(id)) {
            throw error("order " + id + " is added a second time");
        }
        return new Message(type, id, shares, price, side == 1 ? OrderBook.Side.BUY : OrderBook.Side.SELL);
    }

    private long number(CSVRecord record, String column, long least, long most) {
        String field = record.get(COLUMNS.indexOf(column));
        long value;
        try {
            value = Long.parseLong(field);
        } catch (NumberFormatException e) {
            throw error(column + " is " + Line.quote(field) + ", not a whole number"
                    + (line == 1 ? "; if this line is a header, remove it" : ""));
        }
        if (value < least || value > most) {
            throw error(column + " is " + value + "; it must be "
                    + (value < least ? "at least " + least : "at most " + most));
        }
        return value;
    }

    private CommandException error(String cause) {
        return new CommandException(file + ":" + line + ": " + cause);
    }
}
