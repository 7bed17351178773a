package dev.inlay.matrix;

import com.amazonaws.auth.AWSStaticCredentialsProvider;
import com.amazonaws.auth.BasicAWSCredentials;
import com.amazonaws.client.builder.AwsClientBuilder.EndpointConfiguration;
import com.amazonaws.services.s3.AmazonS3ClientBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** SeaweedFS, serving one bucket by the S3 protocol. */
final class ObjectStore implements AutoCloseable {
  static final String BUCKET = "s3a://lake";
  private static final String KEY = "matrix";
  private static final String REGION = "us-east-1";

  private final int port = Ports.next();
  private final String endpoint = "http://127.0.0.1:" + port;
  private final Process process;

  ObjectStore() throws IOException, InterruptedException {
    Path home = Build.newDirectory("seaweedfs");
    Path users =
        Files.writeString(
            home.resolve("users.json"),
            """
            {"identities": [{"name": "%1$s", "actions": ["Admin", "Read", "Write", "List"],
              "credentials": [{"accessKey": "%1$s", "secretKey": "%1$s"}]}]}
            """
                .formatted(KEY));
    process =
        new ProcessBuilder(
                System.getenv("WEED"),
                "server",
                "-dir=" + home,
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.volumeSizeLimitMB=64",
                "-volume.max=32",
                "-volume.minFreeSpace=0",
                "-s3",
                "-s3.ip.bind=127.0.0.1",
                "-s3.port=" + port,
                "-s3.config=" + users)
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(home.resolve("console.log").toFile())
            .start();
    Ports.awaitListening(process, port, home);
    AmazonS3ClientBuilder.standard()
        .withEndpointConfiguration(new EndpointConfiguration(endpoint, REGION))
        .withCredentials(new AWSStaticCredentialsProvider(new BasicAWSCredentials(KEY, KEY)))
        .withPathStyleAccessEnabled(true)
        .build()
        .createBucket("lake");
  }

  int port() {
    return port;
  }

  /** What S3A needs to reach this server and no other. */
  Map<String, String> settings() {
    return Map.of(
        "fs.s3a.endpoint",
        endpoint,
        "fs.s3a.endpoint.region",
        REGION,
        "fs.s3a.path.style.access",
        "true",
        "fs.s3a.connection.ssl.enabled",
        "false",
        "fs.s3a.aws.credentials.provider",
        "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        // Hive would blank the keys in what it sends to Tez.
        "hive.conf.hidden.list",
        "javax.jdo.option.ConnectionPassword",
        "fs.s3a.access.key",
        KEY,
        "fs.s3a.secret.key",
        KEY);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
