package io.seatunnelgravitino.e2e.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import io.seatunnelgravitino.e2e.support.Loopback;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Objects;
import org.apache.seatunnel.core.starter.seatunnel.args.ServerCommandArgs;
import org.apache.seatunnel.engine.client.SeaTunnelClient;
import org.apache.seatunnel.engine.common.config.ConfigProvider;
import org.apache.seatunnel.engine.common.config.JobConfig;
import org.apache.seatunnel.engine.common.config.SeaTunnelConfig;
import org.slf4j.MDC;

/**
 * The main class of an engine process: a stock Zeta server and, beside a master, a stock client
 * that {@link Engine} drives over HTTP. Jobs are parsed, serialized and submitted as from a command
 * line, without a new JVM for each.
 */
public final class EngineNode {
  static final String READY = "The node is ready";

  private final SeaTunnelConfig config = ConfigProvider.locateAndGetSeaTunnelConfig();
  private final SeaTunnelClient client =
      new SeaTunnelClient(ConfigProvider.locateAndGetClientConfig());

  private EngineNode() {}

  /** Takes the role (master, worker or both) and the port for commands. */
  public static void main(String[] arguments) throws Exception {
    Thread watchdog = new Thread(EngineNode::haltWithParent);
    watchdog.setDaemon(true);
    watchdog.start();
    ServerCommandArgs server = new ServerCommandArgs();
    if (!arguments[0].equals("both")) {
      server.setClusterRole(arguments[0]);
    }
    server.buildCommand().execute();
    if (!arguments[0].equals("worker")) {
      Loopback.serve(Integer.parseInt(arguments[1]), new EngineNode()::handle);
    }
    System.out.println(READY);
  }

  /** Standard input ends when the test JVM does, however that came about. */
  private static void haltWithParent() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      e.printStackTrace();
    }
    Runtime.getRuntime().halt(0);
  }

  private void handle(HttpExchange exchange) throws IOException {
    String[] path = exchange.getRequestURI().getPath().split("/");
    String argument = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    MDC.put("ST-JID", path[2]);
    try {
      Loopback.answer(exchange, 200, "text/plain", run(path[1], Long.parseLong(path[2]), argument));
    } catch (Exception | LinkageError | java.util.ServiceConfigurationError e) {
      StringWriter trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      Loopback.answer(exchange, 500, "text/plain", trace.toString());
    }
  }

  private String run(String command, long job, String file) throws Exception {
    switch (command) {
      case "submit" ->
          client.createExecutionContext(file, null, jobConfig(), config, job).execute();
      case "restore" ->
          client.restoreExecutionContext(file, null, jobConfig(), config, job).execute();
      case "savepoint" -> client.getJobClient().savePointJob(job);
      case "cancel" -> client.getJobClient().cancelJob(job);
      case "status" -> {
        return client.getJobClient().getJobStatus(job);
      }
      case "metrics" -> {
        return client.getJobClient().getJobMetrics(job);
      }
      case "await" -> {
        // By name, as the result's class has moved between releases.
        Object result = call(client.getJobClient().getJobProxy(job), "waitForJobCompleteV2");
        return call(result, "getStatus") + "\n" + Objects.toString(call(result, "getError"), "");
      }
      default -> throw new IllegalArgumentException(command);
    }
    return "";
  }

  private static Object call(Object target, String method) throws ReflectiveOperationException {
    return target.getClass().getMethod(method).invoke(target);
  }

  /** A failed job is still retried, but at once. The job's own env block overrides this. */
  private static JobConfig jobConfig() {
    JobConfig job = new JobConfig();
    job.getEnvOptions().put("job.retry.interval.seconds", 0);
    return job;
  }
}
