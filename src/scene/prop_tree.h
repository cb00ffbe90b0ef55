// A region's props, sorted into a tree, so that a frame need not visit those that it will not draw.
#pragma once

#include <span>

#include "scene/model.h"

namespace orogen {

struct Instance;

struct PropTree {
  struct Entry {
    Box bounds;
    uint32_t instance = 0;
    // From 0 to 1. Where a forest is thinned to a share of its trees, those of a lower rank stay.
    float rank = 0;
  };
  struct Node : CullNode {
    float tallest = 0;  // Of its props.
  };

  std::vector<Node> nodes;       // Depth first.
  std::vector<Entry> entries;    // Within a leaf, by rising rank.
  std::vector<uint32_t> others;  // The instances that are no props.
};

PropTree make_prop_tree(std::span<const Instance> instances);
PropTree::Entry prop_entry(const Instance& instance, uint32_t number);

// Conservative, and much quicker than transforming eight corners.
Box world_bounds(const Box& box, const Mat4& transform);

}  // namespace orogen
