// A frame over ten times the trees.
#include "harness.h"
#include "orogen/value.h"

namespace orogen::bench {
namespace {

struct ForestFrame {
  double trees = 0;
  double seconds = 0;
};

// From the forest's southern edge, a few trees high, with all of its depth in view.
ForestFrame frame_over_forest(int cells) {
  const Path map = scratch() / "forest.w3x";
  run_orogen({"generate", "0", "--cells", fmt::format("{0}x{0}", cells), "--do", "paint grass", "--do",
              "scatter trees spacing=1", "-o", map});
  const auto render = [&](int frames) {
    return run_orogen({"render", map, "--eye", fmt::format("0,{},1500", -64 * cells), "--yaw", "90", "--pitch", "18",
                       "--frames", std::to_string(frames), "-o", scratch() / "forest.png"})
        .cpu_seconds;
  };
  constexpr int frames = 8;
  const Value info = Value::from_json(run_orogen({"info", map, "--json"}).output, "info");
  return {info["details"]["doodads"].number(), (render(frames + 1) - render(1)) / frames};
}

void run_forest() {
  const ForestFrame small = frame_over_forest(128);
  const ForestFrame large = frame_over_forest(416);
  figure(fmt::format("a frame over a forest of {} trees", small.trees), small.seconds * 1e3, "ms");
  at_most(fmt::format("  over one of {}", large.trees), large.seconds / small.seconds, 2, "x");
}

const Registration forest_benchmark("forest", run_forest);

}  // namespace
}  // namespace orogen::bench
