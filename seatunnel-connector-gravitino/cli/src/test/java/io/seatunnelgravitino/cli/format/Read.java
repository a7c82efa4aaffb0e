package io.seatunnelgravitino.cli.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteSource;
import io.seatunnelgravitino.cli.schema.SchemaDocument;
import io.seatunnelgravitino.cli.schema.SchemaFile;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeNames;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.gravitino.rel.Column;

/** What came of reading one file in a test. */
public record Read(SchemaDocument document, List<String> notes) {
  public static Read of(Format format, String text) {
    return of(format, text.getBytes(UTF_8));
  }

  public static Read of(Format format, byte[] content) {
    Report report = new Report();
    SchemaDocument document =
        format.read(new SchemaFile("input", ByteSource.wrap(content)), Map.of(), report);
    return new Read(document, report.notes());
  }

  public TableDefinition table() {
    return document.table();
  }

  public Column first() {
    return table().columns()[0];
  }

  /** Each column as its name, its type and, if it is required, an exclamation mark. */
  public List<String> columns() {
    return Arrays.stream(table().columns())
        .map(c -> c.name() + " " + TypeNames.print(c.dataType()) + (c.nullable() ? "" : "!"))
        .toList();
  }
}
