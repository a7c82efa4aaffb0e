#!/usr/bin/env bash
# Times the connector against its baselines and prints a Markdown table: see docs/performance.md.
# Usage: ./benchmark.sh [CASE...] [--runs N] [--scale F] [--against JAR]...
set -euo pipefail
cd "$(dirname "$0")"

built=benchmark/target/built
if [ ! -f "$built" ] || [ -n "$(find pom.xml benchmark e2e seatunnel-connector-gravitino \
  -name target -prune -o -type f -newer "$built" -print -quit)" ]; then
  echo "Building." >&2
  ./mvnw --quiet --batch-mode -Dquick -Dmaven.test.skip -Pbenchmark --projects benchmark --also-make package >&2
  touch "$built"
fi
exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -Dfile.encoding=UTF-8 -Duser.timezone=UTC \
  -cp "benchmark/target/classes:$(cat benchmark/target/class-path.txt)" io.seatunnelgravitino.benchmark.Main "$@"
