#include "scene/model.h"

#include <numeric>
#include <span>

namespace orogen {
namespace {

constexpr size_t parts_per_leaf = 4;

// A mesh that grew by doubling would hold a third more than it needs, for as long as it is loaded.
void shrink_to_fit(Mesh& mesh) {
  mesh.positions.shrink_to_fit();
  mesh.normals.shrink_to_fit();
  for (std::vector<Vec2>& set : mesh.uv_sets) set.shrink_to_fit();
  mesh.colors.shrink_to_fit();
  mesh.depths.shrink_to_fit();
  mesh.indices.shrink_to_fit();
}

Box part_bounds(const Mesh& mesh, const Part& part) {
  const std::span indices = std::span(mesh.indices).subspan(part.indices.first, part.indices.count);
  Box bounds;
  for (const uint32_t index : indices) bounds.add(mesh.positions[index]);
  const auto* stages = std::get_if<Stages>(&part.material->shading);
  if (stages == nullptr) return bounds;
  for (const Deform& deform : stages->deforms) {
    const float reach = std::abs(deform.wave.base) + std::abs(deform.wave.amplitude);
    if (deform.kind == Deform::Kind::move) {
      bounds = bounds.grown(reach * glm::length(deform.direction));
    } else if (deform.kind == Deform::Kind::billboard || deform.kind == Deform::Kind::axial_billboard) {
      float radius = 0;
      for (const uint32_t index : indices)
        radius = std::max(radius, mesh.pivots.empty() ? 0 : std::abs(mesh.pivots[index].w));
      bounds = bounds.grown(radius * 1.5F);
    } else if (deform.kind != Deform::Kind::normal) {
      bounds = bounds.grown(reach);
    }
  }
  return bounds;
}

// Moves the parts with the lower centres on this axis into the first half.
void halve(const Model& model, std::span<uint32_t> order, int axis) {
  const auto key = [&](uint32_t part) {
    const float centre = model.parts[part].bounds.centre()[axis];
    return std::pair(std::isnan(centre) ? 0 : centre, part);
  };
  std::ranges::nth_element(order, order.begin() + std::ssize(order) / 2, {}, key);
}

void add_node(Model& model, std::span<uint32_t> order) {
  CullNode node{.first = static_cast<uint32_t>(order.data() - model.part_order.data()),
                .count = static_cast<uint32_t>(order.size())};
  for (const uint32_t part : order) node.bounds.add(model.parts[part].bounds);
  const size_t index = model.tree.size();
  model.tree.push_back(node);
  if (order.size() > parts_per_leaf) {
    halve(model, order, 0);
    for (const std::span half : {order.first(order.size() / 2), order.subspan(order.size() / 2)}) {
      halve(model, half, 1);
      add_node(model, half.first(half.size() / 2));
      add_node(model, half.subspan(half.size() / 2));
    }
  }
  model.tree[index].next = static_cast<uint32_t>(model.tree.size());
}

}  // namespace

ModelRef make_model(std::string name, Mesh mesh, std::vector<Part> parts, ModelRef distant, bool is_one_of_many) {
  auto model = std::make_shared<Model>(Model{std::move(name), std::move(mesh), std::move(parts)});
  model->distant = std::move(distant);
  shrink_to_fit(model->mesh);
  model->is_one_of_many = is_one_of_many;
  std::erase_if(model->parts, [](const Part& part) { return part.indices.count == 0; });
  for (Part& part : model->parts) {
    part.bounds = part_bounds(model->mesh, part);
    model->bounds.add(part.bounds);
  }
  model->part_order.resize(model->parts.size());
  std::iota(model->part_order.begin(), model->part_order.end(), 0);
  if (!model->parts.empty()) add_node(*model, model->part_order);
  return model;
}

void compute_normals(Mesh& mesh) {
  mesh.normals.assign(mesh.positions.size(), Vec3(0));
  for (size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
    const std::span corners = std::span(mesh.indices).subspan(i, 3);
    const Vec3& first = mesh.positions[corners[0]];
    const Vec3 area = glm::cross(mesh.positions[corners[1]] - first, mesh.positions[corners[2]] - first);
    for (const uint32_t corner : corners) mesh.normals[corner] += area;
  }
  for (Vec3& normal : mesh.normals) normal = normalize_or(normal, {0, 0, 1});
}

}  // namespace orogen
