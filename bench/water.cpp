// The engine's water beside each map's own, on the reference views that show water.
#include "core/math.h"
#include "core/text.h"
#include "harness.h"

namespace orogen::bench {
namespace {

// The arguments of `render` for each such view.
std::vector<std::vector<std::string>> water_views() {
  std::vector<std::vector<std::string>> views;
  const std::string table = read_text_file(corpus() / "q3/frames/views.tsv");
  for (const std::string_view line : split_lines(table)) {
    const std::vector<std::string_view> cells = split(line, '\t');
    if (cells.size() < 12 || cells[0].find("water") == std::string_view::npos) continue;
    views.push_back({"render", std::string(cells[1]), "--data", openarena().string(), "--eye",
                     fmt::format("{},{},{}", cells[2], cells[3], cells[4]), "--yaw", std::string(cells[5]), "--pitch",
                     std::string(cells[6]), "--fov", std::string(cells[7]), "-o", (scratch() / "water.png").string()});
  }
  return views;
}

struct WaterCost {
  double first_picture = infinity;  // Wall seconds.
  double frame = 0;                 // CPU seconds.
};

WaterCost water_cost(std::vector<std::string> arguments, const std::string& setting) {
  constexpr int more_frames = 30;
  arguments.insert(arguments.end(), {"--set", setting});
  WaterCost cost;
  double one = infinity;
  double many = infinity;
  for (int run = 0; run < 4; ++run) {  // The first fills the driver's cache of shaders.
    const Cost measured = run_orogen(arguments);
    cost.first_picture = std::min(cost.first_picture, measured.wall_seconds);
    one = std::min(one, measured.cpu_seconds);
  }
  arguments.insert(arguments.end(), {"--frames", std::to_string(1 + more_frames)});
  for (int run = 0; run < 2; ++run) many = std::min(many, run_orogen(arguments).cpu_seconds);
  cost.frame = (many - one) / more_frames;
  return cost;
}

void measure_water() {
  if (openarena().empty() || !std::filesystem::exists(corpus())) {
    skipped("Engine water", "it needs OpenArena and the corpus");
    return;
  }
  std::array<std::vector<double>, 3> frames;
  std::vector<double> first_pictures;
  for (const std::vector<std::string>& view : water_views()) {
    const WaterCost own = water_cost(view, "r_water=0");
    for (int quality = 1; quality <= 3; ++quality) {
      const WaterCost ours = water_cost(view, fmt::format("r_water_quality={}", quality));
      frames[quality - 1].push_back(ours.frame / own.frame);
      if (quality == 2) first_pictures.push_back(ours.first_picture / own.first_picture);
    }
  }
  constexpr std::array targets{1.15, 1.5, 2.0};
  for (size_t i = 0; i < frames.size(); ++i)
    at_most(fmt::format("Water quality {}: CPU a frame", i + 1), geometric_mean(frames[i]), targets[i], "x r_water 0");
  at_most("Water: time to the first picture", geometric_mean(first_pictures), 1.3, "x r_water 0");
}

const Registration water_benchmark("water", measure_water);

}  // namespace
}  // namespace orogen::bench
