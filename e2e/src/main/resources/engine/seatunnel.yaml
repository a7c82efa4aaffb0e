seatunnel:
  engine:
    classloader-cache-mode: true
    backup-count: 1
    print-execution-info-interval: 3600
    print-job-metrics-info-interval: 3600
    slot-service:
      dynamic-slot: true
    checkpoint:
      interval: 10000
      timeout: 120000
      storage:
        type: localfile
        max-retained: 3
        plugin-config:
          namespace: '@CHECKPOINTS@/'
