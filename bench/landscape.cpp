// The functions of the grid, beside FastScape and RichDEM; and noise, beside the release.
#include "core/output.h"
#include "core/parallel.h"
#include "core/text.h"
#include "harness.h"
#include "landscape/drainage.h"
#include "landscape/erode.h"
#include "landscape/mountains.h"
#include "orogen/formula.h"

namespace orogen::bench {
namespace {

constexpr int small_land = 512;  // Cells a side.
constexpr int large_land = 2048;

double vertices_of(int cells) { return (cells + 1.0) * (cells + 1.0); }

Raster raster_of(const char* formula, int cells) {
  Report report;
  Raster raster({cells, cells});
  std::vector<double> values(raster.size());
  Formula::parse(formula, report).evaluate(raster.cells, {0, 0, raster.cells}, values);
  std::ranges::transform(values, raster.values.begin(), [](double value) { return static_cast<float>(value); });
  return raster;
}

// What a script of bench/peers prints, with the Python that scripts/bench installs; nothing without that.
std::optional<double> peer_seconds(std::vector<std::string> arguments) {
  const char* python = std::getenv("OROGEN_PEER_PYTHON");
  if (python == nullptr) return std::nullopt;
  arguments.insert(arguments.begin(), {python, "bench/peers/landscape.py"});
  return parse_number(split_lines(trim(run_command(arguments).output)).back());
}

void against_peer(std::string_view work, std::optional<double> peer, const Cost& ours, double target) {
  if (peer) {
    at_least(work, *peer / ours.cpu_seconds, target, "x");
  } else {
    skipped(work, "OROGEN_PEER_PYTHON names no Python with the peers");
  }
}

Cost mountains_cost(int cells) {
  const Raster uplift({cells, cells}, 0.1F * static_cast<float>(cells));
  Report report;
  return measure([&] { landscape::mountains(uplift, 0, report); });
}

Cost erosion_cost(int cells) {
  const Raster heights = raster_of("0.1*xx*fbm(2*xt, 2*yt, 8)", cells);
  const Raster amounts(heights.cells, 1);
  Report report;
  return measure([&] { landscape::erosion(heights, amounts, 0, report); });
}

// Returns the costs on one thread, of the small land and the large one.
std::array<Cost, 2> measure_scaling(std::string_view name, const char* formula, Cost (*cost_of)(int cells)) {
  set_thread_limit(1);
  const std::array costs{cost_of(small_land), cost_of(large_land)};
  set_thread_limit(2);
  const Cost on_two = cost_of(large_land);
  const double peak_mib = run_orogen({"eval", formula, "--cells", fmt::format("{0}x{0}", large_land)}).peak_mib;

  figure(fmt::format("{} at 513x513, one thread", name), costs[0].cpu_seconds, "s");
  figure("  at 2049x2049", costs[1].cpu_seconds, "s");
  at_most("  sixteen times the cells, in time", costs[1].cpu_seconds / costs[0].cpu_seconds, 22, "x");
  at_most("  peak memory of the whole process, for each vertex", peak_mib * (1 << 20) / vertices_of(large_land), 64,
          "B");
  at_least("  two threads against one, wall time", costs[1].wall_seconds / on_two.wall_seconds, 1.5, "x");
  return costs;
}

void measure_flow() {
  const Raster heights = raster_of("200*fbm(2*xt, 2*yt, 8)", large_land);
  const Path file = scratch() / "heights.r32";
  write_file(file, ByteView(reinterpret_cast<const uint8_t*>(heights.values.data()), heights.size() * sizeof(float)));
  set_thread_limit(1);
  const Cost ours = measure([&] { landscape::flow(heights); });
  figure("flow at 2049x2049, hollows included, one thread", ours.cpu_seconds, "s");
  against_peer("  against RichDEM's fill and D8 accumulation", peer_seconds({"richdem", file}), ours, 3);
}

void measure_noise() {
  const std::vector<std::string> line{"eval", "fbm(8*xt, 8*yt, 6)", "--cells", "4096x4096", "--threads", "1"};
  const Cost ours = run_orogen(line);
  figure("fbm of 6 octaves, for each vertex", ours.cpu_seconds * 1e9 / vertices_of(4096), "ns");
  const char* released = std::getenv("OROGEN_RELEASED");
  if (released == nullptr) {
    skipped("  against the release", "OROGEN_RELEASED names no earlier program");
    return;
  }
  std::vector<std::string> peer_line = line;
  peer_line.insert(peer_line.begin(), released);
  at_least("  against the release", run_command(peer_line).cpu_seconds / ours.cpu_seconds, 2, "x");
}

void run_landscape() {
  const std::array<Cost, 2> ranges = measure_scaling("mountains", "mountains(200)", mountains_cost);
  against_peer("  against FastScape at 513x513", peer_seconds({"fastscape", "513"}), ranges[0], 8);
  against_peer("  against FastScape at 2049x2049", peer_seconds({"fastscape", "2049"}), ranges[1], 25);
  measure_scaling("erode", "erode(200*fbm(2*xt, 2*yt, 8), 1)", erosion_cost);
  measure_flow();
  measure_noise();
  set_thread_limit(0);
}

const Registration landscape_benchmark("landscape", run_landscape);

}  // namespace
}  // namespace orogen::bench
