package io.seatunnelgravitino.runtime.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.runtime.zeta.ClusterMap;
import java.util.Optional;
import java.util.UUID;

/**
 * What the writers of one sink block tell each other, and their own later attempts. It is kept in
 * the cluster, and so outlasts a retry, a worker and a restore that has no checkpoint.
 */
public final class Journal {
  private final ClusterMap cluster = new ClusterMap();
  private final Optional<String> run;
  private final String ofJob;
  private final String ofBlock;

  Journal(SinkBlock block) {
    run = cluster.get(runKey(block));
    ofJob = block.jobId() + "/" + run.orElse("restored") + "/";
    ofBlock = ofJob + block.number() + "/";
  }

  /** For a job that is submitted afresh, whose id an earlier job may have had. */
  public static Journal begin(SinkBlock block) {
    new ClusterMap().put(runKey(block), UUID.randomUUID().toString());
    return new Journal(block);
  }

  private static String runKey(SinkBlock block) {
    return block.jobId() + "/run";
  }

  /** False if the job began on another cluster, so that an attempt may be missing here. */
  public boolean isComplete() {
    return run.isPresent();
  }

  public Optional<String> get(String name) {
    return cluster.get(ofBlock + name);
  }

  Optional<JsonNode> getJson(String name) {
    return get(name).map(text -> Json.parse(text.getBytes(UTF_8)));
  }

  public void put(String name, String value) {
    cluster.put(ofBlock + name, value);
  }

  public void remove(String name) {
    cluster.remove(ofBlock + name);
  }

  /** Tells all blocks of the job whether a pipeline has completed its last checkpoint. */
  void setReady(int pipeline, boolean ready) {
    cluster.put(ofJob + "ready/" + pipeline, String.valueOf(ready));
  }

  /** Tells the other blocks that nothing is known against this one's rows. */
  void setChecked(int block) {
    cluster.put(ofJob + "checked/" + block, "");
  }

  boolean isChecked(int block) {
    return cluster.get(ofJob + "checked/" + block).isPresent();
  }

  boolean isReady(int pipeline) {
    return cluster.get(ofJob + "ready/" + pipeline).map(Boolean::parseBoolean).orElse(false);
  }
}
