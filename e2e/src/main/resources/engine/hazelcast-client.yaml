hazelcast-client:
  cluster-name: @CLUSTER@
  network:
    cluster-members: ["127.0.0.1:@MASTER_PORT@"]
    auto-detection:
      enabled: false
  properties:
    hazelcast.logging.type: log4j2
