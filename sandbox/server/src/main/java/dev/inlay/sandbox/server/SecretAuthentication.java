package dev.inlay.sandbox.server;

import javax.security.sasl.AuthenticationException;
import org.apache.hive.service.auth.PasswdAuthenticationProvider;

/** Every user of the machine can reach 127.0.0.1, so HiveServer2 asks for the {@link Secret}. */
public final class SecretAuthentication implements PasswdAuthenticationProvider {
  @Override
  public void Authenticate(String user, String password) throws AuthenticationException {
    Secret.require(password);
  }
}
