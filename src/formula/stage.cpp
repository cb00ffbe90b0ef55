#include "formula/stage.h"

#include <algorithm>

namespace orogen::formula {

std::vector<bool> nodes_needed(const Expression& expression, int root, bool through_grid_functions) {
  std::vector<bool> needed(root + 1);
  needed[root] = true;
  for (int i = root; i >= 0; --i) {
    const Node& node = expression.nodes[i];
    if (!needed[i] || (is_grid_function(node.op) && !through_grid_functions)) continue;
    for (size_t argument = 0; argument < node.count; ++argument) needed[node.arguments[argument]] = true;
  }
  return needed;
}

Stage stage_of(const Expression& whole, int root, const std::function<bool(Op variable)>& is_given) {
  Stage stage{{.seed = whole.seed}};
  const auto source_for = [&](int node) {
    const Op op = whole.nodes[node].op;
    // Every mention of a variable is a node of its own, but they share one source.
    const auto is_same = [&](int other) { return is_ground_variable(op) && whole.nodes[other].op == op; };
    const int64_t number = std::ranges::find_if(stage.sources, is_same) - stage.sources.begin();
    if (number == std::ssize(stage.sources)) stage.sources.push_back(node);
    return Node{.op = Op::source, .literal = number};
  };
  const std::vector<bool> needed = nodes_needed(whole, root, false);
  std::vector<int> renumbered(needed.size());
  for (int i = 0; i <= root; ++i) {
    if (!needed[i]) continue;
    Node node = whole.nodes[i];
    if (is_ground_variable(node.op) && !is_given(node.op)) {
      node = {.op = Op::literal, .literal = 0.0};
    } else if (is_ground_variable(node.op) || is_grid_function(node.op)) {
      node = source_for(i);
    }
    for (size_t argument = 0; argument < node.count; ++argument)
      node.arguments[argument] = renumbered[node.arguments[argument]];
    renumbered[i] = static_cast<int>(stage.expression.nodes.size());
    stage.expression.nodes.push_back(node);
  }
  stage.expression.root = renumbered[root];
  return stage;
}

}  // namespace orogen::formula
