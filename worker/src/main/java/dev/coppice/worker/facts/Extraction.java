package dev.coppice.worker.facts;

/** All that is known of one file. */
public record Extraction(FileSummary summary, FileFacts facts) {}
