package dev.inlay.harness;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.sql.SQLException;
import java.util.List;

/** A connection to a {@link DriverServer}. */
final class DriverLink implements Link {
  private final Socket socket;
  private final ObjectOutputStream requests;
  private final ObjectInputStream replies;

  DriverLink(int port, String secret) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setTcpNoDelay(true);
    requests = new ObjectOutputStream(socket.getOutputStream());
    replies = new ObjectInputStream(socket.getInputStream());
    requests.writeUTF(secret);
  }

  @Override
  public List<String> run(String statement) throws SQLException {
    try {
      requests.writeUTF(statement);
      requests.flush();
      Object reply = replies.readObject();
      if (reply instanceof List<?> rows) {
        return rows.stream().map(Object::toString).toList();
      }
      throw new SQLException(reply.toString());
    } catch (IOException | ClassNotFoundException e) {
      throw new SQLException(e);
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
