// Warcraft III: a melee map beside a plain one, and a dab of cliff beside a dab of height.
#include "games/wc3/edit/pathing.h"
#include "games/wc3/game.h"
#include "games/wc3/map.h"
#include "harness.h"
#include "orogen/steps.h"

namespace orogen::bench {
namespace {

// CPU seconds, as the mean of several seeds: some need more layouts drawn than others.
double generating_seconds(const std::string& cells, const std::vector<std::string>& steps) {
  constexpr int seeds = 12;
  double sum = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    std::vector<std::string> words{
        "generate", "0", "--cells", cells, "--seed", std::to_string(seed), "-o", scratch() / "melee.w3x"};
    for (const std::string& step : steps) words.insert(words.end(), {"--do", step});
    sum += run_orogen(words).cpu_seconds;
  }
  return sum / seeds;
}

double seconds_of_dab(const World& world, const std::string& verb) {
  Report report;
  return measure([&] { History(world).run(verb + " at=300,200 radius=4 fade=0", report); }).cpu_seconds;
}

// Our bakes of the bare ground beside the members that the World Editor saved, which also hold doodads.
void measure_bakes(const Path& path) {
  using namespace wc3;
  if (!std::filesystem::exists(path)) return skipped(path.filename().string(), "OROGEN_CORPUS is absent");
  Report report;
  const MapRef map = game().open(path, {}, {}, report);
  const Version& version = *version_of(*map);
  const Bytes ours = bake_pathing(version.ground).bytes;
  const Bytes theirs = current_pathing(version).bytes;
  const Bytes cast = bake_shadows(version.ground.land).bytes;
  const Bytes& shadows = version.follower(member::shadows)->file->bytes;
  const auto percent = [&](const auto& holds, const auto& among) {
    double count = 0;
    double all = 0;
    for (size_t i = 0; i < ours.size(); ++i) {
      all += among(i) ? 1 : 0;
      count += among(i) && holds(i) ? 1 : 0;
    }
    return 100 * count / std::max(all, 1.0);
  };
  const auto is_in_play = [&](size_t i) { return (ours[i] & path_bit::no_flying) == 0; };
  const auto agreement = [&](uint8_t bit) {
    return percent([&](size_t i) { return ((ours[i] ^ theirs[i]) & bit) == 0; }, is_in_play);
  };
  const auto is_cast = [&](size_t i) { return cast[i] != 0; };
  const auto is_stored = [&](size_t i) { return shadows.at(i) != 0; };
  figure(path.filename().string() + ": playable samples that agree on walking", agreement(path_bit::no_walking), "%");
  figure("  on building", agreement(path_bit::no_building), "%");
  figure("  on boats", agreement(path_bit::not_water), "%");
  figure("  of our shadow, in the map's", percent(is_stored, is_cast), "%");
  figure("  of the map's shadow, in ours", percent(is_cast, is_stored), "%");
}

void run_melee() {
  for (const auto& [players, cells, most] : {std::tuple(2, "128x128", 5), {12, "256x256", 8}}) {
    const double melee = generating_seconds(cells, {fmt::format("melee {}", players)});
    figure(fmt::format("melee {} on {}, CPU time", players, cells), melee * 1e3, "ms");
    at_most("  against a plain generate", melee / generating_seconds(cells, {}), most, "x");
  }
  Report report;
  const World world = World::open(scratch() / "melee.w3x", {}, report);
  const double cliff = seconds_of_dab(world, "cliff 4");
  figure("a cliff dab of radius 4", cliff * 1e6, "us");
  at_most("  against a height dab", cliff / seconds_of_dab(world, "raise 0.5"), 3, "x");
  for (const char* name :
       {"wc3-melee/concealed_hill.w3x", "wc3-melee/ruins_of_azshara.w3x", "wc3-melee/tidehunters.w3x",
        "wc3-melee/white_shore.w3x", "wc3/maps/justice.w3x", "wc3/maps/shattered_exile.w3x"})
    measure_bakes(corpus() / name);
}

const Registration melee_benchmark("melee", run_melee);

}  // namespace
}  // namespace orogen::bench
