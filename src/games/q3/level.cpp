#include "games/q3/level.h"

#include <set>

#include "core/parallel.h"
#include "core/text.h"

namespace orogen::q3 {
namespace {

constexpr int max_external_pages = 2048;

// The pages that surfaces name, whether they exist or not.
std::set<int32_t> pages_in_use(const Bsp& bsp) {
  std::set<int32_t> pages;
  for (const BspSurface& surface : bsp.surfaces) {
    for (int slot = 0; slot < style_slots; ++slot) {
      if (surface.lightmap_styles[slot] != unused_style && surface.lightmaps[slot] >= 0)
        pages.insert(surface.lightmaps[slot]);
    }
  }
  return pages;
}

void find_lightmaps(Level& level) {
  const std::set<int32_t> used = pages_in_use(level.bsp);
  if (level.bsp.lightmaps.empty() && !used.empty()) {
    std::vector<std::optional<GamePath>>& pages = level.external_pages;
    for (int page = 0; page < max_external_pages && page - 1 <= *used.rbegin(); ++page) {
      pages.push_back(find_image(level.data, fmt::format("maps/{}/lm_{:04}", level.name, page), level.rules));
    }
    while (!pages.empty() && !pages.back()) pages.pop_back();
  }
  level.rules.deluxe = level.page_count() > 0 && level.page_count() % 2 == 0 &&
                       std::ranges::all_of(used, [](int32_t page) { return page % 2 == 0; });
}

// Most of Quake 3's heirs take maps/NAME.ent in place of the map's own list.
std::optional<File> entity_file(const Level& level, Report& report) {
  try {
    std::optional<File> file = level.data.find(fmt::format("maps/{}.ent", level.name));
    if (!file || decode_text(file->bytes).find('{') != std::string::npos) return file;
    warn(report, "bad_entities", "{}: it holds no entity, so the map's own are used", file->name);
  } catch (const Error& error) {
    warn(report, "bad_entities", "{}; the map's own entities are used", error.what());
  }
  return std::nullopt;
}

void read_entities(Level& level, const std::string& map_name, Report& report) {
  const std::optional<File> file = entity_file(level, report);
  const std::string& name = file ? file->name : map_name;
  Report damage;
  level.entities = parse_entities(file ? decode_text(file->bytes) : level.bsp.entities, name, damage);
  for (const Warning& warning : damage.warnings()) report.warn(warning.code, level.entity_damage = warning.message);
  report_misread_numbers(level.entities, name, report);
}

}  // namespace

bool Level::is_drawn(const BspSurface& surface) const {
  const bool hidden = (bsp.shaders[surface.shader].surface_flags & surface_no_draw) != 0;
  return surface.has_triangles() && !(hidden && (rules.qfusion || surface.type == SurfaceType::patch));
}

std::vector<std::pair<const Shader*, const BspSurface*>> Level::used_shaders() const {
  std::vector<std::pair<const Shader*, const BspSurface*>> used;
  std::set<std::string_view> seen;
  for (const BspSurface& surface : bsp.surfaces) {
    const Shader& shader = shaders[surface.shader];
    if (is_drawn(surface) && seen.insert(shader.name).second) used.emplace_back(&shader, &surface);
  }
  for (const Shader& shader : fog_shaders) {
    if (seen.insert(shader.name).second) used.emplace_back(&shader, nullptr);
  }
  return used;
}

LevelRef load_level(std::string name, const File& bsp, Vfs data, ShaderDialect dialect, Report& report) {
  auto level = std::make_shared<Level>(Level{.name = std::move(name), .data = std::move(data)});
  if (dialect == ShaderDialect::guess && as_text(bsp.bytes).starts_with("FBSP")) dialect = ShaderDialect::qfusion;
  parallel_for(2, [&](size_t job) {
    if (job == 0) level->bsp = read_bsp(bsp.bytes, bsp.name);
    if (job == 1) level->scripts = std::make_unique<ScriptIndex>(level->data, dialect);
  });
  read_entities(*level, bsp.name, report);
  level->rules.qfusion = level->scripts->is_qfusion();
  level->rules.derived_engine = dialect == ShaderDialect::guess && !level->rules.qfusion && level->bsp.version != 46;
  level->rules = level->scripts->refined(level->rules);
  find_lightmaps(*level);
  const auto look_up = [&](const std::array<char, 64>& field) {
    return find_shader(shader_name(name_in(field)), *level->scripts, level->data, level->rules);
  };
  for (const BspShader& shader : level->bsp.shaders) level->shaders.push_back(look_up(shader.name));
  for (const BspFog& fog : level->bsp.fogs) level->fog_shaders.push_back(look_up(fog.shader));
  return level;
}

}  // namespace orogen::q3
