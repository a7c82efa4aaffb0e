package io.seatunnelgravitino.kafka;

import io.seatunnelgravitino.format.BadRecord;
import io.seatunnelgravitino.format.Losses;
import io.seatunnelgravitino.format.RecordType;
import io.seatunnelgravitino.format.Rows;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/**
 * Decodes what one poll brought. Nothing is emitted, counted or logged until the batch is emitted.
 */
final class BatchDecoder {
  private final Losses losses;
  private final BiConsumer<byte[], List<SeaTunnelRow>> decoder;
  private final Set<String> unknownFields = new LinkedHashSet<>();

  BatchDecoder(MessageFormat format, RecordType records, Losses losses) {
    this.losses = losses;
    this.decoder = format.decoder(new Rows(records.table, records.spelling, unknownFields::add));
  }

  /** Decoded messages. */
  final class Batch {
    private final List<SeaTunnelRow> rows = new ArrayList<>();
    private final Map<String, BadRecord> badByPlace = new LinkedHashMap<>();

    void emit(Collector<SeaTunnelRow> output) {
      unknownFields.forEach(losses::unknownField);
      badByPlace.forEach(losses::reject);
      rows.forEach(output::collect);
    }
  }

  Batch decode(List<Message> messages) {
    unknownFields.clear();
    Batch batch = new Batch();
    for (Message message : messages) {
      int before = batch.rows.size();
      try {
        if (message.value != null) {
          decoder.accept(message.value, batch.rows);
        }
      } catch (BadRecord bad) {
        batch.rows.subList(before, batch.rows.size()).clear();
        batch.badByPlace.put(message.place(), bad);
      }
    }
    return batch;
  }
}
