package dev.noalloc.bench.results;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Paint;
import java.awt.Rectangle;
import java.io.IOException;
import java.io.StringWriter;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.CategoryLabelPosition;
import org.jfree.chart.axis.CategoryLabelPositions;
import org.jfree.chart.axis.CategoryLabelWidthType;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.labels.ItemLabelAnchor;
import org.jfree.chart.labels.ItemLabelPosition;
import org.jfree.chart.labels.StandardCategoryItemLabelGenerator;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.chart.text.TextBlock;
import org.jfree.chart.text.TextBlockAnchor;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.Layer;
import org.jfree.chart.ui.RectangleAnchor;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.category.DefaultCategoryDataset;
import org.w3c.dom.Element;

/** A bar chart as SVG. It paints its own background, so that it can be read on a light page and on a dark one. */
final class Chart {
    /** The ratio is our time over the peer's. */
    record Bar(String work, String peer, double ratio) implements Comparable<Bar> {
        @Override
        public int compareTo(Bar other) {
            return work.compareTo(other.work);
        }
    }

    private static final int WIDTH = 800;
    private static final int ROW_HEIGHT = 44;
    private static final int TITLE_AND_SCALE_HEIGHT = 80;
    private static final Font PLAIN = new Font(Font.SANS_SERIF, Font.PLAIN, 13);
    private static final Font BOLD = PLAIN.deriveFont(Font.BOLD);
    private static final Color INK = new Color(0x1f2328);
    private static final Color DIM = new Color(0x59636e);
    private static final Color FASTER = new Color(0x0969da);
    private static final Color SLOWER = new Color(0xbc4c00);

    private Chart() {}

    static String svg(List<Bar> bars) throws IOException {
        CategoryPlot plot = new CategoryPlot(dataset(bars), names(), scale(), renderer(bars));
        plot.setOrientation(PlotOrientation.HORIZONTAL);
        plot.setRangeAxisLocation(AxisLocation.BOTTOM_OR_LEFT);
        plot.setOutlineVisible(false);
        plot.setRangeGridlinesVisible(false);
        plot.addRangeMarker(new ValueMarker(1, DIM, new BasicStroke(1)), Layer.BACKGROUND);
        String title = "noalloc's time over its fastest peer's; shorter is faster";
        JFreeChart chart = new JFreeChart(title, BOLD.deriveFont(16f), plot, false);
        chart.getTitle().setPaint(INK);
        chart.setBackgroundPaint(Color.WHITE);
        chart.setPadding(new RectangleInsets(12, 8, 8, 8));
        return draw(chart, new Dimension(WIDTH, TITLE_AND_SCALE_HEIGHT + ROW_HEIGHT * bars.size()));
    }

    private static DefaultCategoryDataset dataset(List<Bar> bars) {
        DefaultCategoryDataset dataset = new DefaultCategoryDataset();
        bars.forEach(bar -> dataset.addValue(bar.ratio(), "ratio", bar));
        return dataset;
    }

    /** Aligned on the left, where they stay in line whichever font the reader has. */
    private static CategoryAxis names() {
        CategoryAxis axis = new CategoryAxis() {
            @Override
            @SuppressWarnings("rawtypes") // As the library declares it.
            protected TextBlock createLabel(Comparable category, float width, RectangleEdge edge, Graphics2D graphics) {
                Bar bar = (Bar) category;
                TextBlock label = new TextBlock();
                label.setLineAlignment(HorizontalAlignment.LEFT);
                label.addLine(bar.work(), BOLD, INK);
                label.addLine("against " + bar.peer(), PLAIN, DIM);
                return label;
            }
        };
        axis.setCategoryLabelPositions(CategoryLabelPositions.replaceLeftPosition(
                CategoryLabelPositions.STANDARD,
                new CategoryLabelPosition(
                        RectangleAnchor.LEFT, TextBlockAnchor.CENTER_LEFT, CategoryLabelWidthType.RANGE, 1)));
        axis.setCategoryMargin(0.4);
        axis.setLowerMargin(0.03);
        axis.setUpperMargin(0.03);
        axis.setTickMarksVisible(false);
        return axis;
    }

    private static NumberAxis scale() {
        NumberAxis axis = new NumberAxis();
        axis.setTickUnit(new NumberTickUnit(0.5, times("0.#")));
        axis.setTickLabelFont(PLAIN);
        axis.setTickLabelPaint(DIM);
        // Room for the figure after the longest bar.
        axis.setUpperMargin(0.2);
        return axis;
    }

    private static BarRenderer renderer(List<Bar> bars) {
        BarRenderer renderer = new BarRenderer() {
            @Override
            public Paint getItemPaint(int series, int bar) {
                return bars.get(bar).ratio() < 1 ? FASTER : SLOWER;
            }
        };
        renderer.setBarPainter(new StandardBarPainter());
        renderer.setShadowVisible(false);
        renderer.setDefaultItemLabelGenerator(new StandardCategoryItemLabelGenerator("{2}", times("0.00")));
        renderer.setDefaultItemLabelsVisible(true);
        renderer.setDefaultItemLabelFont(BOLD);
        renderer.setDefaultItemLabelPaint(INK);
        renderer.setDefaultPositiveItemLabelPosition(
                new ItemLabelPosition(ItemLabelAnchor.OUTSIDE3, TextAnchor.CENTER_LEFT));
        return renderer;
    }

    private static DecimalFormat times(String pattern) {
        return new DecimalFormat(pattern + "×", DecimalFormatSymbols.getInstance(Locale.ROOT));
    }

    private static String draw(JFreeChart chart, Dimension size) throws IOException {
        SVGGeneratorContext context;
        try {
            context = SVGGeneratorContext.createDefault(DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .newDocument());
        } catch (ParserConfigurationException e) {
            throw new IOException(e);
        }
        SVGGraphics2D graphics = new SVGGraphics2D(context, false);
        graphics.setSVGCanvasSize(size);
        chart.draw(graphics, new Rectangle(size));
        Element root = graphics.getRoot();
        // Lets a narrow page scale the picture.
        root.setAttribute("viewBox", "0 0 " + size.width + " " + size.height);
        StringWriter svg = new StringWriter();
        graphics.stream(root, svg, false, true);
        return svg.toString();
    }
}
