// The functions of orogen/world.h and orogen/renderer.h.
#include "binding.h"

namespace orogen::python {
namespace {

Block<double> read_layer(const World& world, Layer layer, const GridWindow& window, Report& report) {
  return north_first(world.read(layer, window, report), window.cells);
}

auto read_terrain(const World& world, const GridWindow& window, Report& report) {
  Terrain terrain = world.terrain(window, report);
  const auto turned = [&](auto& layer) { return north_first(std::move(layer), window.cells); };
  return std::tuple(turned(terrain.heights), turned(terrain.surfaces), std::move(terrain.palette),
                    turned(terrain.liquids), turned(terrain.liquid_heights), turned(terrain.holes));
}

World with_scripts(const World& world, std::span<const Script> scripts, uint64_t seed, Report& report) {
  return world.with_steps(scripts, seed, report);
}

World with_color(const World& world, const Field& red, const Field& green, const Field& blue, const Field& weight,
                 Report& report) {
  return world.with_tint({red, green, blue}, weight, report);
}

// Building it is what checks it.
void check_field(const Field&) {}

Guarded<WorldRenderer> new_renderer() { return Guarded(WorldRenderer()); }

Picture render_with(Guarded<WorldRenderer>& kept, const World& world, const RenderOptions& options, Report& report) {
  return kept.use([&](WorldRenderer& renderer) { return renderer.render(world, options, report); });
}

}  // namespace

std::vector<PyMethodDef> world_functions() {
  return {
      bound<&version>("version"),
      bound<&set_max_threads>("set_max_threads", {"threads"}),
      bound<&World::open>("open", {"path", "options"}),
      bound<&World::info>("info", {"world"}),
      bound<&World::files>("files", {"world"}),
      bound<&World::probe>("probe", {"world", "x", "y", "below"}),
      bound<&World::check>("check", {"world"}),
      bound<&World::starts>("starts", {"world"}),
      bound<&World::diff>("diff", {"world", "after"}),
      bound<&World::render_diff>("render_diff", {"world", "after", "options"}),
      bound<&World::cells>("cells", {"world"}),
      bound<&World::placement>("placement", {"world"}),
      bound<&read_terrain>("terrain", {"world", "window"}),
      bound<&World::layers>("layers", {"world"}),
      bound<&read_layer>("layer", {"world", "the layer", "window"}),
      bound<&World::objects>("objects", {"world"}),
      bound<&World::meshes>("meshes", {"world", "region"}),
      bound<&World::cast_ray>("cast_ray", {"world", "origin", "direction"}),
      bound<&World::render>("render", {"world", "options"}),
      bound<&with_scripts>("with_steps", {"world", "steps", "seed"}),
      bound<&World::with_layer>("with_layer", {"world", "the layer", "value", "where"}),
      bound<&World::with_surface>("with_surface", {"world", "surface", "where"}),
      bound<&with_color>("with_tint", {"world", "red", "green", "blue", "where"}),
      bound<&World::with_formula>("with_formula", {"world", "formula", "options"}),
      bound<&World::with_heightmap>("with_heightmap", {"world", "path", "options"}),
      bound<&World::with_heights>("with_heights", {"world", "terrain", "window", "window"}),
      bound<&World::save>("save", {"world", "path"}),
      bound<&World::convert>("convert_world", {"world", "out", "options"}),
      bound<&merge>("merge", {"base", "ours", "theirs"}),
      bound<&generate>("generate", {"formula", "out", "options"}),
      bound<&create>("create", {"terrain", "out", "options"}),
      bound<&convert>("convert", {"source", "out", "options", "options"}),
      bound<&convert_earth>("convert_earth", {"files", "degrees", "out", "options"}),
      bound<&check_field>("check_field", {"field"}),
      bound<&Picture::save>("save_picture", {"picture", "path"}),
      bound<&Picture::to_png>("png", {"picture"}),
      bound<&new_renderer>("new_renderer"),
      bound<&render_with>("render_with", {"renderer", "world", "options"}),
  };
}

}  // namespace orogen::python
