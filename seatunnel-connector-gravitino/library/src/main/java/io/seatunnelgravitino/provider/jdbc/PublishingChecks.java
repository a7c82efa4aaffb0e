package io.seatunnelgravitino.provider.jdbc;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.runtime.sink.Publication;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;

/** Finds in the plan what would keep a batch job from publishing to tables that exist. */
final class PublishingChecks {
  private final Publishing database;
  private final Set<TableId> targets = new HashSet<>();
  private final Report report;

  PublishingChecks(Dialect dialect, Collection<SinkTable> block, Report report) {
    this.database = dialect.publishing();
    this.report = report;
    block.forEach(table -> targets.add(table.id()));
  }

  boolean check(Connection connection, SinkTable table, TablePlan plan) throws SQLException {
    TableId id = table.id();
    database.obstacle(connection, id).ifPresent(why -> report.problem(id, why));
    Constraints constraints = database.constraints(connection, id);
    for (String trigger : constraints.triggers) {
      report.note(
          id,
          "whatever the trigger "
              + trigger
              + " changes or drops, as it runs on the rows that are written");
    }
    boolean replaces = table.publication() == Publication.REPLACE;
    for (ForeignKey key :
        replaces ? constraints.cascadesFrom(id) : ImmutableList.<ForeignKey>of()) {
      if (!targets.contains(key.child) || plan.key().isEmpty()) {
        report.problem(
            id,
            "replacing its rows would change others through "
                + key
                + ". "
                + (plan.key().isEmpty()
                    ? "Give the rows the table's key"
                    : "Replace that table in the same sink block")
                + ", or leave the save mode out and let rows be updated by key.");
      }
    }
    checkRights(database.rights(connection, id), id, !plan.key().isEmpty(), replaces);
    return true;
  }

  private void checkRights(
      Set<Publishing.Right> granted, TableId id, boolean keyed, boolean replaces) {
    Set<Publishing.Right> missing = EnumSet.of(Publishing.Right.SELECT, Publishing.Right.INSERT);
    if (keyed) {
      missing.add(Publishing.Right.UPDATE);
    }
    if (replaces) {
      missing.add(Publishing.Right.DELETE);
    }
    missing.removeAll(granted);
    if (!missing.isEmpty()) {
      report.problem(
          id, "the catalog's user lacks " + missing + " on the table in the database. Grant that.");
    }
    if (!granted.contains(Publishing.Right.CREATE)
        && !granted.contains(Publishing.Right.TEMPORARY)) {
      report.problem(
          id,
          "the rows wait in a table of their own until the job has succeeded, and the catalog's user may create neither a temporary one nor one in the schema. Grant either right.");
    }
  }
}
