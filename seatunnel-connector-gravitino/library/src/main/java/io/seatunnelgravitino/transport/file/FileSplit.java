package io.seatunnelgravitino.transport.file;

import io.seatunnelgravitino.runtime.source.StateVersion;
import org.apache.seatunnel.api.source.SourceSplit;

/** One file, and how many of its records have been dealt with. */
public final class FileSplit implements SourceSplit {
  private static final long serialVersionUID = 1L;

  final String path;
  final long length;
  final long recordsDone;
  final int formatVersion = StateVersion.current();

  FileSplit(String path, long length, long recordsDone) {
    this.path = path;
    this.length = length;
    this.recordsDone = recordsDone;
  }

  @Override
  public String splitId() {
    return path;
  }
}
