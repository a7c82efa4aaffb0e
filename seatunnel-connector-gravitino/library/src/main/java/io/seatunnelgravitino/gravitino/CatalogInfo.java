package io.seatunnelgravitino.gravitino;

import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.util.Map;

/** A Gravitino catalog. Older servers put its password among the properties, so never log them. */
public final class CatalogInfo {
  private final String name;
  private final String type;
  private final String provider;
  private final Map<String, String> properties;

  public CatalogInfo(String name, String type, String provider, Map<String, String> properties) {
    this.name = name;
    this.type = type;
    this.provider = provider;
    this.properties = ImmutableMap.copyOf(properties);
  }

  public String name() {
    return name;
  }

  /** In lower case: relational, messaging, fileset or model. */
  public String type() {
    return type;
  }

  public boolean holdsTables() {
    return type.equals("relational");
  }

  public String provider() {
    return provider;
  }

  public Map<String, String> properties() {
    return properties;
  }

  public String requiredProperty(String key) {
    String value = properties.get(key);
    if (value == null) {
      throw new ConnectorException(ErrorCode.UNSUPPORTED, this + " has no property " + key + ".");
    }
    return value;
  }

  @Override
  public String toString() {
    return "catalog " + name + " (" + provider + ")";
  }
}
