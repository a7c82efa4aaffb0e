package io.seatunnelgravitino.provider.lake.hive;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StandardStructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * Shows Hive a row or a struct that is a list of Java values. Hive's own factory for this fails on
 * Java 17, unless the JVM opens java.net to it.
 */
final class RowInspector extends StandardStructObjectInspector {
  private RowInspector(List<String> names, List<TypeInfo> types) {
    super(names, types.stream().map(RowInspector::of).collect(Collectors.toList()));
  }

  static ObjectInspector of(List<FieldSchema> columns) {
    return new RowInspector(
        Lists.transform(columns, FieldSchema::getName),
        Lists.transform(
            columns, column -> TypeInfoUtils.getTypeInfoFromTypeString(column.getType())));
  }

  private static ObjectInspector of(TypeInfo type) {
    switch (type.getCategory()) {
      case LIST:
        return ObjectInspectorFactory.getStandardListObjectInspector(
            of(((ListTypeInfo) type).getListElementTypeInfo()));
      case MAP:
        MapTypeInfo map = (MapTypeInfo) type;
        return ObjectInspectorFactory.getStandardMapObjectInspector(
            of(map.getMapKeyTypeInfo()), of(map.getMapValueTypeInfo()));
      case STRUCT:
        StructTypeInfo struct = (StructTypeInfo) type;
        return new RowInspector(
            struct.getAllStructFieldNames(), struct.getAllStructFieldTypeInfos());
      default:
        return TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(type);
    }
  }
}
