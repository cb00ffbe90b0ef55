// Editing: what a dab costs beside a whole edit, late in a session, and in memory.
#include <malloc.h>

#include <random>

#include "api/access.h"
#include "harness.h"
#include "orogen/steps.h"
#include "scene/streamer.h"

namespace orogen::bench {
namespace {

struct EditedGame {
  std::string name;
  std::string file;
  int small_cells;
  int large_cells;
};

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double heap_mib() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
}

// The same hills at any size, since x and y count cells from the middle.
Path land_of(const EditedGame& game, int cells) {
  const Path path = scratch() / fmt::format("dabs{}", cells) / game.file;
  // Mount&Blade's faces are then as large on both maps.
  run_orogen({"generate", "3*sin(x/5.0)*cos(y/7.0) + 1", "--sea-level", "0", "--paint", "grass: z > 0.5", "--paint",
              "forest: z > 3", "--cells", fmt::format("{0}x{0}", cells), "--cell-size",
              game.name == "Mount&Blade" ? "1.5" : "128", "-o", path});
  return path;
}

// A map with its scene loaded, as in the viewer, but with no drawing.
class Session {
 public:
  explicit Session(const Path& path) : history_(World::open(path, {}, report_)) { load_scene(); }

  void load_scene() {
    scene_ = map().scene(report_);
    streamer_ = std::make_unique<Streamer>(scene_, report_);
    streamer_->cover(scene_->info().bounds, {});
    streamer_->settle();
  }

  void run(const std::string& step) { history_.run(step, report_); }

  void show() {
    scene_ = map().scene_after(*scene_, report_);
    streamer_->update(scene_);
  }

  // Within 24 cells of the middle.
  std::string next_dab(int radius) {
    const auto offset = [&] { return static_cast<double>(random_() % 4800) / 100 - 24; };
    const double east = offset();
    const DVec2 place = map().frame().to_world(Extent::of(map().cells()).middle() + DVec2(east, offset()));
    return fmt::format("raise {} at={},{} radius={}", random_() % 2 == 0 ? 0.1 : -0.1, place.x, place.y, radius);
  }

  // The median of that many, from step to new scene.
  double dab_seconds(int count, bool shows = true) {
    std::vector<double> times;
    for (int i = 0; i < count; ++i) {
      const std::string step = next_dab(4);
      const double start = cpu_seconds();
      run(step);
      if (shows) show();
      times.push_back(cpu_seconds() - start);
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
  }

 private:
  [[nodiscard]] const Map& map() const { return *WorldAccess::open(history_.world()).map; }

  Report report_;
  History history_;
  SceneRef scene_;
  std::unique_ptr<Streamer> streamer_;
  std::mt19937 random_{1};
};

void measure_dabs(const EditedGame& game) {
  const Path large = land_of(game, game.large_cells);
  const double small_dab = Session(land_of(game, game.small_cells)).dab_seconds(100);
  Session session(large);
  const double first_dabs = session.dab_seconds(100);
  session.dab_seconds(800);
  const double last_dabs = session.dab_seconds(100);

  const double start = cpu_seconds();
  session.run("height \"z + 0.1*sin(x/3.0)\"");
  session.load_scene();
  const double whole = cpu_seconds() - start;

  figure(game.name + ": a dab of radius 4, from step to new scene", first_dabs * 1e3, "ms");
  at_least(fmt::format("  a whole edit and scene of {0}x{0}, against that", game.large_cells), whole / first_dabs, 100,
           "x");
  at_most(fmt::format("  against the same dab on {0}x{0}", game.small_cells), first_dabs / small_dab, 1.5, "x");
  at_most("  the last hundred of 1,000 dabs against the first", last_dabs / first_dabs, 1.2, "x");
}

void measure_undo_memory(const EditedGame& game) {
  const Path path = land_of(game, game.large_cells);
  const double empty = heap_mib();
  Report report;
  // A map that is read as it is needed is a copy only once all of it has been.
  const World world = World::open(path, {}, report);
  for (const Layer layer : world.layers()) std::ignore = world.read(layer, {0, 0, world.cells()}, report);
  const double copy = heap_mib() - empty;

  Session session(path);
  session.dab_seconds(20, false);
  const double before = heap_mib();
  session.dab_seconds(1000, false);
  figure("  memory for 1,000 undo steps", heap_mib() - before, "MiB");
  at_most("  against a second copy of the map", (heap_mib() - before) / copy, 1, "x");
}

void run_editing() {
  for (const EditedGame& game : {EditedGame{"Warcraft III", "land.w3x", 64, 480},
                                 {"WoW", "World/Maps/land/land.wdt", 128, 512},
                                 {"Mount&Blade", "map.txt", 64, 480}}) {
    measure_dabs(game);
    measure_undo_memory(game);
  }
}

const Registration editing_benchmark("editing", run_editing);

}  // namespace
}  // namespace orogen::bench
