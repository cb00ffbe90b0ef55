#include "orogen/world.h"

#include "api/access.h"
#include "api/picture.h"
#include "api/world_scene.h"
#include "compare/diff.h"
#include "convert/convert.h"
#include "core/output.h"
#include "core/parallel.h"
#include "edit/ground_fields.h"
#include "exchange/degree_window.h"
#include "image/png.h"
#include "kit/findings.h"
#include "map/playfield.h"
#include "world/contract.h"

namespace orogen {
namespace {

Bytes png_of(const Picture& picture, std::string_view name) {
  const auto& [width, height, rgba] = picture;
  check_image_size(width, height, name);
  Image image(width, height);
  if (rgba.size() != image.pixels.size() * 4)
    fail(ErrorCode::bad_argument, "{}: {} bytes are not {}x{} pixels", name, rgba.size(), width, height);
  std::ranges::copy(rgba, &image.pixels[0].x);
  return encode_png(image, false);
}

}  // namespace

World WorldAccess::of(OpenMap open) { return World(std::make_shared<OpenMap>(std::move(open))); }

World WorldAccess::next(const World& world, MapRef map) {
  OpenMap open = *world.map_;
  open.map = std::move(map);
  return of(std::move(open));
}

World::World(std::shared_ptr<const OpenMap> map) : map_(std::move(map)), scene_(std::make_shared<WorldScene>()) {}

void set_max_threads(int threads) { set_thread_limit(threads); }

void Picture::save(const Path& path) const { write_file(path, png_of(*this, path.string())); }

Bytes Picture::to_png() const { return png_of(*this, "a picture"); }

World World::open(const Path& map, const OpenOptions& options, Report& report) {
  return World(std::make_shared<OpenMap>(with_own_errors([&] { return open_map(map, options, report); })));
}

MapInfo World::info(Report& report) const { return map_->map->info(report); }
std::vector<Path> World::files() const { return map_->map->files(); }

Probe World::probe(double x, double y, std::optional<double> below_z, Report& report) const {
  return map_->map->probe({x, y}, below_z, report);
}

std::vector<Finding> World::check(Report& report) const {
  constexpr size_t most_of_one_code = 100;
  std::vector<Finding> findings = map_->map->check(report);
  std::ranges::stable_sort(findings, {}, &Finding::severity);
  return first_of_each_code(std::move(findings), most_of_one_code);
}

std::vector<StartMeasures> World::starts(Report& report) const {
  const Playfield* playfield = playfield_of(*map_->map);
  return playfield != nullptr ? playfield->starts(report) : std::vector<StartMeasures>();
}

GridSize World::cells() const { return map_->map->cells(); }

GridPlacement World::placement() const { return placement_of(map_->map->frame()); }

Terrain World::terrain(const GridWindow& window, Report& report) const {
  check_window(*map_, window);
  return map_->map->sample(window, report);
}

std::vector<Change> World::diff(const World& after, Report& report) const {
  return compare_maps(*map_, *after.map_, report).changes;
}

Picture World::render_diff(const World& after, const RenderOptions& options, Report& report) const {
  check_options(options);
  return picture_of(draw_difference(compare_maps(*map_, *after.map_, report), *after.map_, options, report));
}

void World::save(const Path& path, Report& report) const {
  with_own_errors([&] { save_map(*map_, path, report); });
}

Value World::convert(const Path& out, const ShapeOptions& options, Report& report) const {
  return with_own_errors([&] { return convert_map(*map_, out, options, report); });
}

Value generate(std::string_view formula, const Path& out, const ShapeOptions& options, Report& report) {
  return with_own_errors([&] { return convert_formula(formula, out, options, report); });
}

Value create(const Terrain& terrain, const Path& out, const ShapeOptions& options, Report& report) {
  check_terrain(terrain);
  return with_own_errors([&] { return convert_terrain(terrain, out, options, report); });
}

Value convert(const Path& in, const Path& out, const OpenOptions& open_options, const ShapeOptions& options,
              Report& report) {
  return with_own_errors([&] {
    refuse_to_overwrite({&in, 1}, out);
    if (is_elevation_file(in) || options.input_type != SampleType::guess)
      return convert_elevation([&] { return read_elevation(in, options.input_size, report, options.input_type); }, out,
                               options, report);
    return convert_map(open_map(in, open_options, report), out, options, report);
  });
}

Value convert_earth(std::span<const Path> files, const std::optional<Area>& degrees, const Path& out,
                    const ShapeOptions& options, Report& report) {
  if (files.empty()) fail(ErrorCode::bad_argument, "at least one file of elevation data is needed");
  // Twice the cells that are asked for, so that shrinking still averages.
  const int most_samples = std::max(
      4096, options.cells ? std::min(2 * std::max(options.cells->width, options.cells->height), max_grid_side) : 0);
  return with_own_errors([&] {
    refuse_to_overwrite(files, out);
    return convert_elevation(
        [&] { return read_degree_window(files, degrees, most_samples, report, options.input_type); }, out, options,
        report);
  });
}

}  // namespace orogen
