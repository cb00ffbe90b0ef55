// The editor's brush: from a move of the mouse to new geometry, beside building that scene from nothing.
#include "editor/toolbox.h"
#include "harness.h"
#include "scene/streamer.h"

namespace orogen::bench {
namespace {

// All threads.
double cpu_spent_on(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double percentile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values[static_cast<size_t>(share * static_cast<double>(values.size() - 1))];
}

// All that the window does but draw, with the camera over the middle of the map.
class UnseenEditor {
 public:
  explicit UnseenEditor(const Path& path) {
    work_.open(path);
    settle();
    tools_.pick(editor::ToolId::raise);
    tools_.brush.radius = 8;
    tools_.brush.strength = 0.1;
  }

  void build_from_nothing() {
    Streamer streamer(work_.shown().open.map->scene(report_), report_);
    load(streamer);
  }
  // In cells from the middle.
  void press(DVec2 cells, bool lowers) {
    tools_.press(pointer(cells, lowers));
    settle();
  }
  void move(DVec2 cells) {
    tools_.move(pointer(cells, false));
    settle();
  }
  void release() { tools_.release(); }
  void undo() {
    work_.undo();
    settle();
  }

 private:
  void settle() {
    for (tools_.update(); work_.jobs.busy(); tools_.update()) work_.poll(std::chrono::seconds(1));
  }
  void load(Streamer& streamer) const {
    streamer.follow(work_.shown().scene->info().bounds.centre(), {});
    streamer.settle();
  }
  void show(const editor::Shown& shown) {
    if (streamer_ && streamer_->update(shown.scene)) return;
    streamer_ = std::make_unique<Streamer>(shown.scene, report_);
    load(*streamer_);
  }
  [[nodiscard]] editor::Pointer pointer(DVec2 cells, bool lowers) const {
    const GridFrame frame = work_.shown().frame();
    const DVec2 middle = Extent::of(work_.cells()).middle();
    const Vec3 eye = DVec3(frame.to_world(middle - DVec2(0, 80)), 120 * frame.cell_size);
    const editor::Lens lens(camera_looking_at(eye, DVec3(frame.to_world(middle), 0), 75), {1280, 720});
    return {lens, lens.pixel_of(DVec3(frame.to_world(middle + cells), 0)).value(), {.control = lowers}};
  }

  Report report_;
  OpenOptions options_;
  editor::Preferences preferences_{Path(), report_};
  editor::Log log_;
  std::unique_ptr<Streamer> streamer_;
  editor::Workbench work_{options_, preferences_, log_, scratch() / "work",
                          [this](const editor::Shown& shown, bool) { show(shown); }};
  editor::Toolbox tools_{work_, log_};
};

void measure_brush(const std::string& game, const std::string& file, int cells, const std::string& cell_size,
                   const std::string& sea_level = "-1") {
  const Path path = scratch() / "brush" / file;
  run_orogen({"generate", "3*sin(x/5.0)*cos(y/7.0) + 1", "--sea-level", sea_level, "--cells",
              fmt::format("{0}x{0}", cells), "--cell-size", cell_size, "-o", path});
  UnseenEditor session(path);
  const double whole = cpu_spent_on([&] { session.build_from_nothing(); });

  // Each move is a quarter of the radius, and so brings a new dab.
  std::vector<double> moves;
  for (int stroke = 0; stroke < 10; ++stroke) {
    const auto place = [&](int move) { return DVec2(2.05 * move - 51, 11 * stroke - 50 + 4 * std::sin(move / 6.0)); };
    session.press(place(0), stroke % 2 == 1);
    for (int move = 1; move <= 50; ++move) moves.push_back(cpu_spent_on([&] { session.move(place(move)); }));
    session.release();
  }
  const double long_undo = cpu_spent_on([&] { session.undo(); });
  std::vector<double> undos;
  for (int dab = 0; dab < 200; ++dab) {
    session.press(DVec2(dab * 37 % 101, dab * 59 % 103) - 50.0, false);
    session.release();
    undos.push_back(cpu_spent_on([&] { session.undo(); }));
  }
  figure(fmt::format("{0}, {1}x{1}: the scene from nothing", game, cells), whole * 1e3, "ms");
  figure("  a move of a brush of radius 8, median", percentile(moves, 0.5) * 1e3, "ms");
  at_least("  the scene against a move, 99th percentile", whole / percentile(moves, 0.99), 50, "x");
  at_least("  the scene against undoing a dab, 99th percentile", whole / percentile(undos, 0.99), 50, "x");
  figure("  undoing a stroke of 100 cells", long_undo * 1e3, "ms");
}

void run_brush() {
  measure_brush("Warcraft III", "land.w3x", 480, "128");
  measure_brush("WoW", "World/Maps/land/land.wdt", 640, "4.16667");
  measure_brush("Mount&Blade", "map.txt", 480, "1");
  // With no shore, the brush need not cut the mesh along a new one.
  measure_brush("Mount&Blade with no sea", "map.txt", 480, "1", "-9");
}

const Registration brush_benchmark("brush", run_brush);

}  // namespace
}  // namespace orogen::bench
