#include "scene/draw_list.h"

#include <glm/ext/matrix_transform.hpp>
#include <tuple>

namespace orogen {
namespace {

constexpr float thinned_pixels = 9;  // Trees that look shorter are thinned.
constexpr float speck_pixels = 5;    // Across the diagonal of an object's box.
constexpr float least_tree_share = 1.0F / 12;

// The share of a forest's trees that is drawn. Those cover as much ground as all would, each at the same size on
// screen.
float share_drawn(float height, float distance, const Culling& culling) {
  const float size = height * culling.focal_pixels / (distance * thinned_pixels);
  return size < 1 ? std::max(size * size, least_tree_share) : 1;
}

Detail detail_at(const Part& part, float distance, const DetailPolicy& policy) {
  if (part.coarse.count == 0 || distance <= policy.fine_distance) return Detail::fine;
  return distance <= policy.shaded_distance ? Detail::coarse : Detail::silhouette;
}

}  // namespace

Box bounds_of(const Region& region) {
  Box bounds;
  for (const Instance& instance : region.instances) {
    if (!instance.model->bounds.empty()) bounds.add(world_bounds(instance.model->bounds, instance.transform));
  }
  return bounds;
}

void DrawList::build(std::span<const RegionRef> regions, const Culling& culling) {
  entries_.clear();
  instances_.clear();
  props_.clear();
  visible_groups_.clear();
  counts_ = {};
  if (culling.visibility != nullptr) {
    const int cell = culling.visibility->cell_at(culling.eye);
    if (cell >= 0) culling.visibility->mark_visible(cell, visible_groups_);
  }
  const Frustum frustum(culling.clip_from_world);
  for (const RegionRef& region : regions) {
    const size_t before = entries_.size();
    add_region(*region, frustum, culling);
    counts_.regions += entries_.size() > before ? 1 : 0;
  }
  add_props();
  merge_entries();
}

void DrawList::add_region(const Region& region, const Frustum& frustum, const Culling& culling) {
  const auto add = [&](uint32_t number) {
    const Instance& instance = region.instances[number];
    if (instance.model->parts.empty() || (instance.role == Role::entity && !culling.entities)) return;
    if (instance.role != Role::prop) return add_instance(instance, culling);
    if (culling.props) gather_prop(instance, prop_entry(instance, number), frustum, culling);
  };
  if (region.prop_tree) {
    for (const uint32_t number : region.prop_tree->others) add(number);
    if (culling.props) gather_props(region, *region.prop_tree, frustum, culling);
  } else {
    for (uint32_t number = 0; number < region.instances.size(); ++number) add(number);
  }
}

void DrawList::gather_props(const Region& region, const PropTree& tree, const Frustum& frustum,
                            const Culling& culling) {
  for (uint32_t at = 0; at < tree.nodes.size();) {
    const PropTree::Node& node = tree.nodes[at];
    const bool touched = frustum.touches(node.bounds);
    const bool leaf = node.next == at + 1;
    at = touched ? at + 1 : node.next;
    if (!touched || !leaf) continue;
    const float most_share = share_drawn(node.tallest, node.bounds.distance_to(culling.eye), culling);
    for (const PropTree::Entry& entry : std::span(tree.entries).subspan(node.first, node.count)) {
      if (entry.rank > most_share) break;
      gather_prop(region.instances[entry.instance], entry, frustum, culling);
    }
  }
}

void DrawList::gather_prop(const Instance& instance, const PropTree::Entry& entry, const Frustum& frustum,
                           const Culling& culling) {
  const float height = entry.bounds.size().z;
  const float distance = entry.bounds.distance_to(culling.eye);
  const float share = instance.model->is_one_of_many ? share_drawn(height, distance, culling) : 1;
  if (entry.rank > share || !frustum.touches(entry.bounds)) return;
  if (instance.is_object && !culling.entities) return;
  // A forest stands in for the trees that it drops. Any other object simply goes when it is a speck.
  const bool is_speck = glm::length(entry.bounds.size()) * culling.focal_pixels < speck_pixels * distance;
  if (instance.is_object && !instance.model->is_one_of_many && is_speck) return;
  Vec2 growth(1);
  if (share < 1) {
    // It dwindles before it goes, so that nothing pops as the camera moves.
    const float presence = saturate((share - entry.rank) / (0.25F * share * (1 - share)));
    const float width = 1 / std::sqrt(share);
    growth = Vec2(width, 0.8F + 0.2F * width) * std::max(presence, 0.05F);
  }
  const bool is_distant = instance.model->distant && distance > height * Model::distant_heights;
  props_.push_back({&instance, is_distant ? &instance.model->distant : &instance.model, distance,
                    static_cast<uint32_t>(props_.size()), growth});
}

void DrawList::add_entry(const Part& part, uint32_t first_instance, uint32_t instance_count, float distance,
                         Detail detail) {
  const Material& material = *part.material;
  const bool opaque = material.sort <= sort_opaque && !std::holds_alternative<Backdrop>(material.shading);
  // Three bands to each doubling of distance let near surfaces hide far ones, while each band still needs few changes
  // of material.
  const int rank = opaque ? floor_within(3 * std::log2(distance), 18, 128) : material.order;
  const auto serial = static_cast<uint32_t>(entries_.size());
  entries_.push_back(
      {&part, first_instance, instance_count, material.sort, rank, serial, serial, opaque ? distance : 0, detail});
}

void DrawList::add_instance(const Instance& instance, const Culling& culling) {
  const Model& model = *instance.model;
  const Frustum frustum(culling.clip_from_world * instance.transform);
  const auto index = static_cast<uint32_t>(instances_.size());
  instances_.push_back(&instance);
  const size_t first_entry = entries_.size();
  for (uint32_t at = 0; at < model.tree.size();) {
    const CullNode& node = model.tree[at];
    const bool touched = frustum.touches(node.bounds);
    const bool leaf = node.next == at + 1;
    at = touched ? at + 1 : node.next;
    if (!touched || !leaf) continue;
    for (const uint32_t number : std::span(model.part_order).subspan(node.first, node.count)) {
      const Part& part = model.parts[number];
      const auto group = static_cast<size_t>(part.visibility_group);
      if ((group < visible_groups_.size() && visible_groups_[group] == 0) || !frustum.touches(part.bounds)) continue;
      const float distance = world_bounds(part.bounds, instance.transform).distance_to(culling.eye);
      add_entry(part, index, 1, distance, detail_at(part, distance, culling.detail));
      entries_.back().serial = number;
    }
  }
  number_batches(first_entry);
}

// Addresses only bring equal materials together; the order that results never depends on them.
void DrawList::number_batches(size_t first_entry) {
  const std::span entries = std::span(entries_).subspan(first_entry);
  std::ranges::sort(entries, {},
                    [](const Entry& entry) { return std::pair(entry.part->material.get(), entry.serial); });
  for (size_t i = 0; i < entries.size(); ++i) {
    const bool same = i > 0 && entries[i].part->material == entries[i - 1].part->material;
    entries[i].batch = same ? entries[i - 1].batch : entries[i].serial;
  }
}

void DrawList::add_props() {
  // The copies that several regions have of one object end up side by side.
  std::ranges::sort(props_, {}, [](const Prop& prop) {
    const Vec4 place = prop.instance->is_object ? prop.instance->transform[3] : Vec4(0);
    return std::tuple(prop.model->get(), prop.distance, place.x, place.y, prop.serial);
  });
  const auto copies = std::ranges::unique(props_, [](const Prop& a, const Prop& b) {
    return a.instance->is_object && *a.model == *b.model && a.instance->transform == b.instance->transform;
  });
  props_.erase(copies.begin(), copies.end());
  counts_.props = props_.size();
  grown_.clear();
  grown_.reserve(props_.size());  // The draws point into it.
  for (Prop& prop : props_) {
    if (prop.growth == Vec2(1)) continue;
    const Mat4 transform = glm::scale(prop.instance->transform, Vec3(prop.growth.x, prop.growth));
    prop.instance = &grown_.emplace_back(Instance{nullptr, transform, Role::prop, prop.instance->tint});
  }
  for (size_t first = 0, end = 0; first < props_.size(); first = end) {
    const Model& model = **props_[first].model;
    const auto first_instance = static_cast<uint32_t>(instances_.size());
    for (; end < props_.size() && props_[end].model->get() == &model; ++end) instances_.push_back(props_[end].instance);
    for (const Part& part : model.parts) {
      add_entry(part, first_instance, end - first, props_[first].distance, Detail::fine);
      entries_.back().batch = props_[first].serial;
      entries_.back().model = props_[first].model;
    }
  }
}

void DrawList::merge_entries() {
  std::ranges::sort(entries_, {}, [&](const Entry& entry) {
    const bool prop = instances_[entry.first_instance]->role == Role::prop;
    return std::tuple(entry.sort, entry.rank, prop, prop ? 0 : entry.first_instance, entry.batch, entry.detail,
                      entry.distance, entry.serial);
  });
  draws_.clear();
  ranges_.clear();
  ranges_.reserve(entries_.size());  // The draws point into it.
  for (const Entry& entry : entries_) {
    const Part& part = *entry.part;
    const std::span instances = std::span(instances_).subspan(entry.first_instance, entry.instance_count);
    const IndexRange range = entry.detail == Detail::fine ? part.indices : part.coarse;
    if (draws_.empty() || draws_.back().instances.data() != instances.data() ||
        *draws_.back().material != part.material || draws_.back().detail != entry.detail) {
      draws_.push_back({entry.model != nullptr ? entry.model : &instances[0]->model,
                        &part.material,
                        {ranges_.data() + ranges_.size(), 0},
                        instances,
                        entry.detail});
    }
    Draw& draw = draws_.back();
    if (!draw.ranges.empty() && ranges_.back().first + ranges_.back().count == range.first) {
      ranges_.back().count += range.count;
    } else {
      ranges_.push_back(range);
      draw.ranges = {draw.ranges.data(), draw.ranges.size() + 1};
    }
    draw.bounds.add(world_bounds(part.bounds, instances[0]->transform));
    counts_.parts += 1;
    counts_.chunks[static_cast<int>(entry.detail)] += part.coarse.count > 0 ? 1 : 0;
    counts_.triangles += range.count / 3 * instances.size();
  }
}

}  // namespace orogen
