#!/usr/bin/env bash
# Builds the connector, plans a job, runs two from config-examples/ on a real SeaTunnel engine and a real
# PostgreSQL, and shows the result. Needs only JDK 17. Set GRAVITINO_URI to use a real Gravitino.
set -euo pipefail
cd "$(dirname "$0")"

echo "Building. The first time, this downloads SeaTunnel and PostgreSQL."
./mvnw --quiet --batch-mode -Dquick -DskipTests --projects e2e --also-make package
exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -Dfile.encoding=UTF-8 \
  -cp "e2e/target/classes:$(cat e2e/target/class-path.txt)" io.seatunnelgravitino.e2e.Demo
