// Warcraft III: the first picture beside ioquake3's, and how drawing and editing grow with the map.
#include "games/wc3/stand_in.h"
#include "harness.h"
#include "orogen/value.h"

namespace orogen::bench {
namespace {

// The same hills at any size, since x and y count cells from the middle.
Path hills(int cells) {
  const Path path = scratch() / fmt::format("hills{}.w3x", cells);
  run_orogen({"generate", "3*sin(x/5.0)*cos(y/7.0) + 1", "--sea-level", "0", "--paint", "grass: z > 0.5", "--paint",
              "rock: slope > 0.55", "--cells", fmt::format("{0}x{0}", cells), "-o", path});
  return path;
}

// From the game's own camera: 1650 units from the middle, looking north and 56 degrees down.
std::vector<std::string> game_view(const Path& map, int frames) {
  return {"render",      map,        "--eye",
          "0,-923,1496", "--yaw",    "90",
          "--pitch",     "56",       "--fov",
          "70",          "--frames", std::to_string(frames),
          "--json",      "-o",       scratch() / "wc3.png"};
}

double frame_seconds(const Path& map) {
  constexpr int frames = 20;
  run_orogen(game_view(map, 1));
  return (run_orogen(game_view(map, frames + 1)).cpu_seconds - run_orogen(game_view(map, 1)).cpu_seconds) / frames;
}

// Of the second frame, as the first also draws the whole map's shadows.
double draw_calls(const Path& map) {
  return Value::from_json(run_orogen(game_view(map, 2)).output, "render")["stats"]["draw_calls"].number();
}

Cost quickest_of_three(const std::vector<std::string>& arguments) {
  const std::array costs{run_orogen(arguments), run_orogen(arguments), run_orogen(arguments)};
  return std::ranges::min(costs, {}, &Cost::wall_seconds);
}

void measure_real_maps() {
  const Path ponds = corpus() / "wc3/maps/ponds.w3x";
  if (!std::filesystem::exists(ponds)) return skipped("real Warcraft III maps", "OROGEN_CORPUS is absent");
  const Path picture = scratch() / "wc3.png";
  at_most("peak memory, drawing mcfc_480",
          run_orogen({"render", corpus() / "wc3/folders/mcfc_480", "-o", picture}).peak_mib, 351, "MiB");
  const std::optional<double> peer = ioquake3_first_picture();
  if (!peer) return skipped("first picture of ponds.w3x", "install the openarena package");
  wc3::stand_in::write_install(scratch() / "install");
  at_most("first picture of ponds.w3x, built-in art",
          quickest_of_three({"render", ponds, "-o", picture}).wall_seconds / *peer, 1, "x ioquake3");
  at_most("first picture of ponds.w3x, stand-in install",
          quickest_of_three({"render", ponds, "--data", scratch() / "install", "-o", picture}).wall_seconds / *peer, 1,
          "x ioquake3");
}

void run_warcraft() {
  const Path small = hills(64);
  const Path large = hills(480);
  at_most("a frame from the game's camera, 480x480", frame_seconds(large) / frame_seconds(small), 1.5, "x 64x64");
  figure("its draw calls, 480x480", draw_calls(large) / draw_calls(small), "x 64x64");
  const auto edit = [](const Path& map) {
    return quickest_of_three({"edit", map, "--formula", "z + sin(x/3.0)", "-o", scratch() / "edited.w3x"});
  };
  const Cost ninth = edit(hills(160));
  const Cost whole = edit(large);
  figure("edit of 480x480, CPU time", whole.cpu_seconds, "s");
  figure("edit of 480x480, peak memory", whole.peak_mib, "MiB");
  at_most("edit time at 9 times the cells", whole.cpu_seconds / ninth.cpu_seconds, 9, "x");
  at_most("edit memory at 9 times the cells", whole.peak_mib / ninth.peak_mib, 9, "x");
  measure_real_maps();
}

const Registration warcraft_benchmark("wc3", run_warcraft);

}  // namespace
}  // namespace orogen::bench
