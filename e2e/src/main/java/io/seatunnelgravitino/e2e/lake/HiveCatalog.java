package io.seatunnelgravitino.e2e.lake;

import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.engine.SeaTunnelHome;
import io.seatunnelgravitino.e2e.support.AtExit;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Lazy;
import io.seatunnelgravitino.e2e.support.Loopback;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TSetIpAddressProcessor;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.server.TServer;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;
import org.apache.thrift.transport.TSocket;

/** The catalog {@code hive}: Hive's own metastore on Derby, with files on local disk. */
public final class HiveCatalog {
  public static final String NAME = "hive";

  private static final Lazy<URI> METASTORE = new Lazy<>(HiveCatalog::start);

  /** hive-exec brings old copies of common libraries, so it stays out of the shared engine. */
  private static final Lazy<Engine> ENGINE =
      new Lazy<>(
          () ->
              AtExit.close(
                  Engine.start(
                      SeaTunnelHome.assemble(SeaTunnelHome.OLDEST, SeaTunnelHome.DRIVERS, NAME)
                          .install(),
                      Suite.gravitino().environment())));

  private HiveCatalog() {}

  /** Calls to a metastore. */
  public interface Calls<T> {
    T on(ThriftHiveMetastore.Client client) throws Exception;
  }

  /** Starts the metastore and registers it with Gravitino, unless that is done. */
  public static void register() {
    METASTORE.get();
  }

  /** An engine with Hive's jars in lib/. */
  public static Engine engine() {
    return ENGINE.get();
  }

  public static <T> T call(Calls<T> calls) {
    return call(METASTORE.get(), calls);
  }

  public static <T> T call(URI metastore, Calls<T> calls) {
    return Unchecked.get(
        () -> {
          try (TSocket socket = new TSocket(metastore.getHost(), metastore.getPort())) {
            socket.open();
            return calls.on(new ThriftHiveMetastore.Client(new TBinaryProtocol(socket)));
          }
        });
  }

  private static URI start() throws Exception {
    Path folder = Build.newDirectory("hive");
    System.setProperty("derby.stream.error.file", folder.resolve("derby.log").toString());
    // As system properties, since the metastore makes further configurations of its own.
    System.setProperty("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
    System.setProperty(
        "hive.metastore.warehouse.dir", folder.resolve("warehouse").toUri().toString());
    System.setProperty("datanucleus.schema.autoCreateAll", "true");
    System.setProperty("datanucleus.connectionPoolingType", "DBCP");
    System.setProperty("hive.metastore.schema.verification", "false");
    HiveConf conf = new HiveConf(HiveMetaStore.HMSHandler.class);
    IHMSHandler handler =
        RetryingHMSHandler.getProxy(conf, new HiveMetaStore.HMSHandler(NAME, conf, false), false);
    // HiveMetaStore.main would listen on every interface.
    TServerSocket socket = new TServerSocket(new InetSocketAddress(Loopback.HOST, 0));
    TServer server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(socket).processor(new TSetIpAddressProcessor<>(handler)));
    Thread thread = new Thread(server::serve, "metastore");
    thread.setDaemon(true);
    thread.start();
    URI uri =
        URI.create("thrift://" + Loopback.HOST + ":" + socket.getServerSocket().getLocalPort());
    Suite.gravitino()
        .createCatalog(
            NAME,
            "relational",
            "hive",
            Map.of(
                "metastore.uris",
                uri.toString(),
                "gravitino.bypass.hive.metastore.client.capability.check",
                "false"));
    return uri;
  }
}
