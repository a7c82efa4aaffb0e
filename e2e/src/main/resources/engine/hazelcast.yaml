hazelcast:
  cluster-name: @CLUSTER@
  network:
    rest-api:
      enabled: true
      endpoint-groups:
        DATA:
          enabled: true
    interfaces:
      enabled: true
      interfaces: [127.0.0.1]
    port:
      auto-increment: false
      port: @PORT@
    join:
      auto-detection:
        enabled: false
      multicast:
        enabled: false
      tcp-ip:
        enabled: true
        member-list: ["127.0.0.1:@MASTER_PORT@"]
  properties:
    hazelcast.socket.bind.any: false
    hazelcast.phone.home.enabled: false
    hazelcast.logging.type: log4j2
    hazelcast.wait.seconds.before.join: 0
    hazelcast.partition.count: 7
    hazelcast.operation.generic.thread.count: 20
    hazelcast.invocation.max.retry.count: 20
    hazelcast.heartbeat.interval.seconds: 2
    hazelcast.max.no.heartbeat.seconds: 30
