package io.seatunnelgravitino.runtime.sink;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.Suggestions;
import io.seatunnelgravitino.model.TableId;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.seatunnel.api.table.catalog.TableIdentifier;
import org.jspecify.annotations.Nullable;

/** The sink's {@code table} for one incoming table. Each name fills one part, whatever it holds. */
public final class TargetNames {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^}:]*)(?::([^}]*))?}");
  private static final List<String> KNOWN =
      ImmutableList.of("table_name", "schema_name", "database_name");

  private TargetNames() {}

  public static TableId fill(String template, TableIdentifier source) {
    TableId parts = TableId.parse(template);
    return new TableId(
        fillPart(parts.catalog(), source),
        fillPart(parts.schema(), source),
        fillPart(parts.name(), source));
  }

  /** Whether every source gets the same table name on purpose. */
  public static boolean isLiteral(String template) {
    return !PLACEHOLDER.matcher(TableId.parse(template).name()).find();
  }

  private static String fillPart(String part, TableIdentifier source) {
    StringBuffer filled = new StringBuffer();
    Matcher placeholder = PLACEHOLDER.matcher(part);
    while (placeholder.find()) {
      String value = valueOf(placeholder.group(1), source);
      value = value != null ? value : placeholder.group(2);
      if (value == null) {
        throw ConnectorException.badOption(
            "table: the source table "
                + source.toTablePath()
                + " has nothing for "
                + placeholder.group()
                + ".");
      }
      placeholder.appendReplacement(filled, Matcher.quoteReplacement(value));
    }
    return placeholder.appendTail(filled).toString();
  }

  private static @Nullable String valueOf(String name, TableIdentifier source) {
    switch (name) {
      case "table_name":
        return source.getTableName();
      case "database_name":
        return source.getDatabaseName();
      case "schema_name":
        return source.getSchemaName() != null ? source.getSchemaName() : source.getDatabaseName();
      default:
        throw ConnectorException.badOption(
            "table: there is no placeholder ${"
                + name
                + "}."
                + Suggestions.didYouMean(name, KNOWN));
    }
  }
}
