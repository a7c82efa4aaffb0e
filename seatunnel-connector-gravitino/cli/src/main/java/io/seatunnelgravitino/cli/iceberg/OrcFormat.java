package io.seatunnelgravitino.cli.iceberg;

import io.seatunnelgravitino.cli.schema.Aspect;
import io.seatunnelgravitino.cli.schema.Fields;
import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.cli.schema.SchemaDocument;
import io.seatunnelgravitino.cli.schema.SchemaFile;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.TableDefinition;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.iceberg.Schema;
import org.apache.iceberg.orc.ORCSchemaUtil;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcUtils;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** The schema of an ORC file, converted by Iceberg's {@link ORCSchemaUtil}. */
public final class OrcFormat {
  // Iceberg keeps the names of these attributes to itself.
  private static final String ID = "iceberg.id";
  private static final String REQUIRED = "iceberg.required";
  private static final String TIMESTAMP_UNIT = "iceberg.timestamp-unit";

  private OrcFormat() {}

  public static boolean recognizes(SchemaFile file) throws IOException {
    return file.startsWith(OrcFooter.MAGIC);
  }

  /** An ORC file of no rows: the text form of an ORC type has no room for attributes. */
  public static byte[] write(TableDefinition table, Place root) {
    TypeDescription orc = ORCSchemaUtil.convert(ToIceberg.convert(table, root));
    return OrcFooter.emptyFile(orc.setAttribute(ToIceberg.MADE_UP_IDS, "true"));
  }

  public static SchemaDocument read(SchemaFile file, Place root) throws IOException {
    List<OrcProto.Type> types = OrcFooter.types(file);
    if (types.isEmpty() || types.get(0).getKind() != OrcProto.Type.Kind.STRUCT) {
      throw root.malformed("the rows of this ORC file are not structs, so it has no columns");
    }
    checkTree(types, 0, root.restart());
    try {
      return convert(file, OrcUtils.convertTypeFromProtobuf(types, 0), root);
    } catch (IllegalArgumentException
        | IllegalStateException
        | org.apache.iceberg.exceptions.ValidationException
        | org.apache.orc.FileFormatException e) {
      throw root.malformed("the schema in the ORC footer is not valid: " + e.getMessage());
    }
  }

  private static SchemaDocument convert(SchemaFile file, TypeDescription stored, Place root) {
    TypeDescription numbered = stored.clone();
    List<TypeDescription> fields = descendants(numbered).toList();
    Set<Integer> storedIds = new HashSet<>();
    for (TypeDescription field : fields) {
      if (field.getAttributeValue(ID) != null && !storedIds.add(ORCSchemaUtil.fieldId(field))) {
        throw root.malformed("two fields have the ID " + ORCSchemaUtil.fieldId(field));
      }
    }
    Map<Integer, Type> exactTypes = new HashMap<>();
    int lastId = 0;
    for (TypeDescription field : fields) {
      // ORCSchemaUtil would leave out a field that has no ID.
      if (field.getAttributeValue(ID) == null) {
        do {
          lastId++;
        } while (storedIds.contains(lastId));
        field.setAttribute(ID, Integer.toString(lastId));
        if (field.getCategory().getName().startsWith("timestamp")) {
          field.setAttribute(TIMESTAMP_UNIT, "NANOS");
        }
      }
      Type exact = typeThatIcebergLacks(field);
      if (exact != null) {
        exactTypes.put(ORCSchemaUtil.fieldId(field), exact);
      }
    }
    if (storedIds.size() < fields.size()) {
      root.note(
          (fields.size() - storedIds.size())
              + " of its "
              + fields.size()
              + " fields have no field ID; theirs are made up, and nothing is matched on them");
    }
    Schema schema = ORCSchemaUtil.convert(numbered);
    FromIceberg converted = new FromIceberg(schema, exactTypes, root);
    boolean madeUp = stored.getAttributeValue(ToIceberg.MADE_UP_IDS) != null;
    boolean statesNullability =
        fields.stream().anyMatch(f -> f.getAttributeValue(REQUIRED) != null);
    return new SchemaDocument(
        Fields.table(file.tableName(), converted.columns()),
        statesNullability ? Set.of(Aspect.NULLABILITY) : Set.of(),
        converted.ids(id -> !madeUp && storedIds.contains(id)),
        schema,
        stored);
  }

  private static Stream<TypeDescription> descendants(TypeDescription type) {
    List<TypeDescription> children = Objects.requireNonNullElse(type.getChildren(), List.of());
    return children.stream().flatMap(child -> Stream.concat(Stream.of(child), descendants(child)));
  }

  private static @Nullable Type typeThatIcebergLacks(TypeDescription field) {
    return switch (field.getCategory()) {
      case BYTE -> Types.ByteType.get();
      case SHORT -> Types.ShortType.get();
      case CHAR -> Types.FixedCharType.of(field.getMaxLength());
      case VARCHAR -> Types.VarCharType.of(field.getMaxLength());
      default -> null;
    };
  }

  /**
   * Stops at what ORC and Iceberg would follow without end, or leave out in silence.
   *
   * @return the index after this type's last descendant
   */
  private static int checkTree(List<OrcProto.Type> types, int index, Place place) {
    OrcProto.Type type = types.get(index);
    List<String> names =
        switch (type.getKind()) {
          case STRUCT -> type.getFieldNamesList();
          case LIST -> List.of(Fields.ELEMENT);
          case MAP -> List.of(Fields.KEY, Fields.VALUE);
          case UNION -> throw unconvertible(place, "a table cannot hold ORC's uniontype");
          default -> List.of();
        };
    if (type.getKind() == OrcProto.Type.Kind.STRUCT && names.isEmpty()) {
      throw unconvertible(place, "Gravitino has no struct without fields");
    }
    if (names.size() != type.getSubtypesCount()) {
      throw place.malformed("ORC type " + index + " has the wrong number of children");
    }
    int next = index + 1;
    for (int i = 0; i < names.size(); i++) {
      if (type.getSubtypes(i) != next || next >= types.size()) {
        throw place.malformed("ORC type " + index + " names a child that is not its own");
      }
      next = checkTree(types, next, place.child(names.get(i)));
    }
    return next;
  }

  private static ConnectorException unconvertible(Place place, String reason) {
    return ConnectorException.about(place, ErrorCode.UNCONVERTIBLE, reason);
  }
}
