#include "games/q3/create/props.h"

#include "art/art.h"
#include "core/fail.h"
#include "core/text.h"

namespace orogen::q3 {
namespace {

// The engine draws 65,536 surfaces in a frame, and the ground needs its share.
constexpr size_t most_props = 30000;

// In units; a player is 56 tall.
struct PropKind {
  std::string_view name;
  std::optional<art::Tree> tree;  // Empty for a boulder.
  float height;
  float solid_radius;
  float solid_height;
  float spacing;
};

constexpr std::array prop_kinds{
    PropKind{"broadleaf", art::Tree::broadleaf, 300, 14, 180, 230},
    PropKind{"conifer", art::Tree::conifer, 340, 13, 240, 200},
    PropKind{"snowy_conifer", art::Tree::snowy_conifer, 340, 13, 240, 200},
    PropKind{"palm", art::Tree::palm, 280, 12, 130, 230},
    PropKind{"dead_tree", art::Tree::dead, 240, 11, 150, 300},
    PropKind{"shrub", art::Tree::shrub, 52, 0, 0, 130},
    PropKind{"boulder", std::nullopt, 44, 33, 40, 380},
};

// It stands for whichever grows on the ground that it ends up on.
constexpr std::string_view native_tree = "tree";

const PropKind* prop_kind_named(std::string_view name) {
  const auto found = std::ranges::find(prop_kinds, name, &PropKind::name);
  return found == prop_kinds.end() ? nullptr : &*found;
}

std::string_view tree_growing_on(SurfaceClass ground, Vec2 place, float chance) {
  switch (ground) {
    case SurfaceClass::snow:
    case SurfaceClass::ice: return "snowy_conifer";
    case SurfaceClass::sand: return "palm";
    case SurfaceClass::rock:
    case SurfaceClass::gravel: return "conifer";
    case SurfaceClass::lava: return "dead_tree";
    default: return value_noise(place / 1100.0F) + chance > 0.8F ? "conifer" : "broadleaf";  // In stands.
  }
}

}  // namespace

Vec3 Prop::turned(const Vec3& direction) const {
  return {heading * direction.x + Vec2(-heading.y, heading.x) * direction.y, direction.z};
}

Box Prop::bounds() const {
  Box box;
  for (const Vec3& position : model->mesh.positions) box.add(placed(position));
  return box;
}

const TextureRef& Prop::texture() const {
  return std::get<Stages>(model->parts[0].material->shading).stages[0].frames[0];
}

std::vector<ObjectType> prop_types(std::string_view name, double cell_size) {
  const std::string lower = to_lower(name);
  const bool is_native = lower == native_tree || lower == "trees";
  const bool is_rock = lower == "rocks" || lower == "rock";
  const PropKind* kind = prop_kind_named(is_native ? "broadleaf" : is_rock ? "boulder" : lower.c_str());
  if (kind == nullptr) return {};
  ObjectType type{.least_scale = kind->tree ? 0.75 : 0.5,
                  .most_scale = kind->tree ? 1.25 : 1.7,
                  .spacing = std::max(kind->spacing / cell_size, 0.25)};
  type.model.name = is_native ? native_tree : kind->name;
  type.model.radius = (kind->solid_radius + 24) / cell_size;
  return {type};
}

std::vector<Prop> props_of(const std::vector<Object>& objects, const Land& land, Report& report) {
  if (objects.size() > most_props) {
    fail(ErrorCode::limit, "{} trees and rocks are past the {} that a Quake 3 map can show; choose a wider spacing",
         objects.size(), most_props);
  }
  std::vector<Prop> props;
  size_t shrunk = 0;
  for (const Object& object : objects) {
    const Vec3 foot(object.position[0], object.position[1], object.position[2]);
    const GridPoint nearest(glm::round((Vec2(foot) - Vec2(land.bounds().min)) / land.cell_size()));
    const uint32_t luck = hash(static_cast<int>(foot.x), static_cast<int>(foot.y));
    const float chance = hash01(static_cast<int>(luck), 0);
    const PropKind* kind =
        prop_kind_named(object.name == native_tree ? tree_growing_on(land.surface(nearest), foot, chance)
                                                   : std::string_view(object.name));
    if (kind == nullptr) continue;
    const float tallest = (land.bounds().max.z - foot.z - 1) / kind->height;
    const float scale = std::min(static_cast<float>(object.scale), tallest);
    shrunk += object.scale > tallest ? 1 : 0;
    const auto variation = static_cast<int>(luck % art::prop_variations);
    const auto yaw = static_cast<float>(glm::radians(object.yaw));
    props.push_back({kind->tree ? art::tree_model(*kind->tree, variation) : art::boulder_model(variation),
                     kind->name,
                     foot,
                     kind->height * scale,
                     {std::cos(yaw), std::sin(yaw)},
                     kind->solid_radius * scale,
                     kind->solid_height * scale,
                     !kind->tree});
  }
  if (shrunk > 0) warn(report, "clamped", "{} trees or rocks were made smaller, to fit under the sky", shrunk);
  return props;
}

PropShadows::PropShadows(std::span<const Prop> props, const Vec3& to_sun) : slant_(Vec2(to_sun) / to_sun.z) {
  constexpr float finest_texel = 7;  // Units: half of a lightmap's.
  constexpr float most_texels = 3000;
  if (props.empty()) return;
  Box shade;
  for (const Prop& prop : props) {
    const Box bounds = prop.bounds();
    for (int corner = 0; corner < 8; ++corner) shade.add(Vec3(cast(bounds.corner(corner)), 0));
  }
  texel_ = std::max({finest_texel, shade.size().x / most_texels, shade.size().y / most_texels});
  origin_ = shade.min;
  size_ = glm::ivec2(Vec2(shade.size()) / texel_) + 2;
  tops_.assign(static_cast<size_t>(size_.x) * size_.y, -infinity);
  for (const Prop& prop : props) draw(prop);
}

void PropShadows::draw(const Prop& prop) {
  const Mesh& mesh = prop.model->mesh;
  const Image& image = prop.texture()->image;
  const auto is_opaque = [&](Vec2 uv) {
    const int x = floor_within(uv.x * static_cast<float>(image.width), 0, image.width - 1);
    const int y = floor_within(uv.y * static_cast<float>(image.height), 0, image.height - 1);
    return prop.is_rock || image.at(x, y).a > 127;
  };
  for (size_t first = 0; first < mesh.indices.size(); first += 3) {
    std::array<Vec2, 3> corners{};  // In texels.
    Vec3 heights;
    glm::mat3x2 uvs;
    for (int i = 0; i < 3; ++i) {
      const Vec3 point = prop.placed(mesh.positions[mesh.indices[first + i]]);
      corners[i] = (cast(point) - origin_) / texel_;
      heights[i] = point.z;
      uvs[i] = mesh.uv_sets[0][mesh.indices[first + i]];
    }
    const auto [a, b, c] = corners;
    const double area = cross_2d(b - a, c - a);
    if (std::abs(area) < 1e-6) continue;
    const GridPoint low = glm::max(GridPoint(glm::ceil(glm::min(a, glm::min(b, c)))), 0);
    const GridPoint end = glm::min(GridPoint(glm::max(a, glm::max(b, c))) + 1, size_);
    for (GridPoint texel = low; texel.y < end.y; ++texel.y) {
      for (texel.x = low.x; texel.x < end.x; ++texel.x) {
        const Vec2 at(texel);
        const Vec3 weights(DVec3(cross_2d(b - at, c - at), cross_2d(c - at, a - at), cross_2d(a - at, b - at)) / area);
        if (std::min({weights.x, weights.y, weights.z}) < 0 || !is_opaque(uvs * weights)) continue;
        float& top = tops_[static_cast<size_t>(texel.y) * size_.x + texel.x];
        top = std::max(top, glm::dot(weights, heights));
      }
    }
  }
}

float PropShadows::sun_share(const Vec3& point) const {
  constexpr float let_through = 0.2F;
  constexpr float reach = 2;  // Texels over which an edge is softened.
  if (tops_.empty()) return 1;
  const Vec2 at = (cast(point) - origin_) / texel_;
  if (at.x < -reach || at.y < -reach || at.x > size_.x + reach || at.y > size_.y + reach) return 1;
  float hidden = 0;
  const GridPoint nearest(glm::floor(at));
  for_each_point(glm::max(nearest - 1, 0), glm::min(nearest + 3, size_), [&](GridPoint texel) {
    const Vec2 share = (reach - glm::abs(Vec2(texel) - at)) / (reach * reach);
    if (tops_[static_cast<size_t>(texel.y) * size_.x + texel.x] > point.z) hidden += share.x * share.y;
  });
  return 1 - (1 - let_through) * hidden;
}

}  // namespace orogen::q3
