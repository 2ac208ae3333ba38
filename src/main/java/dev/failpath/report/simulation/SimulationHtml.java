package dev.failpath.report.simulation;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import dev.failpath.report.Terminal;
import dev.failpath.secret.Secrets;
import dev.failpath.source.Bundled;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a simulation as one HTML page that needs no network. The user's text is embedded as JSON, and the page's
 * scripts only ever set it as text, so it cannot inject markup.
 */
public record SimulationHtml(Path workingFolder, Secrets secrets) implements SimulationReport {
    /** A WebJar that is copied into the page. The versions are those of pom.xml. */
    private record Library(String name, String version) {
        String textWithLicence() {
            String folder = "META-INF/resources/webjars/" + name + "/" + version + "/";
            return "/* " + name + " " + version + "\n" + Bundled.read(folder + "LICENSE") + "*/\n"
                    + Bundled.read(folder + "dist/" + name + ".min.js") + "\n";
        }
    }

    private static final Library LAYOUT_LIBRARY = new Library("dagre", "0.8.4");

    /** d3-zoom, after the modules that it needs. */
    private static final List<Library> ZOOM_LIBRARIES = List.of(
            new Library("d3-color", "3.1.0"),
            new Library("d3-dispatch", "3.0.1"),
            new Library("d3-ease", "3.0.1"),
            new Library("d3-timer", "3.0.1"),
            new Library("d3-selection", "3.0.0"),
            new Library("d3-interpolate", "3.0.1"),
            new Library("d3-transition", "3.0.1"),
            new Library("d3-drag", "3.0.0"),
            new Library("d3-zoom", "3.0.0"));

    /** The scripts share one scope, and each uses only those before it. */
    private static final List<String> SCRIPTS = List.of(
            "dom",
            "model",
            "prose",
            "copy",
            "address",
            "list",
            "excerpt",
            "details",
            "status",
            "drawing",
            "layout-queue",
            "viewport",
            "boxes",
            "graph",
            "main");

    @Override
    public void write(SimulationView view, Writer out) throws IOException {
        String[] page = Bundled.read("page/simulation.html").split("<!-- (title|style|scripts) -->", -1);
        out.write(page[0] + escaped(view.stackName()) + page[1]);
        out.write("<style>\n" + Bundled.read("page/page.css") + Bundled.read("page/graph.css") + "</style>" + page[2]);
        out.write("<script type=\"application/json\" id=\"data\">");
        JsonGenerator json = new JsonFactory().createGenerator(out).setCharacterEscapes(new ScriptEscapes());
        new PageData(view, new PageExcerpts(workingFolder, secrets), json).write();
        json.flush();
        out.write("</script>\n<script id=\"layout-script\">\n");
        out.write(LAYOUT_LIBRARY.textWithLicence() + Bundled.read("page/layout.js"));
        out.write("</script>\n<script>\n");
        for (Library library : ZOOM_LIBRARIES) {
            out.write(library.textWithLicence());
        }
        out.write("</script>\n<script>\n\"use strict\";\n");
        for (String script : SCRIPTS) {
            out.write("\n" + Bundled.read("page/" + script + ".js"));
        }
        out.write("</script>" + page[3]);
    }

    private static String escaped(String text) {
        return Terminal.printable(text).replace("&", "&amp;").replace("<", "&lt;");
    }

    /** Escapes {@code <} too, so that no text can close the element that holds the data. */
    private static final class ScriptEscapes extends CharacterEscapes {
        private static final long serialVersionUID = 1L;

        @Override
        public int[] getEscapeCodesForAscii() {
            int[] codes = standardAsciiEscapesForJSON();
            codes['<'] = ESCAPE_STANDARD;
            return codes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int character) {
            return null;
        }
    }
}
