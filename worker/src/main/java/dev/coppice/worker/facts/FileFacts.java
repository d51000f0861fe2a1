package dev.coppice.worker.facts;

/**
 * The part of a file's facts that is loaded on demand: every scope, declaration and reference.
 * Nothing is bound yet, not even locals, so that indexing does no work that no query asks for.
 */
public record FileFacts(Names names, Lines lines, Decls decls, Exprs exprs) {}
