// Decoding a tile beside @wowserhq/format, flying over a streamed map, and how the work grows with the tiles.
#include <fstream>

#include "core/output.h"
#include "core/text.h"
#include "games/wow/formats/adt.h"
#include "games/wow/formats/wdt.h"
#include "harness.h"
#include "render/context.h"
#include "view/map_view.h"

namespace orogen::bench {
namespace {

constexpr const char* continent = "14*ridged(x/170.0, y/170.0, 6) + 9*fbm(x/300.0, y/300.0, 3) + 6";

// `npm install @wowserhq/format` puts the peer in the folder that OROGEN_NODE_PREFIX names.
std::optional<double> peer_seconds(const Path& tile, bool deep_alpha) {
  const char* prefix = std::getenv("OROGEN_NODE_PREFIX");
  if (prefix == nullptr) return std::nullopt;
  constexpr const char* script = R"(
import { readFileSync } from 'fs';
const [, prefix, path, depth] = process.argv;
const { MapArea } = await import(prefix + '/node_modules/@wowserhq/format/dist/esm/index.js');
const bytes = new Uint8Array(readFileSync(path));
let best = Infinity;
for (let i = 0; i < 40; ++i) {
  const start = process.hrtime.bigint();
  new MapArea(+depth).load(bytes);
  best = Math.min(best, Number(process.hrtime.bigint() - start));
}
console.log(best / 1e9);)";
  return parse_number(
      trim(run_command({"node", "--input-type=module", "-e", script, std::filesystem::absolute(prefix).string(),
                        tile.string(), deep_alpha ? "8" : "4"})
               .output));
}

void race_tile_decoding() {
  std::vector<double> times, ratios;
  for (const auto& [name, deep_alpha] : {std::pair("jadeforest/World/Maps/jadeforest/jadeforest_36_31.adt", true),
                                         std::pair("wowser/World/Maps/continent/continent_42_29.adt", false),
                                         std::pair("kalimdor5x5/World/Maps/kalimdor/kalimdor_36_47.adt", false)}) {
    const Path path = corpus() / "wow" / name;
    if (!std::filesystem::exists(path)) return skipped("Decode a real tile", "OROGEN_CORPUS is absent");
    const wow::TileFiles files{{read_file(path), name}};
    times.push_back(measure([&] { wow::read_adt(files); }).cpu_seconds);
    if (const std::optional<double> peer = peer_seconds(path, deep_alpha)) ratios.push_back(*peer / times.back());
  }
  figure("Decode a real tile with its alpha maps, mean of three", geometric_mean(times) * 1e3, "ms");
  if (ratios.empty()) return skipped("... against @wowserhq/format", "OROGEN_NODE_PREFIX is not set");
  at_least("... against @wowserhq/format", geometric_mean(ratios), 6, "x");
}

double resident_mib() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages / 256;
}

void fly_across(std::string_view work, const Path& wdt, const OpenOptions& options) {
  Report report;
  const HeadlessContext context;
  MapView view(report);
  const OpenMap open = open_map(wdt, options, report);
  view.size = {320, 180};
  view.show(open, open.map->scene(report));
  const Box bounds = view.scene().bounds;
  view.camera = {{bounds.min.x + 1, bounds.centre().y + 200, 160}, 0, 15};
  view.draw_unseen();
  constexpr int frames = 640;
  std::vector<double> costs;
  std::array<double, 4> peaks{};  // In each quarter of the way; the cache fills during the second.
  for (int frame = 0; frame < frames; ++frame) {
    view.camera.eye.x = glm::mix(bounds.min.x, bounds.max.x, (static_cast<float>(frame) + 0.5F) / frames);
    view.draw_live();
    view.renderer().finish();
    costs.push_back(view.streaming_time().count() * 1e3);
    peaks.at(frame * 4 / frames) = std::max(peaks.at(frame * 4 / frames), resident_mib());
  }
  std::ranges::sort(costs);
  at_most(fmt::format("{}: streaming in the worst frame, wall time", work), costs.back(), 4, "ms");
  figure("... in the frame that 99% do not pass", costs[frames * 99 / 100], "ms");
  at_most("... memory in the last quarter over that in the second", peaks[3] / peaks[1], 1.15, "x");
}

// From the ground and from the air, each way.
void time_objects() {
  const Path wdt = corpus() / "wow-objects/data/World/Maps/shadowmoonvalley2/shadowmoonvalley2.wdt";
  if (!std::filesystem::exists(wdt)) return skipped("A frame with a real tile's objects", "OROGEN_CORPUS is absent");
  Report report;
  const HeadlessContext context;
  MapView view(report);
  const OpenMap open = open_map(wdt, {}, report);
  view.size = {1280, 720};
  view.show(open, open.map->scene(report));
  const auto frame_seconds = [&](bool with_objects) {
    view.settings.render.entities = with_objects;
    return measure([&] {
             view.draw_unseen();
             view.renderer().finish();
           })
        .cpu_seconds;
  };
  std::vector<double> ratios;
  for (const Camera& camera : {Camera{{-156, 986, 97}, 120, 15}, Camera{{-243, 617, 92}, 240, 15},
                               Camera{{-152, 790, 94}, 0, 15}, Camera{{-450, 800, 260}, 0, 30}}) {
    view.camera = camera;
    ratios.push_back(frame_seconds(true) / frame_seconds(false));
  }
  at_most("A frame with a real tile's objects over the bare ground's, mean of four", geometric_mean(ratios), 2.5, "x");
  figure("... in the worst of those views", std::ranges::max(ratios), "x");
}

// A map of real models, which come and go with the tiles.
void fly_through_woods() {
  const Path data = corpus() / "wow-objects/data";
  if (!std::filesystem::exists(data)) return skipped("Fly through real models", "OROGEN_CORPUS is absent");
  Report report;
  std::set<std::string> models;
  for (const Object& object : open_map("shadowmoonvalley2", {.data = {data}}, report).map->objects(report)) {
    if (object.bounds && object.kind == ObjectKind::doodad && models.size() < 24) models.insert(object.name);
  }
  const Path wdt = scratch() / "woods/woods.wdt";
  std::vector<std::string> words{"generate", "3*fbm(x/90.0, y/90.0, 3) + 6", "--cells", "384x2048", "-o", wdt.string()};
  for (std::string model : models) {
    std::ranges::replace(model, '\\', '/');
    words.insert(words.end(), {"--do", fmt::format("scatter \"{}\" spacing=18", model)});
  }
  run_orogen(words);
  fly_across("Fly through 3x16 tiles of real models", wdt, {.data = {data}});
}

void measure_patch_growth() {
  const auto patch = [](const char* cells) {
    return run_orogen({"generate", continent, "--cells", cells, "--sea-level", "0", "--name", "Isle", "-o",
                       (scratch() / "patch-X.MPQ").string()});
  };
  const Cost small = patch("512x512");
  const Cost large = patch("2048x1280");
  figure("A patch of 160 tiles", large.cpu_seconds, "s");
  at_most("... time against 16 tiles", large.cpu_seconds / small.cpu_seconds, 12, "x");
  at_most("... peak memory against 16 tiles", large.peak_mib / small.peak_mib, 1.5, "x");
}

void measure_tile_growth() {
  const auto wdt = [](std::string_view name) { return (scratch() / fmt::format("{0}/{0}.wdt", name)).string(); };
  const auto generate = [&](const char* name, const char* cells) {
    return run_orogen({"generate", continent, "--cells", cells, "--sea-level", "0", "-o", wdt(name)});
  };
  const auto edit = [&](const char* name) {
    return run_orogen({"edit", wdt(name), "--formula", "z*1.1 + xt", "-o", wdt("edited")});
  };
  const auto paint = [&](const char* name) {
    return run_orogen({"edit", wdt(name), "--do", "paint gravel strength=0.3", "-o", wdt("edited")});
  };
  const auto turn = [&](const char* name) {
    return run_orogen({"edit", wdt(name), "--do", "turn 180", "-o", wdt("edited")});
  };
  const auto compare = [](std::string_view work, const Cost& small, const Cost& large) {
    figure(fmt::format("{}, 160 tiles", work), large.cpu_seconds, "s");
    at_most("... time against 16 tiles", large.cpu_seconds / small.cpu_seconds, 12, "x");
    at_most("... peak memory against 16 tiles", large.peak_mib / small.peak_mib, 1.5, "x");
  };
  compare("generate", generate("small", "512x512"), generate("large", "2048x1280"));
  compare("edit", edit("small"), edit("large"));
  compare("paint", paint("small"), paint("large"));
  compare("turn", turn("small"), turn("large"));

  Report report;
  const auto open_seconds = [&] { return measure([&] { open_map(wdt("small"), {}, report); }).cpu_seconds; };
  const double few = open_seconds();
  wow::Wdt all{wow::Wdt::flag_deep_alpha};
  for (int i = 0; i < wow::map_tiles * wow::map_tiles; ++i)
    all.tiles.push_back({i / wow::map_tiles, i % wow::map_tiles});
  write_file(wdt("small"), wow::write_wdt(all));
  figure("Open a map that lists 16 tiles", few * 1e3, "ms");
  at_most("... extra time when it lists all 4096", (open_seconds() - few) * 1e3, 0.5, "ms");

  generate("wide", "2048x2048");
  fly_across("Fly across 16x16 tiles", wdt("wide"), {});
}

const Registration wow_benchmark("wow", [] {
  race_tile_decoding();
  measure_tile_growth();
});
const Registration wow_objects_benchmark("wow-objects", [] {
  time_objects();
  fly_through_woods();
});
const Registration wow_patch_benchmark("wow-patch", measure_patch_growth);

}  // namespace
}  // namespace orogen::bench
