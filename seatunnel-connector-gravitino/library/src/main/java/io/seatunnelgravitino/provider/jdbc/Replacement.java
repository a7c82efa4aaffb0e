package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.model.TableId;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table that takes the place of another. */
public final class Replacement {
  /** What Gravitino adds to a table's comment, to tell it from another of the same name. */
  static final Pattern GRAVITINO_MARK =
      Pattern.compile("\\s?\\(From Gravitino, DO NOT EDIT: gravitino\\.v\\d+\\.uid-?\\d+\\)");

  public final TableId id;

  /** A free name for the old table, should it need one. */
  public final TableId aside;

  /** Its own, with the old table's mark. So Gravitino keeps the owner, grants and tags. */
  public final String comment;

  Replacement(TableId id, TableId aside, String ownComment, String oldComment) {
    this.id = id;
    this.aside = aside;
    Matcher oldMark = GRAVITINO_MARK.matcher(oldComment);
    this.comment =
        GRAVITINO_MARK.matcher(ownComment).replaceAll("") + (oldMark.find() ? oldMark.group() : "");
  }
}
