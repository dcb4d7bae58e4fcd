package io.lading.common.dag;

import java.util.List;

/**
 * What inference has added to a DAG, and what it has left out.
 *
 * @param dropped edges that would have closed a cycle
 * @param sharedTables written by so many steps that they are taken for logs
 */
public record InferredOrder(List<Edge> edges, List<Edge> dropped, List<String> sharedTables) {
    /** The child reads a table that the parent writes. */
    public record Edge(String parent, String child, String table) {}
}
