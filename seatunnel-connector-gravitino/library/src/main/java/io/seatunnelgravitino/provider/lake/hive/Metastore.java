package io.seatunnelgravitino.provider.lake.hive;

import io.seatunnelgravitino.error.Refusal;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransportException;

/**
 * Calls to a Hive metastore, for what Gravitino does not tell: where each partition is and how it
 * is stored. They are plain Thrift, because Hive 3's client cannot name a partition to Hive 2.
 */
final class Metastore {
  private static final int TIMEOUT_MILLIS = 120_000;

  private final List<URI> addresses = new ArrayList<>();

  interface Calls<T> {
    T on(ThriftHiveMetastore.Client client) throws TException, IOException;
  }

  Metastore(String uris) {
    for (String uri : uris.trim().split("\\s*,\\s*")) {
      if (!uri.matches("thrift://[\\w.:\\[\\]-]+:\\d{1,5}/?")) {
        throw new Refusal("the metastore's address must look like thrift://host:9083.");
      }
      addresses.add(URI.create(uri));
    }
  }

  /** On a connection of their own, so that none lies idle in a stream. */
  <T> T call(Calls<T> calls) throws IOException {
    TSocket socket = connect();
    try {
      ThriftHiveMetastore.Client client =
          new ThriftHiveMetastore.Client(new TBinaryProtocol(socket));
      // So that a new partition's folder belongs to the user who writes into it.
      client.set_ugi(UserGroupInformation.getCurrentUser().getShortUserName(), new ArrayList<>());
      return calls.on(client);
    } catch (TException e) {
      throw new IOException(e);
    } finally {
      socket.close();
    }
  }

  private TSocket connect() throws IOException {
    IOException failure = new IOException("no Hive metastore answers at " + addresses);
    for (URI address : addresses) {
      TSocket socket = new TSocket(address.getHost(), address.getPort(), TIMEOUT_MILLIS);
      try {
        socket.open();
        return socket;
      } catch (TTransportException e) {
        failure.addSuppressed(e);
      }
    }
    throw failure;
  }
}
