package dev.memwarden.engine.approval;

import java.time.Instant;

/** A proposal that an officer turned down with a comment. */
public record Rejection(Act act, String officer, Instant at, String comment) {}
