package dev.noalloc.bench.jmh.game;

import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.NativeList;
import dev.noalloc.collections.Struct;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.MemoryManager;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** A sprite batch: 12 reads and 20 writes for each sprite. Plain Java writes from objects into a {@code float[]}. */
@Row(group = "game", title = "vertices: write the four corners of 10,000 sprites, per sprite")
@OperationsPerInvocation(GameLoop.ENTITIES)
public class Vertices extends GameLoop {
    private static final int SIDE = 1000;
    private static final int CORNERS = 4;
    private static final int VERTEX_FLOATS = 5;
    private static final int SPRITE_FLOATS = CORNERS * VERTEX_FLOATS;

    /** A rectangle of the texture. */
    @Struct
    record Patch(float left, float top, float right, float bottom) {}

    /** The colour is packed into a float, as libGDX packs it. */
    @Struct
    record Sprite(Point at, Point halfSize, float cos, float sin, Patch patch, boolean flipped, float colour) {}

    @Struct
    record Vertex(float x, float y, float colour, float u, float v) {}

    private static List<Sprite> sprites() {
        return spawn(ENTITIES, random -> {
            double angle = random.nextDouble(Math.TAU);
            Point corner = Point.random(random, 0.875f);
            return new Sprite(
                    Point.random(random, SIDE),
                    Point.random(random, 16),
                    (float) StrictMath.cos(angle),
                    (float) StrictMath.sin(angle),
                    new Patch(corner.x(), corner.y(), corner.x() + 0.125f, corner.y() + 0.125f),
                    random.nextInt(4) == 0,
                    random.nextFloat());
        });
    }

    @Override
    World onNoalloc(MemoryManager memory, JobScheduler jobs, boolean inJob) {
        var sprites = NativeList.allocate(memory.persistent(), SpriteView.TYPE, 16);
        var vertices = NativeArray.allocate(memory.persistent(), VertexView.TYPE, CORNERS * ENTITIES);
        sprites().forEach(sprite -> sprites.values().set(sprites.add(), sprite));
        return new World() {
            private float cameraX;
            private final Job job = jobs.define("vertices")
                    .reads(sprites)
                    .writes(vertices, CORNERS)
                    .parallelFor((ctx, from, to) ->
                            draw(ctx.read(sprites).values(), ctx.write(vertices).values(), from, to, cameraX));

            @Override
            public long step(int frame) {
                cameraX = frame % SIDE;
                if (inJob) {
                    jobs.complete(job.schedule(sprites.size()));
                } else {
                    draw(sprites.values(), vertices.values(), 0, sprites.size(), cameraX);
                }
                return Float.floatToRawIntBits(vertices.values().x(frame % ENTITIES));
            }

            @Override
            public Object describe(int index) {
                float[] floats = new float[SPRITE_FLOATS];
                vertices.copyTo(CORNERS * index, floats, 0, CORNERS);
                return floats;
            }
        };
    }

    private static void draw(ReadOnlySpriteView s, VertexView out, int from, int to, float cameraX) {
        for (int i = from; i < to; i++) {
            float x = s.atX(i) - cameraX;
            float y = s.atY(i);
            float halfWidth = s.flipped(i) ? -s.halfSizeX(i) : s.halfSizeX(i);
            float halfHeight = s.halfSizeY(i);
            float cos = s.cos(i);
            float sin = s.sin(i);
            float acrossX = halfWidth * cos;
            float acrossY = halfWidth * sin;
            float upX = -halfHeight * sin;
            float upY = halfHeight * cos;
            float colour = s.colour(i);
            float left = s.patchLeft(i);
            float top = s.patchTop(i);
            float right = s.patchRight(i);
            float bottom = s.patchBottom(i);
            int first = CORNERS * i;
            corner(out, first, x - acrossX - upX, y - acrossY - upY, colour, left, bottom);
            corner(out, first + 1, x - acrossX + upX, y - acrossY + upY, colour, left, top);
            corner(out, first + 2, x + acrossX + upX, y + acrossY + upY, colour, right, top);
            corner(out, first + 3, x + acrossX - upX, y + acrossY - upY, colour, right, bottom);
        }
    }

    private static void corner(VertexView out, int index, float x, float y, float colour, float u, float v) {
        out.setX(index, x);
        out.setY(index, y);
        out.setColour(index, colour);
        out.setU(index, u);
        out.setV(index, v);
    }

    @Override
    World inPlainJava() {
        PlainSprite[] sprites = sprites().stream().map(PlainSprite::new).toArray(PlainSprite[]::new);
        float[] vertices = new float[SPRITE_FLOATS * ENTITIES];
        return new World() {
            @Override
            public long step(int frame) {
                draw(sprites, vertices, frame % SIDE);
                return Float.floatToRawIntBits(vertices[frame % ENTITIES * VERTEX_FLOATS]);
            }

            @Override
            public Object describe(int index) {
                return Arrays.copyOfRange(vertices, SPRITE_FLOATS * index, SPRITE_FLOATS * (index + 1));
            }
        };
    }

    private static void draw(PlainSprite[] sprites, float[] out, float cameraX) {
        for (int i = 0; i < sprites.length; i++) {
            PlainSprite s = sprites[i];
            float x = s.x - cameraX;
            float y = s.y;
            float halfWidth = s.flipped ? -s.halfWidth : s.halfWidth;
            float acrossX = halfWidth * s.cos;
            float acrossY = halfWidth * s.sin;
            float upX = -s.halfHeight * s.sin;
            float upY = s.halfHeight * s.cos;
            int first = CORNERS * i;
            corner(out, first, x - acrossX - upX, y - acrossY - upY, s.colour, s.left, s.bottom);
            corner(out, first + 1, x - acrossX + upX, y - acrossY + upY, s.colour, s.left, s.top);
            corner(out, first + 2, x + acrossX + upX, y + acrossY + upY, s.colour, s.right, s.top);
            corner(out, first + 3, x + acrossX - upX, y + acrossY - upY, s.colour, s.right, s.bottom);
        }
    }

    private static void corner(float[] out, int index, float x, float y, float colour, float u, float v) {
        int at = index * VERTEX_FLOATS;
        out[at] = x;
        out[at + 1] = y;
        out[at + 2] = colour;
        out[at + 3] = u;
        out[at + 4] = v;
    }

    private static final class PlainSprite {
        final float x;
        final float y;
        final float halfWidth;
        final float halfHeight;
        final float cos;
        final float sin;
        final float left;
        final float top;
        final float right;
        final float bottom;
        final boolean flipped;
        final float colour;

        PlainSprite(Sprite sprite) {
            x = sprite.at().x();
            y = sprite.at().y();
            halfWidth = sprite.halfSize().x();
            halfHeight = sprite.halfSize().y();
            cos = sprite.cos();
            sin = sprite.sin();
            left = sprite.patch().left();
            top = sprite.patch().top();
            right = sprite.patch().right();
            bottom = sprite.patch().bottom();
            flipped = sprite.flipped();
            colour = sprite.colour();
        }
    }
}
