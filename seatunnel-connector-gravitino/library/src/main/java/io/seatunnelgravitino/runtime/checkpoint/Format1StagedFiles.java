package io.seatunnelgravitino.runtime.checkpoint;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.model.Json;
import java.io.Serializable;
import java.util.ArrayList;

/** A fileset sink's commit in format 1. It is renamed like {@link Format1StockState}. */
public final class Format1StagedFiles implements Serializable {
  private static final long serialVersionUID = 1L;

  private int formatVersion;
  private ArrayList<String> names = new ArrayList<>();

  private Object readResolve() {
    ObjectNode state = Json.object().put("format", formatVersion);
    names.forEach(state.putArray("files")::add);
    return Json.bytes(state);
  }
}
