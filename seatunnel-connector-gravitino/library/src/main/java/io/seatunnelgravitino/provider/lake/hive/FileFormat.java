package io.seatunnelgravitino.provider.lake.hive;

import io.seatunnelgravitino.error.Refusal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The ways of storing a Hive table that are known to keep values as they are. */
enum FileFormat {
  ORC("orc.OrcSerde", "OrcInputFormat", ".orc"),
  PARQUET("serde.ParquetHiveSerDe", "MapredParquetInputFormat", ".parquet"),
  TEXTFILE("lazy.LazySimpleSerDe", "mapred.TextInputFormat", ".txt");

  final String extension;
  private final String serde;
  private final String inputFormat;

  FileFormat(String serde, String inputFormat, String extension) {
    this.serde = serde;
    this.inputFormat = inputFormat;
    this.extension = extension;
  }

  /** From the names of the classes that the metastore has for a table or a partition. */
  static FileFormat of(@Nullable String serde, @Nullable String inputFormat) {
    for (FileFormat format : values()) {
      if (String.valueOf(serde).endsWith("." + format.serde)
          && String.valueOf(inputFormat).endsWith("." + format.inputFormat)) {
        return format;
      }
    }
    throw new Refusal(
        "it is stored by "
            + serde
            + " and "
            + inputFormat
            + ". Copy it within Hive to one of "
            + Arrays.toString(values())
            + ".");
  }
}
