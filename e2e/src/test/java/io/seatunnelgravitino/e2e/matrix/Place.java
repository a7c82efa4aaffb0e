package io.seatunnelgravitino.e2e.matrix;

import java.util.List;

/** A schema whose tables can be named in a job and read without the connector. */
public interface Place {
  /** The id that a job uses, given the last part as the job writes it. */
  String id(String table);

  /** The names of the tables; none if the schema is missing. */
  List<String> tables();

  Snapshot read(String table);
}
