#include "convert/terrain_mesh.h"

#include <numeric>

#include "art/art.h"
#include "exchange/export_scene.h"
#include "terrain/blocks.h"
#include "terrain/grid_walk.h"
#include "terrain/triangulate.h"

namespace orogen {
namespace {

// One texel for each vertex. Of more than eight classes, the rarest count as the commonest.
Splat splat_of(const Terrain& terrain) {
  const auto class_at = [&](size_t i) { return static_cast<size_t>(terrain.palette[terrain.surfaces[i]].kind); };
  std::array<size_t, surface_class_count> counts{};
  for (size_t i = 0; i < terrain.surfaces.size(); ++i) ++counts.at(class_at(i));
  std::array<size_t, surface_class_count> ranked{};
  std::iota(ranked.begin(), ranked.end(), 0);
  std::ranges::stable_sort(ranked, std::greater(), [&](size_t kind) { return counts[kind]; });
  Splat splat;
  std::array<int, surface_class_count> layers{};
  for (const size_t kind : std::span(ranked).first(Splat::max_layers)) {
    if (counts[kind] == 0) break;
    layers[kind] = static_cast<int>(splat.layers.size());
    splat.layers.push_back({art::ground_texture(static_cast<SurfaceClass>(kind))});
  }
  Image first(terrain.cells.width + 1, terrain.cells.height + 1);
  Image more(first.width, first.height, Rgba(0));
  for (size_t i = 0; i < terrain.surfaces.size(); ++i) {
    const int layer = layers[class_at(i)];
    const auto [image, channel] = Splat::slot_of(layer);
    if (layer > 0) (image == 0 ? first : more).pixels[i][channel] = 255;
  }
  splat.weights = make_texture({.image = std::move(first), .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp});
  splat.more_weights = make_texture({.image = std::move(more), .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp});
  return splat;
}

// `corner` is where the terrain starts, in cells from the middle of the world.
ModelRef ground_model(const Terrain& terrain, Vec2 corner, float cell, std::optional<double> max_error) {
  constexpr uint32_t part_indices = 3 * 4096;
  GridMesh grid = max_error ? triangulate(terrain.heights, terrain.cells, static_cast<float>(*max_error / cell))
                            : whole_grid(terrain.cells);
  const Vec2 size(terrain.cells.width, terrain.cells.height);
  Mesh mesh{.uv_sets = {{}, {}}, .indices = std::move(grid.indices)};
  for (const glm::ivec2 vertex : grid.vertices) {
    mesh.positions.push_back(Vec3(Vec2(vertex) + corner, terrain.heights[terrain.index(vertex.x, vertex.y)]) * cell);
    mesh.uv_sets[0].push_back(Vec2(vertex) / 4.0F);
    mesh.uv_sets[1].push_back((Vec2(vertex) + 0.5F) / (size + 1.0F));
    mesh.colors.push_back(Splat::vertex_color(art::ground_variation((Vec2(vertex) + corner) * 2.0F)));
  }
  compute_normals(mesh);
  const auto material = std::make_shared<const Material>(Material{"ground", splat_of(terrain)});
  const auto count = static_cast<uint32_t>(mesh.indices.size());
  std::vector<Part> parts;
  for (uint32_t first = 0; first < count; first += part_indices)
    parts.push_back({material, {first, std::min(part_indices, count - first)}});
  return make_model("ground", std::move(mesh), std::move(parts));
}

ModelRef sea_model(const Box& land, float level, float cell) {
  Mesh mesh{.uv_sets = {{}}, .indices = {0, 1, 3, 0, 3, 2}};
  for (int corner = 0; corner < 4; ++corner) {
    mesh.positions.emplace_back(Vec2(land.corner(corner)), level);
    mesh.uv_sets[0].push_back(Vec2(land.corner(corner)) / (8 * cell));
  }
  const Stage stage{.frames = art::liquid_frames(LiquidKind::ocean, 1), .alpha = {.scale = 0.8F}, .blend = blend_alpha};
  const Material sea{
      .name = "sea", .shading = Stages{{stage}}, .sides = Sides::both, .liquid = Liquid{LiquidKind::ocean}};
  return make_model("sea", std::move(mesh), {{std::make_shared<const Material>(sea), {0, 6}}});
}

// A large terrain comes in tiles, so that it is never all in memory.
class TerrainScene final : public Scene {
 public:
  TerrainScene(const TerrainSource& source, const ShapeOptions& options, Report& report)
      : source_(source),
        cell_(static_cast<float>(options.cell_size.value_or(1))),
        max_error_(options.max_error),
        info_{.units_per_metre = 1, .near_plane = cell_, .daylight = Daylight()} {
    constexpr int largest_whole = 1200;
    constexpr int tile = 512;  // Cells, and a whole number of repeats of the textures.
    const glm::ivec2 cells(source.cells().width, source.cells().height);
    const int longer = std::max(cells.x, cells.y);
    const int side = max_error_ || longer <= largest_whole ? longer : tile;  // Thinned tiles would not meet.
    const TerrainSummary summary = summarize(source, report);
    for_each_point({0, 0}, (cells + side - 1) / side, [&](glm::ivec2 place) {
      const glm::ivec2 size = glm::min(cells - place * side, side);
      const Vec2 corner =
          corner_of(windows_.emplace_back(GridWindow{place.x * side, place.y * side, {size.x, size.y}}));
      info_.regions.push_back({Vec3(corner, summary.min) * cell_, Vec3(corner + Vec2(size), summary.max) * cell_});
    });
    info_.bounds = {info_.regions.front().min, info_.regions.back().max};
    info_.streaming_tile_size = static_cast<float>(side) * cell_;
    info_.default_camera = overview_camera(info_.bounds, 70, 35);
  }

  [[nodiscard]] const SceneInfo& info() const override { return info_; }

  [[nodiscard]] Region load(RegionId id, Report& report) const override {
    const Terrain terrain = source_.sample(windows_[id], report);
    Region region{{{ground_model(terrain, corner_of(windows_[id]), cell_, max_error_)}}};
    if (const auto wet = std::ranges::find(terrain.liquids, LiquidKind::ocean); wet != terrain.liquids.end()) {
      const float level = terrain.liquid_heights[wet - terrain.liquids.begin()];
      region.instances.push_back({sea_model(info_.regions[id], level * cell_, cell_)});
    }
    return region;
  }

 private:
  [[nodiscard]] Vec2 corner_of(const GridWindow& window) const {
    return Vec2(window.x, window.y) - Vec2(source_.cells().width, source_.cells().height) / 2.0F;
  }

  const TerrainSource& source_;
  float cell_;
  std::optional<double> max_error_;
  SceneInfo info_;
  std::vector<GridWindow> windows_;
};

Value told_of(const ExportedMesh& mesh, const Path& path) {
  return Value::object({{"output", path.string()},
                        {"format", "mesh"},
                        {"triangles", mesh.triangles},
                        {"metres_per_unit", mesh.metres_per_unit}});
}

}  // namespace

const Game& mesh_as_game() {
  static const Game row{.name = "mesh", .title = "a mesh", .limits = [](const ShapeOptions&) {
                          return GameLimits{.max_cells = 4096, .comfortable_cells = 1200};
                        }};
  return row;
}

Value write_terrain_mesh(const TerrainSource& source, const Path& path, const ShapeOptions& options, Report& report) {
  return told_of(export_scene(TerrainScene(source, options, report), path, {.obj_axes = options.obj_axes}, report),
                 path);
}

Value write_map_mesh(const OpenMap& open, const Path& path, const ShapeOptions& options, Report& report) {
  const ExportedMesh mesh = export_scene(*open.map->scene(report), path, options, report);
  Value result = told_of(mesh, path);
  if (mesh.has_objects || !options.objects) return result;
  const Area area = options.region.value_or(Area{-infinity, -infinity, infinity, infinity});
  const auto is_prop = [&](const Object& object) {
    const DVec2 a(area.x0, area.y0);
    const DVec2 b(area.x1, area.y1);
    const bool is_inside = glm::clamp(object.place(), glm::min(a, b), glm::max(a, b)) == object.place();
    return is_inside && (object.kind == ObjectKind::doodad || object.kind == ObjectKind::building);
  };
  if (const auto count = std::ranges::count_if(open.map->objects(report), is_prop); count > 0)
    warn(report, "lost", "{} props are left out: trees, doodads and buildings", count);
  return result;
}

}  // namespace orogen
