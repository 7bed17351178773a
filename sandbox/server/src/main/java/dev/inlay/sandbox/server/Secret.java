package dev.inlay.sandbox.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.security.MessageDigest;
import javax.security.sasl.AuthenticationException;

/** The password of one run. Its file is in a directory that only the run's owner can enter. */
public final class Secret {
  /** The system property that names the file. */
  public static final String FILE = "sandbox.secret.file";

  private Secret() {}

  public static void require(String password) throws AuthenticationException {
    byte[] secret;
    try {
      secret = Files.readAllBytes(Paths.get(System.getProperty(FILE)));
    } catch (IOException e) {
      throw new AuthenticationException("Cannot read the secret of this run.", e);
    }
    if (!MessageDigest.isEqual(secret, password.getBytes(UTF_8))) {
      throw new AuthenticationException("This server belongs to one run of bin/inlay.");
    }
  }
}
