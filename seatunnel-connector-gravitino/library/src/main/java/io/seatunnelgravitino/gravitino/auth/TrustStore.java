package io.seatunnelgravitino.gravitino.auth;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** A PEM, PKCS12 or JKS file of certificates to trust, beside those that the JVM trusts. */
public final class TrustStore implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String path;
  private final @Nullable Secret password;

  public TrustStore(String path, @Nullable Secret password) {
    this.path = path;
    this.password = password;
  }

  public SSLContext context() {
    try {
      KeyStore store = load();
      if (trusted(store).getAcceptedIssuers().length == 0) {
        throw new IOException("no certificate shows in it; a PKCS12 file needs its password");
      }
      // The token server often has a public certificate where Gravitino has a private one.
      for (Certificate certificate : trusted(null).getAcceptedIssuers()) {
        store.setCertificateEntry("jvm-" + store.size(), certificate);
      }
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, new X509TrustManager[] {trusted(store)}, null);
      return context;
    } catch (IOException | GeneralSecurityException e) {
      throw new ConnectorException(
          ErrorCode.BAD_OPTION,
          "trust_store "
              + path
              + " cannot be used ("
              + e
              + "). It must be a PEM, PKCS12 or JKS file on the client and every node.");
    }
  }

  private KeyStore load() throws IOException, GeneralSecurityException {
    byte[] bytes = Files.readAllBytes(Paths.get(path));
    // This type reads PKCS12 as well.
    KeyStore store = KeyStore.getInstance("JKS");
    int pem = new String(bytes, StandardCharsets.ISO_8859_1).indexOf("-----BEGIN CERTIFICATE");
    if (pem < 0) {
      store.load(
          new ByteArrayInputStream(bytes), password == null ? null : password.read().toCharArray());
      return store;
    }
    store.load(null, null);
    InputStream text = new ByteArrayInputStream(bytes, pem, bytes.length - pem);
    for (Certificate certificate :
        CertificateFactory.getInstance("X.509").generateCertificates(text)) {
      store.setCertificateEntry("pem-" + store.size(), certificate);
    }
    return store;
  }

  private static X509TrustManager trusted(@Nullable KeyStore store)
      throws GeneralSecurityException {
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(store);
    return (X509TrustManager) factory.getTrustManagers()[0];
  }
}
