#include "orogen/world.h"

#include "api/edit.h"
#include "compare/diff.h"
#include "convert/convert.h"
#include "core/output.h"
#include "core/parallel.h"
#include "exchange/elevation.h"
#include "image/png.h"
#include "kit/findings.h"
#include "render/context.h"
#include "view/map_view.h"
#include "world/contract.h"

namespace orogen {

namespace {

Picture picture_of(const Image& image) {
  const uint8_t* bytes = &image.pixels[0].x;
  return {image.width, image.height, {bytes, bytes + image.pixels.size() * 4}};
}

void check_window(const OpenMap& open, const GridWindow& window) {
  const GridSize size = open.map->cells();
  if (std::min({window.x, window.y, window.cells.width, window.cells.height}) < 0 ||
      window.cells.width > size.width - window.x || window.cells.height > size.height - window.y) {
    fail(ErrorCode::bad_argument, "{}: a window of {}x{} cells at {},{} leaves the grid of {}x{}", open.path.string(),
         window.cells.width, window.cells.height, window.x, window.y, size.width, size.height);
  }
}

}  // namespace

void set_max_threads(int threads) { set_thread_limit(threads); }

void Picture::save(const Path& path) const {
  check_image_size(width, height, path.string());
  Image image(width, height);
  if (rgba.size() != image.pixels.size() * 4)
    fail(ErrorCode::bad_argument, "{}: {} bytes are not {}x{} pixels", path.string(), rgba.size(), width, height);
  std::ranges::copy(rgba, &image.pixels[0].x);
  write_file(path, encode_png(image, false));
}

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

GridSize World::cells() const { return map_->map->cells(); }

GridPlacement World::placement() const {
  const auto [origin, east, north, cell_size] = map_->map->frame();
  return {{origin.x, origin.y}, {east.x, east.y}, {north.x, north.y}, cell_size};
}

Terrain World::terrain(const GridWindow& window, Report& report) const {
  check_window(*map_, window);
  return map_->map->sample(window, report);
}

Picture World::render(const RenderOptions& options, Report& report) const {
  check_options(options);
  const HeadlessContext context;
  MapView view(report);
  for (const std::string& setting : options.settings) apply_setting(view.settings, setting, report);
  view.size = {options.width, options.height};
  view.show(*map_, map_->map->scene(report));
  view.aim(options.view);
  for (int frame = 0; frame < options.frames; ++frame) {
    view.seconds = options.time + frame / 60.0;
    if (frame + 1 < options.frames) view.draw_unseen();
  }
  return picture_of(view.picture());
}

std::vector<Change> World::diff(const World& after, Report& report) const {
  return compare_maps(*map_, *after.map_, report).changes;
}

Picture World::render_diff(const World& after, const RenderOptions& options, Report& report) const {
  check_options(options);
  return picture_of(draw_difference(compare_maps(*map_, *after.map_, report), *after.map_, options, report));
}

World World::with_formula(std::string_view formula, const EditOptions& options, Report& report) const {
  return World(std::make_shared<OpenMap>(edited_by_formula(*map_, formula, options, report)));
}

World World::with_heightmap(const Path& file, const EditOptions& options, Report& report) const {
  return World(
      std::make_shared<OpenMap>(with_own_errors([&] { return edited_by_heightmap(*map_, file, options, report); })));
}

World World::with_heights(const Terrain& terrain, int x, int y, Report& report) const {
  check_terrain(terrain);
  check_window(*map_, {x, y, terrain.cells});
  return World(std::make_shared<OpenMap>(edited_by_terrain(*map_, terrain, x, y, report)));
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
    if (is_elevation_file(in)) return convert_elevation(in, out, options, report);
    return convert_map(open_map(in, open_options, report), out, options, report);
  });
}

}  // namespace orogen
