package io.seatunnelgravitino.runtime.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.seatunnel.api.sink.multitablesink.MultiTableAggregatedCommitInfo;
import org.apache.seatunnel.api.sink.multitablesink.MultiTableState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** State from savepoints that commit f8ce896 took on a real engine. These files never change. */
class Format1Test {
  private static final Map<String, String> RENAMED_BY_THE_PLUGINS_BUILD =
      Map.of(
          "io.seatunnelgravitino.stock.StockState", Format1StockState.class.getName(),
          "io.seatunnelgravitino.files.FileSink$Finished", Format1StagedFiles.class.getName(),
          "io.seatunnelgravitino.shaded.google.common.collect.ImmutableList$SerializedForm",
              "com.google.common.collect.ImmutableList$SerializedForm");

  /** In the expected state, an ellipsis stands for any text. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          database-enumerator            | {planned:[pg.….t],unassigned:[]}
          database-unassigned-enumerator | {planned:[pg.shop.orders],unassigned:[{id:pg.shop.orders …,table:pg.shop.orders,position:{range:…}}]}
          database-split                 | {id:pg.….t id > '30002',table:pg.….t,position:{range:id > '30002'}}
          database-parallel-split        | {id:…,table:pg.….t,position:{range:id > '70003' AND id <= '150004'}}
          database-writer                | {target:{transaction:744},rows:{name:t,columns:[{name:id,…},{name:name,…}]…}}
          cdc-writer                     | {target:{},rows:{name:t,columns:[{name:id,…},{name:name,…}]…changes:1…}}
          csv-enumerator                 | {planned:[*],unassigned:[]}
          csv-unassigned-enumerator      | {planned:[*],unassigned:[{id:file:/in/a.csv,table:,position:{length:900,recordsDone:12}}]}
          csv-split                      | {id:file:/tmp/sample/…/a.csv,table:,position:{length:237796,recordsDone:3000}}
          json-commit                    | {staged:[part-….json]}
          topic-unassigned-enumerator    | {planned:[*],unassigned:[{id:clicks-3,table:,position:{next:70,end:9223372036854775807}}]}
          topic-split                    | {id:topic_c76bef_030-0,table:,position:{next:2000,end:9223372036854775807}}
          iceberg-split                  | {id:….t 0,table:….t,position:{part:rO0…,rowsDone:8192}}
          iceberg-writer                 | {target:{},rows:{columns:[{name:id},{name:name}]}}
          iceberg-commit                 | {id:…-…,time:1…,staged:[rO0…]}
          hive-split                     | {id:….t 0,table:….t,position:{part:{path:…},rowsDone:16384}}
          hive-commit                    | {id:…-…,time:1…,staged:[{name:seatunnel-….orc,…}]}
          stock-enumerator               | {…allAssigned:true,unassigned:{}}
          stock-split                    | {id:t-3,table:,position:{stock:rO0…}}
          parquet-writer                 | {target:{stock:[rO0…]},rows:{columns:[]}}
          parquet-commit                 | {staged:[rO0…]}
          """)
  void isReadAsTodaysFormat(String sample, String expected) throws Exception {
    Checkpoints.Kind kind =
        Checkpoints.Kind.valueOf(
            StringUtils.substringAfterLast(sample, "-").toUpperCase(Locale.ROOT));
    byte[] bytes =
        Files.readAllBytes(Path.of("src/test/resources/checkpoints/format-1", sample + ".bin"));

    JsonNode state =
        Checkpoints.read(kind, kind.compareTo(Checkpoints.Kind.WRITER) < 0 ? bytes : unwrap(bytes));

    assertThat(state.toString().replaceAll("[\"\\\\]", ""))
        .matches(Pattern.quote(expected).replace("…", "\\E.*\\Q"));
  }

  /** The one table's state within the engine's own object, as the engine would find it. */
  private static byte[] unwrap(byte[] bytes) throws Exception {
    try (var in =
        new ObjectInputStream(new ByteArrayInputStream(bytes)) {
          @Override
          protected ObjectStreamClass readClassDescriptor()
              throws IOException, ClassNotFoundException {
            ObjectStreamClass written = super.readClassDescriptor();
            String today = RENAMED_BY_THE_PLUGINS_BUILD.get(written.getName());
            return today == null ? written : ObjectStreamClass.lookup(Class.forName(today));
          }
        }) {
      Object outer = in.readObject();
      return (byte[])
          (outer instanceof MultiTableState state
              ? Iterables.getOnlyElement(state.getStates().values()).get(0)
              : Iterables.getOnlyElement(
                  ((MultiTableAggregatedCommitInfo) outer).getCommitInfo().values()));
    }
  }

  @Test
  void aLaterFormatIsRefused() {
    assertThatThrownBy(
            () -> Checkpoints.read(Checkpoints.Kind.SPLIT, "{\"format\":3}".getBytes(UTF_8)))
        .hasMessageContainingAll("GRAVITINO-15", "format 3");
  }
}
