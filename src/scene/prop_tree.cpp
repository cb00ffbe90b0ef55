#include "scene/prop_tree.h"

#include <bit>

#include "scene/scene.h"

namespace orogen {
namespace {

constexpr size_t props_per_leaf = 48;

void add_prop_node(PropTree& tree, std::span<PropTree::Entry> entries) {
  PropTree::Node node;
  node.first = static_cast<uint32_t>(entries.data() - tree.entries.data());
  node.count = static_cast<uint32_t>(entries.size());
  for (const PropTree::Entry& entry : entries) {
    node.bounds.add(entry.bounds);
    node.tallest = std::max(node.tallest, entry.bounds.size().z);
  }
  const size_t index = tree.nodes.size();
  tree.nodes.push_back(node);
  if (entries.size() > props_per_leaf) {
    const int axis = node.bounds.size().x > node.bounds.size().y ? 0 : 1;
    const auto along = [axis](const PropTree::Entry& entry) {
      const float centre = entry.bounds.centre()[axis];
      return std::pair(std::isnan(centre) ? 0 : centre, entry.instance);
    };
    std::ranges::nth_element(entries, entries.begin() + std::ssize(entries) / 2, {}, along);
    add_prop_node(tree, entries.first(entries.size() / 2));
    add_prop_node(tree, entries.subspan(entries.size() / 2));
  } else {
    std::ranges::sort(entries, {}, [](const PropTree::Entry& entry) { return std::pair(entry.rank, entry.instance); });
  }
  tree.nodes[index].next = static_cast<uint32_t>(tree.nodes.size());
}

}  // namespace

Box world_bounds(const Box& box, const Mat4& transform) {
  const Vec3 centre(transform * Vec4(box.centre(), 1));
  const Vec3 half = box.size() * 0.5F;
  const Vec3 reach = glm::abs(Vec3(transform[0])) * half.x + glm::abs(Vec3(transform[1])) * half.y +
                     glm::abs(Vec3(transform[2])) * half.z;
  return {centre - reach, centre + reach};
}

PropTree::Entry prop_entry(const Instance& instance, uint32_t number) {
  // By its place, so that a tree keeps its rank when others come and go.
  const Vec4& place = instance.transform[3];
  const float rank =
      instance.model->is_one_of_many ? hash01(std::bit_cast<int>(place.x), std::bit_cast<int>(place.y)) : 0;
  return {world_bounds(instance.model->bounds, instance.transform), number, rank};
}

PropTree make_prop_tree(std::span<const Instance> instances) {
  PropTree tree;
  for (uint32_t i = 0; i < instances.size(); ++i) {
    if (instances[i].role != Role::prop) {
      tree.others.push_back(i);
    } else if (!instances[i].model->parts.empty()) {
      tree.entries.push_back(prop_entry(instances[i], i));
    }
  }
  if (!tree.entries.empty()) add_prop_node(tree, tree.entries);
  return tree;
}

}  // namespace orogen
