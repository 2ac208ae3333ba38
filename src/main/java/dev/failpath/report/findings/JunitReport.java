package dev.failpath.report.findings;

import dev.failpath.check.CheckResult;
import dev.failpath.report.FileNames;
import dev.failpath.report.Terminal;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.Map;
import java.util.TreeMap;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** JUnit XML: a failing test case for each error and warning, and a skipped one for each note. */
public record JunitReport() implements Report {
    @Override
    public void write(CheckResult result, Writer out) throws IOException {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            open("testsuites", Map.of(), xml);
            open(
                    "testsuite",
                    Map.of(
                            "name",
                            "failpath",
                            "tests",
                            Math.max(1, result.entries().size()),
                            "errors",
                            0,
                            "failures",
                            result.count(Severity.ERROR) + result.count(Severity.WARNING),
                            "skipped",
                            result.count(Severity.NOTE)),
                    xml);
            // Some servers take a report with no test for a failure.
            if (result.entries().isEmpty()) {
                open("testcase", Map.of("classname", "failpath", "name", "no findings"), xml);
            }
            for (CheckResult.Entry entry : result.entries()) {
                testCase(entry, xml);
            }
            xml.writeEndDocument();
            xml.flush();
        } catch (XMLStreamException impossible) {
            throw new IllegalStateException(impossible);
        }
        // XML cannot hold the characters U+FFFE and U+FFFF.
        out.write(text.toString().replaceAll("[\\uFFFE\\uFFFF]", "\uFFFD") + "\n");
    }

    private static void testCase(CheckResult.Entry entry, XMLStreamWriter xml) throws XMLStreamException {
        Finding finding = entry.finding();
        String file = FileNames.relative(entry.root(), finding.span());
        open(
                "testcase",
                Map.of(
                        "classname",
                        file,
                        "file",
                        file,
                        "line",
                        finding.span().line(),
                        "name",
                        finding.rule() + " at " + file + ":" + finding.span().line() + ":"
                                + finding.span().column()),
                xml);
        boolean isNote = finding.severity() == Severity.NOTE;
        open(
                isNote ? "skipped" : "failure",
                isNote
                        ? Map.of("message", finding.message())
                        : Map.of(
                                "message",
                                finding.message(),
                                "type",
                                finding.severity().label()),
                xml);
        xml.writeCharacters(FindingText.of(entry));
        xml.writeEndElement();
        xml.writeEndElement();
    }

    private static void open(String element, Map<String, ?> attributes, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
        for (Map.Entry<String, ?> attribute : new TreeMap<>(attributes).entrySet()) {
            xml.writeAttribute(
                    attribute.getKey(), Terminal.printable(attribute.getValue().toString()));
        }
    }
}
