#include "games/q3/create/map_source.h"

#include <set>

#include "core/fail.h"
#include "core/output.h"
#include "core/text.h"
#include "games/q3/create/map_text.h"
#include "games/q3/create/md3.h"
#include "terrain/triangulate.h"

namespace orogen::q3 {
namespace {

constexpr std::string_view caulk = "common/caulk";
constexpr int top_side = 5;

std::vector<GridTriangle> source_triangles(const Land& land, std::optional<double> max_error) {
  std::vector<GridTriangle> triangles;
  if (!max_error) {
    for_each_cell({{0, 0}, land.cells()},
                  [&](GridPoint cell) { std::ranges::copy(land.triangles(cell), std::back_inserter(triangles)); });
    return triangles;
  }
  std::vector<float> heights;
  for_each_cell({{0, 0}, land.cells() + 1},
                [&](GridPoint point) { heights.push_back(std::round(land.height(point))); });
  const GridMesh mesh =
      triangulate(heights, {land.cells().x, land.cells().y}, static_cast<float>(std::min(*max_error, 1e9)));
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    triangles.push_back(
        {mesh.vertices[mesh.indices[i]], mesh.vertices[mesh.indices[i + 1]], mesh.vertices[mesh.indices[i + 2]]});
  }
  return triangles;
}

class SourceWriter {
 public:
  SourceWriter(const std::string& name, const Land& land)
      : name_(name),
        land_(land),
        look_(name, shaders_, Look::Use::source),
        low_(glm::round(land.bounds().min)),
        high_(glm::round(land.bounds().max)) {}

  // Six walls that meet at their edges. They alone are structural, so the compiler's tree stays tiny.
  void add_hull() {
    constexpr int thickness = 16;
    for (int side = 0; side < 6; ++side) {
      const int axis = side / 2;
      WholePoint low = low_;
      WholePoint high = high_;
      for (int wider = 0; wider < axis; ++wider) {
        low[wider] -= thickness;
        high[wider] += thickness;
      }
      low[axis] = side % 2 == 1 ? high_[axis] : low_[axis] - thickness;
      high[axis] = low[axis] + thickness;
      const bool is_floor = side == top_side - 1;
      world_.add_box(low, high, is_floor ? -1 : side ^ 1, shader(look_.sky()), caulk, BrushText::Kind::structural);
    }
  }

  // q3map2 starts each vertex at full alpha, and a volume changes only those of its own group. So each pair of surfaces
  // is a group, with a small volume around every vertex that shows the lower one.
  void add_ground(std::span<const GridTriangle> triangles) {
    constexpr int reach = 2;
    std::set<std::tuple<int32_t, int, int>> faded;
    for (const auto& [a, b, c] : triangles) {
      const auto [lower, upper] = std::minmax({land_.surface(a), land_.surface(b), land_.surface(c)});
      const int32_t look = look_.ground(lower, upper);
      BrushText& group = groups_[shader(look)];
      group.add_column(std::array{whole(a), whole(b), whole(c)}, low_.z, shader(look), caulk, BrushText::Kind::detail);
      ++solid_brushes_;
      for (const GridPoint point : {a, b, c}) {
        if (lower == upper || land_.surface(point) != lower || !faded.emplace(look, point.x, point.y).second) continue;
        const std::string volume = shader(look_.fading_volume());
        group.add_box(whole(point) - reach, whole(point) + reach, -1, volume, volume, BrushText::Kind::detail);
      }
    }
  }

  // As few boxes as a sweep finds, each over cells of one kind and level.
  void add_liquids() {
    const GridPoint cells = land_.cells();
    std::vector<Pool> pools;
    for_each_cell({{0, 0}, cells}, [&](GridPoint cell) {
      pools.push_back(land_.pool(cell));
      pools.back().level = std::round(pools.back().level);
    });
    const auto row_from = [&](GridPoint cell, int width) {
      return std::span(pools).subspan(static_cast<size_t>(cell.y) * cells.x + cell.x, width);
    };
    for_each_cell({{0, 0}, cells}, [&](GridPoint start) {
      const Pool pool = row_from(start, 1)[0];
      if (pool.kind == LiquidKind::none) return;
      int width = 1;
      while (start.x + width < cells.x && row_from(start, width + 1).back() == pool) ++width;
      GridPoint end = start;
      for (; end.y < cells.y && std::ranges::count(row_from(end, width), pool) == width; ++end.y)
        std::ranges::fill(row_from(end, width), Pool());
      end.x += width;
      const std::string surface = shader(look_.liquid(pool.kind));
      groups_["liquids"].add_box({GridPoint(whole(start)), low_.z},
                                 {GridPoint(whole(end)), static_cast<int>(pool.level)}, top_side, surface,
                                 shader(look_.liquid_body(pool.kind)), BrushText::Kind::detail);
      ++solid_brushes_;
    });
  }

  // A model, and a box for what a player bumps into.
  Entity add_prop(const Prop& prop) {
    constexpr float model_height = 128;
    const auto [entry, is_new] = model_paths_.try_emplace(prop.model.get());
    if (is_new) {
      entry->second = fmt::format("models/{}/{}{}.md3", name_, prop.look, model_paths_.size());
      models_.push_back(
          {entry->second, write_md3(prop.model->mesh, model_height, "textures/" + shader(look_.prop(prop)))});
    }
    const WholePoint foot(glm::round(prop.foot));
    if (const int radius = static_cast<int>(prop.solid_radius); radius > 0) {
      const std::string obstacle = shader(look_.obstacle());
      groups_["obstacles"].add_box(foot - radius,
                                   foot + WholePoint(radius, radius, static_cast<int>(prop.solid_height)), -1, obstacle,
                                   obstacle, BrushText::Kind::detail);
      ++solid_brushes_;
    }
    model_indices_ += prop.model->mesh.indices.size();
    return {{{"classname", "misc_model"},
             {"origin", fmt::format("{} {} {}", foot.x, foot.y, foot.z)},
             {"model", entry->second},
             {"angle", fmt::format("{:.0f}", glm::degrees(std::atan2(prop.heading.y, prop.heading.x)))},
             {"modelscale", fmt::format("{:.3f}", prop.height / model_height)}}};
  }

  void report_limits(size_t triangles, Report& report) const {
    const auto check = [&](size_t count, size_t most, std::string_view what, std::string_view limit,
                           std::string_view fix) {
      if (count > most)
        warn(report, "compiler_limit", "{} {} are past q3map2's {} of {}; {}", count, what, limit, most, fix);
    };
    check(solid_brushes_ + world_.count(), 0x8000, "brushes", "MAX_MAP_BRUSHES", "--max-error thins the ground");
    check(triangles, 0x20000, "faces", "MAX_MAP_DRAW_SURFS", "--max-error thins the ground");
    check(3 * triangles + model_indices_, 0x80000, "corners of triangles", "MAX_MAP_DRAW_INDEXES",
          "use --max-error, or fewer trees");
  }

  [[nodiscard]] std::string text(std::span<const Entity> entities) const {
    std::string text = "// Game: Quake 3\n// Format: Quake3 (legacy)\n" + world_.within(entities[0]);
    for (const auto& [name, group] : groups_) text += group.within({{{"classname", "func_group"}, {"_name", name}}});
    return text + write_entities(entities.subspan(1));
  }

  [[nodiscard]] std::vector<NewMember> files(const Sunlight& sunlight) const {
    std::vector<NewMember> files = look_.files(land_, sunlight);
    files.insert(files.end(), models_.begin(), models_.end());
    return files;
  }

 private:
  [[nodiscard]] WholePoint whole(GridPoint point) const { return glm::round(land_.position(point)); }
  [[nodiscard]] std::string shader(int32_t number) const { return look_.short_name(number); }

  const std::string& name_;
  const Land& land_;
  std::vector<BspShader> shaders_;
  Look look_;
  WholePoint low_;  // Inside the hull.
  WholePoint high_;
  BrushText world_;
  std::map<std::string, BrushText> groups_;
  std::map<const Model*, std::string> model_paths_;
  std::vector<NewMember> models_;
  size_t solid_brushes_ = 0;
  size_t model_indices_ = 0;
};

// Editors and q3map2 read only the scripts that this file lists.
std::string with_listed_script(const Path& list, const std::string& name) {
  std::string text = fs::exists(list) ? std::string(as_text(read_file(list))) : "common\n";
  if (std::ranges::count(split_words(text), name) > 0) return text;
  return text + (text.empty() || text.ends_with('\n') ? "" : "\n") + name + "\n";
}

}  // namespace

void write_map_source(const Path& path, const std::string& name, const Land& land, const Sunlight& sunlight,
                      std::span<const Prop> props, std::vector<Entity> entities, std::optional<double> max_error,
                      Report& report) {
  // Rounded and thinned, the ground may lie higher than it did under a spawn.
  const auto lift = static_cast<float>(std::ceil(std::min(max_error.value_or(0), 200.0)) + 1);
  for (Entity& entity : std::span(entities).subspan(1)) {
    const WholePoint origin(glm::round(entity.origin() + Vec3(0, 0, lift)));
    for (auto& [key, value] : entity.fields) {
      if (key == "origin") value = fmt::format("{} {} {}", origin.x, origin.y, origin.z);
    }
  }
  const std::vector<GridTriangle> triangles = source_triangles(land, max_error);
  SourceWriter writer(name, land);
  writer.add_hull();
  writer.add_ground(triangles);
  writer.add_liquids();
  for (const Prop& prop : props) entities.push_back(writer.add_prop(prop));
  writer.report_limits(triangles.size(), report);

  const Path whole = normal_path(fs::absolute(path));
  const Path folder = whole.parent_path();
  const Path root = equals_ignoring_case(folder.filename().string(), "maps") ? folder.parent_path() : folder;
  const Path list = "scripts/shaderlist.txt";
  OutputFolder output(root, OutputFolder::Use::shared);
  output.write(whole.lexically_relative(root), as_bytes(writer.text(entities)));
  output.write(list, as_bytes(with_listed_script(root / list, name)));
  for (const auto& [member, bytes] : writer.files(sunlight)) output.write(member, bytes);
  output.commit();
}

}  // namespace orogen::q3
