package dev.noalloc.assets;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** Loads UTF-8 as a {@code String}, without its byte order mark. */
final class TextLoader implements DecodingLoader<String, String> {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    @Override
    public String decode(AssetFile file) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(file.open().readAllBytes());
        try {
            String text = StandardCharsets.UTF_8.newDecoder().decode(bytes).toString();
            return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new IOException("it is not UTF-8 at byte " + bytes.position() + "; convert it, or load a Blob", e);
        }
    }

    @Override
    public String finish(LoadContext context, String decoded) {
        return decoded;
    }
}
