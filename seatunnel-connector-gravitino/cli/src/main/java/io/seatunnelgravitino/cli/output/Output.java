package io.seatunnelgravitino.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;

/** Results go to standard output; errors, remarks and progress to standard error. */
public final class Output implements AutoCloseable {
  private final OutputStream bytes;
  private final PrintWriter out;
  private final PrintWriter err;
  private final Progress progress;

  public Output(OutputStream out, OutputStream err) {
    this.bytes = out;
    this.out = new PrintWriter(out, false, UTF_8);
    this.err = new PrintWriter(err, true, UTF_8);
    this.progress = new Progress(this.err, Duration.ofSeconds(2));
  }

  public PrintWriter out() {
    return out;
  }

  public PrintWriter err() {
    return err;
  }

  public Progress progress() {
    return progress;
  }

  public void lines(List<String> lines) {
    print(lines, out);
  }

  public void remarks(List<String> lines) {
    print(lines, err);
  }

  public void error(String message) {
    print(("error: " + message).lines().toList(), err);
  }

  public void json(Object value) {
    progress.pause();
    out.println(new ObjectMapper().valueToTree(value).toPrettyString());
    out.flush();
  }

  public void raw(byte[] content) throws IOException {
    progress.pause();
    bytes.write(content);
  }

  private void print(List<String> lines, PrintWriter to) {
    progress.pause();
    lines.forEach(line -> to.println(TextTable.printable(line)));
    to.flush();
  }

  @Override
  public void close() {
    progress.close();
    out.flush();
    err.flush();
  }
}
