package io.seatunnelgravitino.transport.file;

import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.source.Split;
import io.seatunnelgravitino.runtime.source.SplitFinder;
import io.seatunnelgravitino.runtime.source.SplitReader;
import io.seatunnelgravitino.runtime.source.SplitSource;
import io.seatunnelgravitino.transport.format.Codec;
import io.seatunnelgravitino.transport.format.RecordType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The files that a folder holds when the job starts. Each is a split, whose id is its path. */
public final class FileSource implements SplitSource, SplitFinder {
  static final String LENGTH = "length";
  static final String RECORDS_DONE = "recordsDone";

  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(FileSource.class);

  private final Location location;
  private final Pattern names;
  private final Codec codec;
  private final RecordType records;
  private final boolean ordered;

  /** Reads only the files whose names match; if {@code ordered}, in the order of their paths. */
  public FileSource(
      Location location, Pattern names, Codec codec, RecordType records, boolean ordered) {
    this.location = location;
    this.names = names;
    this.codec = codec;
    this.records = records;
    this.ordered = ordered;
  }

  @Override
  public SplitFinder openFinder(boolean unbounded) {
    return this;
  }

  @Override
  public SplitReader openReader(boolean unbounded, MetricsContext metrics) {
    return new FileReader(location, codec, records, metrics);
  }

  @Override
  public boolean needsOneReader() {
    return ordered;
  }

  @Override
  public List<Split> find(List<SourceTable> tables, int readers) {
    List<Split> files = new ArrayList<>();
    try (Folder folder = location.open()) {
      folder
          .list()
          .forEach(
              (path, length) -> {
                if (length > 0
                    && names.matcher(path.substring(path.lastIndexOf('/') + 1)).matches()) {
                  files.add(
                      new Split(path, "", Json.object().put(LENGTH, length).put(RECORDS_DONE, 0)));
                }
              });
    } catch (IOException e) {
      throw Location.failure(location, e);
    }
    LOG.info("Found {} files to read in {}", files.size(), location);
    return files;
  }
}
