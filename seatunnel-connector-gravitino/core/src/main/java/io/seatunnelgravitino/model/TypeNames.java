package io.seatunnelgravitino.model;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.Suggestions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** Gravitino's type names, as its REST API and {@code column_types} spell them. */
public final class TypeNames {
  /** The deepest nesting of lists, maps and structs that is read. */
  public static final int MAX_DEPTH = 200;

  private static final Map<String, Type> PLAIN = new LinkedHashMap<>();
  private static final Map<String, IntFunction<Type>> SIZED =
      ImmutableMap.of(
          "varchar", Types.VarCharType::of,
          "char", Types.FixedCharType::of,
          "fixed", Types.FixedType::of,
          "time", Types.TimeType::of,
          "timestamp", Types.TimestampType::withoutTimeZone,
          "timestamp_tz", Types.TimestampType::withTimeZone);
  private static final SizedName.Syntax SIZED_NAME = new SizedName.Syntax("[a-z_]+", "");
  private static final Pattern NESTED = Pattern.compile("(?is)(list|array|map|struct)\\s*<(.*)>");
  private static final Pattern EXTERNAL = Pattern.compile("(?is)external\\s*\\((.+)\\)");
  private static final Pattern NULLABILITY = Pattern.compile("(?is)(.*?)[\\s,]+(not )?null");

  static {
    for (Type type :
        new Type[] {
          Types.BooleanType.get(),
          Types.ByteType.get(),
          Types.ByteType.unsigned(),
          Types.ShortType.get(),
          Types.ShortType.unsigned(),
          Types.IntegerType.get(),
          Types.IntegerType.unsigned(),
          Types.LongType.get(),
          Types.LongType.unsigned(),
          Types.FloatType.get(),
          Types.DoubleType.get(),
          Types.StringType.get(),
          Types.UUIDType.get(),
          Types.DateType.get(),
          Types.TimeType.get(),
          Types.TimestampType.withoutTimeZone(),
          Types.TimestampType.withTimeZone(),
          Types.BinaryType.get(),
          Types.IntervalYearType.get(),
          Types.IntervalDayType.get(),
          Types.NullType.get()
        }) {
      PLAIN.put(type.simpleString(), type);
    }
  }

  private TypeNames() {}

  /** A primitive in any letter case. What is none, or is malformed, comes back unparsed. */
  public static Type primitive(String text) {
    String name = text.trim().toLowerCase(Locale.ROOT);
    Type plain = PLAIN.get(name);
    return plain != null
        ? plain
        : SIZED_NAME
            .parse(name)
            .filter(SizedName::isPlain)
            .map(TypeNames::sized)
            .orElse(Types.UnparsedType.of(text));
  }

  private static @Nullable Type sized(SizedName type) {
    try {
      if (type.hasScale()) {
        return type.name().equals("decimal")
            ? Types.DecimalType.of(type.size(), type.scale())
            : null;
      }
      IntFunction<Type> withSize = SIZED.get(type.name());
      return withSize != null && type.hasSize() ? withSize.apply(type.size()) : null;
    } catch (IllegalArgumentException outOfRange) {
      return null;
    }
  }

  /** Any type as a person types it, such as {@code map<string,list<long>>}. */
  public static Type parse(String text) {
    return parse(text.trim(), 0);
  }

  private static Type parse(String text, int depth) {
    TypeVisitor.refuseIfTooDeep(depth);
    Matcher external = EXTERNAL.matcher(text);
    if (external.matches()) {
      return Types.ExternalType.of(external.group(1).trim());
    }
    Matcher nested = NESTED.matcher(text);
    if (nested.matches()) {
      return nested(nested.group(1).toLowerCase(Locale.ROOT), split(nested.group(2)), depth + 1);
    }
    Type type = primitive(text);
    if (type instanceof Types.UnparsedType) {
      throw new Refusal(
          text
              + " is not a Gravitino type."
              + Suggestions.didYouMean(text, PLAIN.keySet())
              + " The names are "
              + String.join(", ", PLAIN.keySet())
              + ", decimal(p,s) up to 38 digits, varchar(n), char(n), fixed(n), list<t>, map<k,v>,"
              + " struct<name:t> and external(a native type).");
    }
    return type;
  }

  private static Type nested(String kind, List<String> members, int depth) {
    if (kind.equals("struct")) {
      return Types.StructType.of(
          members.stream()
              .map(member -> field(member, depth))
              .toArray(Types.StructType.Field[]::new));
    }
    boolean map = kind.equals("map");
    if (members.size() != (map ? 2 : 1)) {
      throw new Refusal(
          map ? "a map needs two types: map<k,v>." : "a list needs one type: list<t>.");
    }
    Types.StructType.Field last = field("value:" + Iterables.getLast(members), depth);
    return map
        ? Types.MapType.of(parse(members.get(0), depth), last.type(), last.nullable())
        : Types.ListType.of(last.type(), last.nullable());
  }

  private static Types.StructType.Field field(String member, int depth) {
    int colon = member.indexOf(':');
    if (colon <= 0) {
      throw new Refusal(member + " is not a struct field: write name:type.");
    }
    String type = member.substring(colon + 1).trim();
    Matcher marked = NULLABILITY.matcher(type);
    boolean hasMark = marked.matches();
    return Types.StructType.Field.of(
        member.substring(0, colon).trim(),
        parse(hasMark ? marked.group(1) : type, depth),
        !hasMark || marked.group(2) == null,
        null);
  }

  private static List<String> split(String members) {
    List<String> parts = new ArrayList<>();
    int open = 0;
    int start = 0;
    for (int i = 0; i < members.length(); i++) {
      char c = members.charAt(i);
      open += c == '<' || c == '(' ? 1 : c == '>' || c == ')' ? -1 : 0;
      if (c == ',' && open == 0) {
        parts.add(members.substring(start, i).trim());
        start = i + 1;
      }
    }
    parts.add(members.substring(start).trim());
    return parts;
  }

  /** The form that {@link #parse} reads, without the nullability of nested members. */
  public static String print(Type type) {
    return new Printer().visit(type);
  }

  private static final class Printer extends TypeVisitor<String> {
    @Override
    protected String leaf(Type type) {
      return type instanceof Types.UnparsedType
          ? ((Types.UnparsedType) type).unparsedType()
          : type.simpleString();
    }

    @Override
    protected String list(Types.ListType list, String element) {
      return "list<" + element + ">";
    }

    @Override
    protected String map(Types.MapType map, String key, String value) {
      return "map<" + key + "," + value + ">";
    }

    @Override
    protected String struct(Types.StructType struct, List<String> fields) {
      return zip(struct, fields, (field, type) -> field.name() + ":" + type)
          .collect(Collectors.joining(",", "struct<", ">"));
    }

    @Override
    protected void checkDepth(int depth) {}
  }
}
