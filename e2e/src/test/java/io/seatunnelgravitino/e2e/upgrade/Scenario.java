package io.seatunnelgravitino.e2e.upgrade;

import io.seatunnelgravitino.e2e.engine.Engine;

/** A job that one release stops with a savepoint, and another takes up. */
interface Scenario {
  /** Sets the job up, runs it part of the way, and stops it with a savepoint. */
  Remainder stopOn(Engine released);

  /** What is left of a stopped job. */
  interface Remainder {
    /** Restores the job, and asserts that its target ends up with every row once. */
    void finishOn(Engine current);
  }
}
