package dev.coppice.server.query.report;

/** A part of a line. */
public record Styled(Style style, String text) {}
