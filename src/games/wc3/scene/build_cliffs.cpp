#include "games/wc3/scene/build_cliffs.h"

#include <glm/gtc/matrix_transform.hpp>

#include "art/art.h"
#include "core/text.h"
#include "games/wc3/scene/cliff_shapes.h"

namespace orogen::wc3 {

std::string cliff_name(const std::array<int, 4>& layers) {
  const auto [low, high] = std::ranges::minmax(layers);
  std::string name;
  for (size_t i = 4; i-- > 0 && high - low <= 2;) name += static_cast<char>('A' + layers[i] - low);
  return name;
}

int highest_cliff_variation(std::string_view folder, std::string_view name) {
  const auto among = [&](std::string_view names) { return names.find(name) != std::string_view::npos; };
  if (name.find('B') != std::string_view::npos && name.find('C') != std::string_view::npos) return 0;
  if (!equals_ignoring_case(folder, "CityCliffs")) return among("AABB ABBA") ? 2 : 1;
  if (among("ABBB BABB")) return 0;
  if (among("AAAB ABAB ACAC BABA CACA")) return 2;
  return among("AABB AACC ABBA ACCA BAAB BBAA CAAC CCAA") ? 3 : 1;
}

void add_fitted(Batch& batch, const Model& model, const Landform& land, Vec2 origin, int layer, const Vec3& anchor) {
  batch.add(model, [&](Vec3& position, Vec3& normal) {
    const Vec2 point = origin + Vec2(position.y, -position.x) / cell_size;
    position = Vec3(land.terrain().to_world(point), position.z + layer_height(layer) + land.relief_at(point)) - anchor;
    // The relief shears the model, and its normals with it, so that light does not break where it meets the ground.
    const Vec3 ground = land.bilinear(point, [&](glm::ivec2 at) { return land.normal(at); });
    const bool on_corner = glm::distance(point, Vec2(land.nearest_corner(point))) < 0.001F;
    const Vec3 sheared(Vec2(normal.y, -normal.x) + Vec2(ground) * (normal.z / ground.z), normal.z);
    normal = normalize_or(on_corner ? ground : sheared, {0, 0, 1});
  });
}

bool CliffBuilder::is_replaced(glm::ivec2 cell) const {
  return std::ranges::any_of(
      caves_, [&](const PlacedCave& cave) { return glm::clamp(cell, cave.first, cave.end - 1) == cell; });
}

TextureRef CliffBuilder::texture_at(glm::ivec2 cell, Report& report) const {
  const CliffType& type = type_at(cell);
  return art_.cliff_textures.get(type.id, [&] {
    std::string path = fmt::format("{}/{}", type.texture_folder, type.texture);
    // Early archives keep each tileset's cliffs beside the base ones.
    const std::string lettered = fmt::format("{}/{}_{}", type.texture_folder, land_.terrain().tileset, type.texture);
    if (!assets_.overrides_image(path) && assets_.contains(lettered + ".blp")) path = lettered;
    std::optional<Texture> texture = assets_.texture(path, "cliff " + type.id, report);
    return texture ? make_texture(std::move(*texture)) : art::painting(type.look).texture;
  });
}

ModelRef CliffBuilder::piece(const std::string& folder, const std::string& name, glm::ivec2 cell,
                             Report& report) const {
  const std::string path = fmt::format("Doodads/Terrain/{0}/{0}{1}", folder, name);
  if (!assets_.has_game() && !models_.has(path)) return nullptr;
  return models_.model(path, {.cliff = texture_at(cell, report)}, report);
}

void CliffBuilder::add_cell(Batch& shapes, Batch& pieces, glm::ivec2 cell, Report& report) const {
  const CliffType& type = type_at(cell);
  if (!type.known) warn(report, "unknown_tile", "cliff {} is not in TerrainArt\\CliffTypes.slk", type.id);
  const std::array<int, 4> layers = land_.layers(cell);
  if (const std::optional<Flank> found = land_.flank_at(cell)) {
    const Flank& flank = *found;
    const bool whole = !is_replaced(flank.cell) && !is_replaced(flank.cell + flank.size - 1);
    const std::string& folder = type_at(flank.cell).ramp_models;
    if (const ModelRef model = whole ? piece(folder, flank.name + "0", flank.cell, report) : nullptr) {
      if (cell == flank.cell) add_fitted(pieces, *model, land_, cell, flank.base_layer);
      return;
    }
  } else if (const std::string name = cliff_name(layers); !name.empty()) {
    int variation = std::min(land_.corner(cell).cliff_variation(), highest_cliff_variation(type.cliff_models, name));
    // A map that imports its own cliffs often has only the first variation of each.
    if (!models_.has(fmt::format("Doodads/Terrain/{0}/{0}{1}{2}", type.cliff_models, name, variation))) variation = 0;
    if (const ModelRef model = piece(type.cliff_models, name + std::to_string(variation), cell, report)) {
      add_fitted(pieces, *model, land_, cell, std::ranges::min(layers));
      return;
    }
  }
  add_cliff_shape(shapes, ground_, tiles_, cell, art_.walls.get(type.look, [&] { return wall_material(type.look); }));
}

void CliffBuilder::place_cave(const Cave& special, Report& report) {
  const DoodadType type = art_.types.find(special.id);
  if (type.file.empty() || type.path_texture.empty()) {
    if (assets_.has_game()) warn(report, "unknown_doodad", "special doodad {} is not in the game's tables", special.id);
    return;
  }
  if (!assets_.texture(type.path_texture, "special doodad " + special.id, report)) return;
  // In doubles, which a cell number from a damaged file cannot overflow.
  const Extent covered = special.extent().within(Extent::of(land_.cells()));
  if (!(covered.size().x > 0 && covered.size().y > 0)) return;
  PlacedCave cave{nullptr, covered.low, covered.high, special.extent().middle(), 15};
  const std::string file = type.file + (type.variations > 1 ? std::to_string(special.variation) : "");
  cave.model = models_.model(file, {.cliff = texture_at((cave.first + cave.end - 1) / 2, report)}, report);
  if (!cave.model) return;
  for_each_point(cave.first, cave.end,
                 [&](glm::ivec2 cell) { cave.layer = std::min(cave.layer, std::ranges::min(land_.layers(cell))); });
  caves_.push_back(std::move(cave));
}

void CliffBuilder::add_caves(Region& region, glm::ivec2 first, glm::ivec2 end) const {
  for (const PlacedCave& cave : caves_) {
    const glm::ivec2 cell = land_.cell_at(cave.centre);
    if (glm::clamp(cell, first, end - 1) != cell) continue;
    const Vec3 anchor(land_.terrain().to_world(cave.centre), land_.height_at(cave.centre));
    Batch batch;
    add_fitted(batch, *cave.model, land_, cave.centre, cave.layer, anchor);
    batch.finish(cave.model->name, Role::ground, region, glm::translate(Mat4(1), anchor));
  }
}

}  // namespace orogen::wc3
