/**
 * The planner. From an incoming table, the target as it is, the job's policy and a provider's
 * {@code TargetRules}, it works out what to create or alter and where each field goes. It does no
 * I/O, so a dry run and a real run get the same plan.
 */
package io.seatunnelgravitino.plan;
