package io.seatunnelgravitino.transport.file;

import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.runtime.source.SplitAssigner;
import io.seatunnelgravitino.transport.format.RecordType;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.seatunnel.api.source.Boundedness;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.source.SourceSplitEnumerator;
import org.apache.seatunnel.api.source.SupportParallelism;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the files that a folder holds when the job starts, each by one reader. */
public final class FileSource
    implements SeaTunnelSource<SeaTunnelRow, FileSplit, SplitAssigner.State<FileSplit>>,
        SupportParallelism,
        SplitAssigner.Finder<FileSplit> {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(FileSource.class);

  final Location location;
  final FileFormat format;
  final RecordType records;
  private final Pattern names;
  private final boolean ordered;

  /** Reads only the files whose names match; if {@code ordered}, in the order of their paths. */
  public FileSource(
      Location location, Pattern names, FileFormat format, RecordType records, boolean ordered) {
    this.ordered = ordered;
    this.location = location;
    this.names = names;
    this.format = format;
    this.records = records;
  }

  @Override
  public String getPluginName() {
    return GravitinoOptions.IDENTIFIER;
  }

  @Override
  public Boundedness getBoundedness() {
    return Boundedness.BOUNDED;
  }

  @Override
  public List<CatalogTable> getProducedCatalogTables() {
    return Collections.singletonList(records.table);
  }

  @Override
  public SourceReader<SeaTunnelRow, FileSplit> createReader(SourceReader.Context context) {
    return new FileReader(this, context);
  }

  @Override
  public SplitAssigner<FileSplit> createEnumerator(
      SourceSplitEnumerator.Context<FileSplit> context) {
    return new SplitAssigner<>(context, null, this, Duration.ZERO);
  }

  @Override
  public SplitAssigner<FileSplit> restoreEnumerator(
      SourceSplitEnumerator.Context<FileSplit> context, SplitAssigner.State<FileSplit> state) {
    return new SplitAssigner<>(context, state, this, Duration.ZERO);
  }

  @Override
  public boolean isOrdered() {
    return ordered;
  }

  @Override
  public List<FileSplit> findNew(Set<String> known, boolean started) {
    List<FileSplit> files = new ArrayList<>();
    if (started) {
      return files;
    }
    try (Folder folder = location.open()) {
      folder.list().forEach((path, length) -> files.add(new FileSplit(path, length, 0)));
    } catch (IOException e) {
      throw Location.failure(location, e);
    }
    files.removeIf(
        file ->
            file.length == 0
                || known.contains(file.path)
                || !names.matcher(file.path.substring(file.path.lastIndexOf('/') + 1)).matches());
    LOG.info("Found {} files to read in {}", files.size(), location);
    return files;
  }
}
