package io.seatunnelgravitino.convert.value;

import com.google.common.base.Utf8;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.TypeNames;
import org.apache.gravitino.rel.types.Type;

/** The refusals and errors for a value that cannot be converted. */
public final class Values {
  private static final int SHOWN_CHARACTERS = 60;

  private Values() {}

  /** A refusal that shows the start of the value. */
  public static Refusal refusal(Object value, String why) {
    String text = value instanceof byte[] ? ValueText.hex((byte[]) value) : value.toString();
    String shown =
        text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
    return new Refusal("the value '" + shown.replaceAll("\\p{Cntrl}", "?") + "' " + why + ".");
  }

  static Refusal doesNotFit(Object value, Type type) {
    return refusal(value, "does not fit " + TypeNames.print(type));
  }

  /** The text, unless it has half of a surrogate pair, which would be stored as a question mark. */
  @SuppressWarnings("CheckReturnValue")
  public static String wellFormed(Object text) {
    try {
      Utf8.encodedLength((String) text);
      return (String) text;
    } catch (IllegalArgumentException halfAPair) {
      throw refusal(text, "is not valid Unicode");
    }
  }

  /** The error that stops a job over one value, and says how to get past it. */
  public static ConnectorException badValue(Object table, String column, Refusal refusal) {
    return ConnectorException.aboutColumn(
        table,
        column,
        ErrorCode.BAD_VALUE,
        refusal.reason()
            + " To carry it, set column_types { \""
            + column
            + "\" = "
            + refusal.fallbackType()
            + " } on the Gravitino source, or else on the sink. A target that was made with the old type must be made again.");
  }
}
