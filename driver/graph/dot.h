// Draws a graph in Graphviz's language.
#ifndef GPURTC_DRIVER_GRAPH_DOT_H_
#define GPURTC_DRIVER_GRAPH_DOT_H_

#include <string>

#include "driver/graph/graph.h"

namespace gpurtc::driver {

// A kernel's node is labelled with its name, and any other with its type.
std::string ToDot(const Graph& graph);

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_GRAPH_DOT_H_
