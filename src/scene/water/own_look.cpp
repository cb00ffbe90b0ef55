#include "scene/water/own_look.h"

namespace orogen::water {
namespace {

// A spot on the liquid.
struct Spot {
  const Mesh* mesh;
  std::array<uint32_t, 3> corners;
  float area;  // Seen from above; negative where it faces down.
};

std::vector<Spot> spots_of(const Region& region, const Material& material, const std::optional<Box>& within) {
  std::vector<Spot> spots;
  for (const Instance& instance : region.instances) {
    const Mesh& mesh = instance.model->mesh;
    for (const Part& part : instance.model->parts) {
      if (part.material.get() != &material) continue;
      for (uint32_t i = part.indices.first; i + 2 < part.indices.first + part.indices.count; i += 3) {
        const std::array corners{mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]};
        const Vec3& origin = mesh.positions[corners[0]];
        if (within && within->distance_to(instance.transform * Vec4(origin, 1)) > 1) continue;
        const float area = glm::cross(mesh.positions[corners[1]] - origin, mesh.positions[corners[2]] - origin).z;
        if (std::isfinite(area)) spots.push_back({&mesh, corners, area});
      }
    }
  }
  return spots;
}

// The mean of a colour over the spots. Dark ones count for less: they are the corners, and nobody judges a pool by
// those.
template <class ColorAt>
Vec4 mean_over(std::span<const Spot> spots, const ColorAt& color_at) {
  Vec4 sum(0);
  float total = 0;
  for (const Spot& spot : spots) {
    const Vec4 color = color_at(spot);
    const float weight = std::max(spot.area, 1e-3F) * (0.05F + color.g);
    sum += color * weight;
    total += weight;
  }
  return total > 0 ? sum / total : Vec4(1);
}

Vec4 mean_texel(const TextureRef& texture, int uv_set, std::span<const Spot> spots) {
  if (!texture || texture->image.pixels.empty()) return Vec4(1);
  const Image& image = texture->image;
  if (uv_set == 0) return mean_color(image);
  return mean_over(spots, [&](const Spot& spot) {
    if (uv_set >= std::ssize(spot.mesh->uv_sets)) return Vec4(1);
    // At the middles of the upright triangles of a finer grid, since one triangle may be half of a pool.
    constexpr int steps = 5;
    Vec4 sum(0);
    const auto uv_of = [&](int corner) { return spot.mesh->uv_sets[uv_set][spot.corners[corner]]; };
    for (int i = 0; i < steps; ++i) {
      for (int j = 0; i + j < steps; ++j) {
        const Vec2 share = (Vec2(i, j) + 1.0F / 3) / float{steps};
        const Vec2 uv = uv_of(0) + (uv_of(1) - uv_of(0)) * share.x + (uv_of(2) - uv_of(0)) * share.y;
        sum += to_color(image.at(floor_within(uv.x * image.width, 0, image.width - 1),
                                 floor_within(uv.y * image.height, 0, image.height - 1)));
      }
    }
    return sum / (steps * (steps + 1) / 2.0F);
  });
}

template <class T>
T mean_channel(const Channel<T>& channel, const T& vertex) {
  using Kind = typename Channel<T>::Kind;
  const T scale = channel.scale * (channel.wave ? saturate(channel.wave->base) : 1.0F);
  if (channel.kind == Kind::vertex) return scale * vertex;
  if (channel.kind == Kind::one_minus_vertex) return scale * (1.0F - vertex);
  return channel.kind == Kind::specular ? T(0) : scale;
}

Vec3 blend_factor(BlendFactor factor, const Vec4& source, const Vec3& target) {
  const std::array factors{Vec3(0), Vec3(1),      Vec3(source), 1.0F - Vec3(source), Vec3(source.a), Vec3(1 - source.a),
                           target,  1.0F - target};
  return factors.at(static_cast<size_t>(factor));
}

bool has_twins(const Material& material, std::span<const Spot> spots) {
  float upward = 0;
  float downward = 0;
  for (const Spot& spot : spots) (spot.area > 0 ? upward : downward) += std::abs(spot.area);
  return material.sides == Sides::both && upward > 0 && std::abs(upward - downward) < upward / 100;
}

}  // namespace

const Stage* lightmap_stage(const Material& material) {
  const auto* stages = std::get_if<Stages>(&material.shading);
  if (stages == nullptr || stages->stages.empty()) return nullptr;
  const Stage& last = stages->stages.back();
  const bool multiplies =
      last.blend == blend_multiply || last.blend == Blend{BlendFactor::zero, BlendFactor::source_color};
  return multiplies && last.coords.uv_set == 1 && last.frames.size() == 1 ? &last : nullptr;
}

Vec3 mean_light(const Region& region, const Material& material, const Box& within) {
  const Stage* stage = lightmap_stage(material);
  return stage != nullptr ? Vec3(mean_texel(stage->frames[0], 1, spots_of(region, material, within))) : Vec3(1);
}

bool is_drawn_twice(const Region& region, const Material& material, const Box& within) {
  return has_twins(material, spots_of(region, material, within));
}

Liquid::OwnLook measure_own_look(const Region& region, const Material& material, const std::optional<Box>& within) {
  constexpr float usual_bed = 0.06F;  // Dim enough that stages which brighten it seldom reach white.
  const std::vector<Spot> spots = spots_of(region, material, within);
  const Vec4 vertex = mean_over(spots, [](const Spot& spot) {
    return spot.mesh->colors.empty() ? Vec4(1) : to_color(spot.mesh->colors[spot.corners[0]]);
  });
  Vec3 over_black(0);
  Vec3 over_bed(usual_bed);
  const std::vector<Stage>& stages = std::get<Stages>(material.shading).stages;
  const size_t layers = within && has_twins(material, spots) ? 2 : 1;
  for (size_t i = 0; i < layers * stages.size(); ++i) {
    const Stage& stage = stages[i % stages.size()];
    Vec4 source = mean_texel(stage.frames.empty() ? nullptr : stage.frames[0], stage.coords.uv_set, spots);
    source *= Vec4(mean_channel(stage.color, Vec3(vertex)), mean_channel(stage.alpha, vertex.a));
    if (stage.baked_light && !stage.baked_light->lightmaps.empty()) {
      const Vec3 light = mean_texel(stage.baked_light->lightmaps[0].colors, 1, spots);
      source *= Vec4(light * stage.baked_light->light_scale, 1);
    }
    source = glm::min(source, 1.0F);
    for (Vec3* frame : {&over_black, &over_bed}) {
      *frame = glm::min(Vec3(source) * blend_factor(stage.blend.source, source, *frame) +
                            *frame * blend_factor(stage.blend.target, source, *frame),
                        1.0F);
    }
  }
  return {over_black, glm::max((over_bed - over_black) / usual_bed, 0.0F)};
}

}  // namespace orogen::water
