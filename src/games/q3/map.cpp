#include "games/q3/map.h"

#include <mutex>

#include "core/output.h"
#include "core/parallel.h"
#include "core/text.h"
#include "games/q3/check.h"
#include "games/q3/formats/game_data.h"
#include "games/q3/ground.h"
#include "games/q3/scene/build_scene.h"
#include "kit/findings.h"
#include "terrain/surface_names.h"

namespace orogen::q3 {
namespace {

// An `angle` of -1 or -2 means up or down.
double yaw_of(const Entity& entity) {
  const double yaw = shortest_decimal(entity.yaw());
  const bool is_vertical = entity.text("angles").empty() && (yaw == -1 || yaw == -2);
  return is_vertical || !std::isfinite(yaw) ? 0 : Motion().yaw(yaw);
}

// By the image that shows: that of a stage which vertex alpha blends in, else the first, else the shader's name.
Surface surface_shown(const Shader& shader, bool blended_in) {
  std::optional<SurfaceClass> kind;
  for (const ImageUse& use : shader.images) {
    if (use.role != ImageUse::Role::color) continue;
    const bool on_top =
        blended_in && use.stage > 0 && shader.script.stages[use.stage].alpha_gen.kind == AlphaGen::vertex;
    if (const std::optional<SurfaceClass> named = guess_surface_class(use.name); named && (on_top || !kind))
      kind = named;
  }
  return {kind.value_or(guess_surface_class(shader.name).value_or(SurfaceClass::rock)), shader.name};
}

class CompiledMap final : public Map {
 public:
  CompiledMap(LevelRef level, MapSource source, double cell_size)
      : level_(std::move(level)),
        source_(std::move(source)),
        world_(level_->bsp.models[0].bounds),
        cell_size_(std::max<double>(cell_size, std::max(world_.size().x, world_.size().y) / max_grid_side)) {}

  [[nodiscard]] MapInfo info(Report& /*report*/) const override {
    const Bsp& bsp = level_->bsp;
    Value spawns = Value::array();
    for (const Entity& entity : level_->entities) {
      if (entity.is_spawn()) spawns.push(Value::array_of(point_of(entity.origin())));
    }
    const auto is_liquid = [&](const BspSurface& surface) {
      return surface.has_triangles() && level_->liquid_of(surface.shader) != LiquidKind::none;
    };
    return {"q3",
            {point_of(world_.min), point_of(world_.max)},
            Value::object({{"name", level_->name},
                           {"title", level_->worldspawn().text("message")},
                           {"format", fmt::format("{} {}", bsp.magic, bsp.version)},
                           {"dialect", level_->rules.qfusion ? "qfusion" : "q3"},
                           {"surfaces", bsp.surfaces.size()},
                           {"patches", std::ranges::count(bsp.surfaces, SurfaceType::patch, &BspSurface::type)},
                           {"vertices", bsp.vertices.size()},
                           {"lightmaps", bsp.page_count()},
                           {"external_lightmaps", level_->external_pages.size()},
                           {"deluxe", level_->rules.deluxe && level_->rules.qfusion},
                           {"shaders", bsp.shaders.size()},
                           {"liquid_surfaces", std::ranges::count_if(bsp.surfaces, is_liquid)},
                           {"models", bsp.models.size()},
                           {"brushes", bsp.brushes.size()},
                           {"fogs", bsp.fogs.size()},
                           {"clusters", bsp.cluster_count},
                           {"entities", level_->entities.size()},
                           {"spawns", spawns}})};
  }

  [[nodiscard]] std::vector<Path> files() const override {
    if (!source_.file.empty()) return {source_.file};
    const GamePath path = map_path(level_->name);
    const auto holder = level_->data.holder(path);
    const std::optional<Path> file = holder != nullptr ? holder->file_holding(path) : std::nullopt;
    return file ? std::vector{*file} : std::vector<Path>();
  }

  [[nodiscard]] GridFrame frame() const override {
    return {DVec2(world_.min), {cell_size_, 0}, {0, cell_size_}, cell_size_};
  }

  [[nodiscard]] GridSize cells() const override {
    const auto count = [&](float size) { return floor_within(std::ceil(size / cell_size_ - 1e-4), 1, max_grid_side); };
    return {count(world_.size().x), count(world_.size().y)};
  }

  [[nodiscard]] Probe probe(DVec2 at, std::optional<double> below_z, Report& /*report*/) const override {
    const std::optional<Ground::Hit> hit = ground().below(at, below_z.value_or(infinity));
    if (hit) return {hit->height, level_->shaders[hit->shader].name, false, ground().liquid_over(at, hit->height)};
    return {.hole = glm::clamp(at, DVec2(world_.min), DVec2(world_.max)) == at};
  }

  [[nodiscard]] Terrain sample(const GridWindow& window, Report& /*report*/) const override {
    Terrain terrain(window.cells);
    std::vector<int32_t> looks(terrain.heights.size(), -1);  // Twice the shader, plus 1 where its blended layer shows.
    const Ground& floors = ground();
    parallel_for(window.cells.height + 1, [&](size_t row) {
      for (int column = 0; column <= window.cells.width; ++column) {
        const size_t i = terrain.index(column, static_cast<int>(row));
        const DVec2 at = glm::min(frame().to_world(DVec2(window.x + column, window.y + row)), DVec2(world_.max));
        const std::optional<Ground::Hit> hit = floors.below(at, infinity);
        terrain.holes[i] = hit ? 0 : 1;
        terrain.heights[i] = static_cast<float>((hit ? hit->height : world_.min.z) / cell_size_);
        if (!hit) continue;
        looks[i] = 2 * hit->shader + (hit->vertex_alpha > 0.5F ? 1 : 0);
        if (const std::optional<LiquidLevel> liquid = floors.liquid_over(at, hit->height)) {
          terrain.liquids[i] = liquid->kind;
          terrain.liquid_heights[i] = static_cast<float>(liquid->height / cell_size_);
        }
      }
    });
    std::map<int32_t, uint16_t> known;
    for (size_t i = 0; i < looks.size(); ++i) {
      const auto [entry, is_new] = known.try_emplace(looks[i]);
      if (is_new)
        entry->second =
            terrain.surface_index(looks[i] < 0 ? Surface{SurfaceClass::rock}
                                               : surface_shown(level_->shaders[looks[i] / 2], looks[i] % 2 == 1));
      terrain.surfaces[i] = entry->second;
    }
    return terrain;
  }

  [[nodiscard]] SceneRef scene(Report& report) const override { return build_scene(level_, report); }

  [[nodiscard]] MapRef edited(std::span<const Edit> /*edits*/, Report& /*report*/) const override {
    fail(ErrorCode::unsupported,
         "{}: a compiled Quake map cannot be edited, because its tree, light and visibility were worked out from its "
         "shape; use `convert` to make a new map or a heightmap from its ground",
         level_->name);
  }

  void save(const Path& path, Report& /*report*/) const override {
    if (!source_.file.empty()) return write_file(path, read_file(source_.file));
    const std::optional<File> file = level_->data.find(map_path(level_->name));
    if (!file) fail(ErrorCode::not_found, "{}: the map is no longer in the game data", level_->name);
    write_file(path, file->bytes);
  }

  [[nodiscard]] std::vector<Finding> check(Report& /*report*/) const override { return check_level(*level_); }

  // Entities have no ids, so one is known by its class, its target name and its place among its like.
  [[nodiscard]] std::vector<Object> objects_in(const Extent& extent, Report& /*report*/) const override {
    std::vector<Object> objects;
    std::map<std::string, int> counts;
    for (const Entity& entity : std::span(level_->entities).subspan(1)) {
      Vec3 position = entity.origin();
      if (const size_t model = entity.brush_model(); model > 0 && model < level_->bsp.models.size())
        position += level_->bsp.models[model].bounds.centre();
      const std::string_view target = entity.text("targetname");
      const std::string like = target.empty() ? entity.class_name() : fmt::format("{}:{}", entity.class_name(), target);
      const ObjectKind kind = entity.is_spawn() ? ObjectKind::start : ObjectKind::entity;
      objects.push_back({{fmt::format("{}#{}", like, ++counts[like]), kind, entity.class_name(), point_of(position),
                          yaw_of(entity)}});
      for (const auto& [key, value] : entity.fields) {
        // Compiling numbers the brush models anew.
        if (key != "origin" && key != "model")
          objects.back().traits += std::hash<std::string>()(fmt::format("{}\n{}", key, value));
      }
    }
    std::erase_if(objects, [&](const Object& object) {
      return extent != Extent::everywhere() && !extent.contains(frame().to_cell(object.place()));
    });
    return objects;
  }

  [[nodiscard]] ArchiveRef container() const override { return source_.container; }

  [[nodiscard]] std::vector<std::string> beyond_terrain(Report& /*report*/) const override {
    std::vector<std::string> lost{fmt::format("{} entities", level_->entities.size() - 1), "baked light"};
    if (level_->worldspawn().text(cell_size_key).empty())
      lost.emplace_back("walls, ceilings and every floor under another");
    return lost;
  }

 private:
  const Ground& ground() const {
    std::call_once(ground_made_, [&] { ground_.emplace(*level_); });
    return *ground_;
  }

  LevelRef level_;
  MapSource source_;
  Box world_;
  double cell_size_;
  mutable std::once_flag ground_made_;
  mutable std::optional<Ground> ground_;
};

}  // namespace

MapRef make_map(LevelRef level, MapSource source, std::optional<double> cell_size) {
  const double recorded = level->worldspawn().number(cell_size_key);
  return std::make_shared<CompiledMap>(std::move(level), std::move(source),
                                       cell_size.value_or(recorded > 0 ? recorded : default_cell_size));
}

}  // namespace orogen::q3
