// What one viewpoint sees, culled, batched and put in drawing order.
#pragma once

#include <span>

#include "scene/scene.h"

namespace orogen {

enum class Detail : uint8_t { fine, coarse, silhouette };

// Parts of one model that share a material.
struct Draw {
  const ModelRef* model = nullptr;
  const MaterialRef* material = nullptr;
  std::span<const IndexRange> ranges;
  std::span<const Instance* const> instances;  // Several only for props.
  Detail detail = Detail::fine;
  Box bounds;  // In world axes.

  [[nodiscard]] float sort() const { return (*material)->sort; }
  [[nodiscard]] bool is_prop() const { return instances.front()->role == Role::prop; }
};

struct Culling {
  Mat4 clip_from_world{1};
  Vec3 eye{0};
  DetailPolicy detail;
  const Visibility* visibility = nullptr;
  bool entities = true;
  bool props = true;
  // The pixels that something as tall as it is far would cover. Forests are thinned by it, unless it is infinite.
  float focal_pixels = infinity;
};

struct DrawCounts {
  size_t regions = 0;
  std::array<size_t, 3> chunks{};  // Parts that have two levels of detail, by Detail.
  size_t parts = 0;
  size_t props = 0;
  size_t triangles = 0;
};

// Reuses its memory, so that a steady frame allocates nothing. The regions must outlive the use of the result.
class DrawList {
 public:
  void build(std::span<const RegionRef> regions, const Culling& culling);

  // Opaque draws come roughly nearest first, and the others by their material's sort and order.
  [[nodiscard]] std::span<const Draw> draws() const { return draws_; }
  [[nodiscard]] const DrawCounts& counts() const { return counts_; }

 private:
  struct Entry {
    const Part* part;
    uint32_t first_instance;
    uint32_t instance_count;
    float sort;
    int rank;        // A band of distances when opaque, else the material's order.
    uint32_t batch;  // The first entry of this instance with this material.
    uint32_t serial;
    float distance;
    Detail detail;
    const ModelRef* model = nullptr;  // Of a prop.
  };

  void add_instance(const Instance& instance, const Culling& culling);
  void add_region(const Region& region, const Frustum& frustum, const Culling& culling);
  void gather_props(const Region& region, const PropTree& tree, const Frustum& frustum, const Culling& culling);
  void gather_prop(const Instance& instance, const PropTree::Entry& entry, const Frustum& frustum,
                   const Culling& culling);
  void add_props();
  void add_entry(const Part& part, uint32_t first_instance, uint32_t instance_count, float distance, Detail detail);
  void number_batches(size_t first_entry);
  void merge_entries();

  std::vector<Entry> entries_;
  std::vector<const Instance*> instances_;
  struct Prop {
    const Instance* instance;
    const ModelRef* model;  // Its own, or the distant one.
    float distance;
    uint32_t serial;
    Vec2 growth;  // In width and height, of one that stands in for several.
  };
  std::vector<Prop> props_;
  std::vector<Instance> grown_;  // Those props. They have no model; the draw has.
  std::vector<IndexRange> ranges_;
  std::vector<Draw> draws_;
  std::vector<uint8_t> visible_groups_;
  DrawCounts counts_;
};

// Around all instances, in world axes.
Box bounds_of(const Region& region);

}  // namespace orogen
