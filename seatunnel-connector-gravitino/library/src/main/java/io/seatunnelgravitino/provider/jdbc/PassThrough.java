package io.seatunnelgravitino.provider.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import java.time.Month;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/**
 * Knows the printed values that PostgreSQL and MySQL spell alike and that surely fit a column, so
 * that they need not be parsed and printed again. It looks at each value and trusts no source type.
 */
final class PassThrough {
  /** For a value that has to take the long way, which decides whether it fits. */
  static final int NOT_PLAIN = -1;

  private static final byte[] DATE_TIME = "0000-00-00 00:00:00".getBytes(UTF_8);
  private static final int DATE_LENGTH = 10;

  private enum Kind {
    NUMBER,
    DOUBLE,
    TEXT,
    DATE,
    TIMESTAMP,
    NONE
  }

  /** Takes no value for plain. */
  static final PassThrough NONE = new PassThrough(Kind.NONE, 0, 0, false);

  private final Kind kind;

  /** The most digits before the point, or bytes of text. */
  private final int size;

  private final int fraction;
  private final boolean signed;

  private PassThrough(Kind kind, int size, int fraction, boolean signed) {
    this.kind = kind;
    this.size = size;
    this.fraction = fraction;
    this.signed = signed;
  }

  static PassThrough of(ColumnDefinition source, ColumnDefinition target) {
    Type from = source.dataType();
    Type to = target.dataType();
    if (TypeKinds.isExactNumber(from) && TypeKinds.isInteger(to)) {
      return new PassThrough(
          Kind.NUMBER, TypeKinds.precision(to) - 1, 0, ((Type.IntegralType) to).signed());
    }
    if (TypeKinds.isExactNumber(from) && TypeKinds.isDecimal(to)) {
      int scale = TypeKinds.scale(to);
      return new PassThrough(Kind.NUMBER, TypeKinds.precision(to) - scale, scale, true);
    }
    if (from instanceof Types.DoubleType && to instanceof Types.DoubleType) {
      return new PassThrough(Kind.DOUBLE, 0, 0, true);
    }
    if (TypeKinds.isText(from)
        && (TypeKinds.isCharacters(to)
            || (TypeKinds.isText(to) && source.hasNativeTypeOf(target)))) {
      return new PassThrough(Kind.TEXT, TypeKinds.length(to), 0, false);
    }
    if (from instanceof Types.TimestampType && to instanceof Types.TimestampType) {
      return new PassThrough(Kind.TIMESTAMP, 0, TypeKinds.fraction(to, 0), false);
    }
    return from instanceof Types.DateType && to instanceof Types.DateType
        ? new PassThrough(Kind.DATE, 0, 0, false)
        : NONE;
  }

  /** How many of the value's bytes to write, or {@link #NOT_PLAIN}. */
  int length(byte[] bytes, int start, int length) {
    int end = start + length;
    switch (kind) {
      case NUMBER:
        return isNumber(bytes, start, end) ? length : NOT_PLAIN;
      case DOUBLE:
        // NaN and the infinities end in letters.
        return length > 0 && isDigit(bytes[end - 1]) ? length : NOT_PLAIN;
      case TEXT:
        return length <= size && isText(bytes, start, end) ? length : NOT_PLAIN;
      case DATE:
        return length == DATE_LENGTH && isDateTime(bytes, start, length) ? length : NOT_PLAIN;
      case TIMESTAMP:
        return timestampLength(bytes, start, end);
      default:
        return NOT_PLAIN;
    }
  }

  private boolean isNumber(byte[] bytes, int start, int end) {
    int first = signed && start < end && bytes[start] == '-' ? start + 1 : start;
    int point = afterDigits(bytes, first, end);
    return point > first
        && (point - first <= size || (point - first == 1 && bytes[first] == '0'))
        && afterFraction(bytes, point, end) == end;
  }

  /** PostgreSQL holds no NUL, and a MySQL CHAR no space at its end. MySQL may send any bytes. */
  private static boolean isText(byte[] bytes, int start, int end) {
    boolean ascii = true;
    for (int i = start; i < end; i++) {
      if (bytes[i] <= 0) {
        if (bytes[i] == 0) {
          return false;
        }
        ascii = false;
      }
    }
    return (start == end || bytes[end - 1] != ' ')
        && (ascii || Utf8.isWellFormed(bytes, start, end - start));
  }

  /** All sessions are in UTC, so an instant needs no offset, and MySQL's DATETIME takes none. */
  private int timestampLength(byte[] bytes, int start, int end) {
    if (end - start < DATE_TIME.length || !isDateTime(bytes, start, DATE_TIME.length)) {
      return NOT_PLAIN;
    }
    int rest = afterFraction(bytes, start + DATE_TIME.length, end);
    boolean inUtc =
        end - rest == 3 && bytes[rest] == '+' && bytes[rest + 1] == '0' && bytes[rest + 2] == '0';
    return rest == end || inUtc ? rest - start : NOT_PLAIN;
  }

  /** MySQL can hold a year, month or day of zero, and 31 February. */
  private static boolean isDateTime(byte[] bytes, int start, int length) {
    for (int i = 0; i < length; i++) {
      if (DATE_TIME[i] == '0' ? !isDigit(bytes[start + i]) : bytes[start + i] != DATE_TIME[i]) {
        return false;
      }
    }
    int month = twoDigits(bytes, start + 5);
    int day = twoDigits(bytes, start + 8);
    return twoDigits(bytes, start) + twoDigits(bytes, start + 2) > 0
        && month >= 1
        && month <= 12
        && day >= 1
        && day <= Month.of(month).minLength();
  }

  /** Past a point and its digits if the column holds them all, and else where it was. */
  private int afterFraction(byte[] bytes, int point, int end) {
    if (point == end || bytes[point] != '.') {
      return point;
    }
    int after = afterDigits(bytes, point + 1, end);
    return after - point - 1 <= fraction ? after : point;
  }

  private static int afterDigits(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && isDigit(bytes[at])) {
      at++;
    }
    return at;
  }

  private static int twoDigits(byte[] bytes, int at) {
    return (bytes[at] - '0') * 10 + bytes[at + 1] - '0';
  }

  private static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }
}
