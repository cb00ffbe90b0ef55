// The editor with no window: a workbench, its tools, and a camera that looks straight down.
#pragma once

#include "editor/toolbox.h"
#include "support/support.h"
#include "world/catalog.h"
#include "world/games.h"

namespace orogen::editor {

class Editor : public testing::Test {
 protected:
  Editor() { restart(); }

  // As after a crash: nothing is closed.
  void restart() {
    tools.reset();
    work = std::make_unique<Workbench>(
        options, preferences, log, folder / "work",
        [this](const Shown& shown, bool is_new) { shows.push_back({shown, is_new, work->is_sketch()}); });
    tools = std::make_unique<Toolbox>(*work, log);
  }
  void settle() {
    for (tools->update(); work->jobs.busy(); tools->update()) work->poll(std::chrono::milliseconds(50));
  }
  // Level grass, two cells high.
  Path new_map(const std::string& name, int cells = 32) {
    Path path = folder / name;
    ShapeOptions shape{.cells = GridSize{cells, cells}, .scripts = {{"paint grass"}}};
    if (path.extension() == ".txt") shape.cell_size = 1;  // As a campaign map is read.
    generate("2", path, shape, report);
    return path;
  }
  void open(const Path& path) {
    work->open(path);
    settle();
  }
  void run(const std::string& steps) {
    work->run("Editing", steps);
    settle();
  }

  // Places are in cells from the middle of the map.
  [[nodiscard]] DVec2 place(DVec2 cells) const {
    return ground().frame().to_world(Extent::of(ground().map().cells()).middle() + cells);
  }
  [[nodiscard]] Lens lens() const {
    const SceneInfo& scene = work->shown().scene->info();
    Camera camera = top_camera(scene.bounds, scene.north_yaw, 1);
    camera.eye.z = static_cast<float>(60 * ground().cell());
    return {camera, Vec2(1000)};
  }
  [[nodiscard]] Pointer pointer(DVec2 cells, Held held = {}) const {
    return {lens(), lens().pixel_of(DVec3(place(cells), 0)).value(), held};
  }
  void drag(std::initializer_list<DVec2> path, Held held = {}) {
    tools->press(pointer(*path.begin(), held));
    for (const DVec2 point : path) {
      tools->move(pointer(point, held));
      settle();
    }
    tools->release();
    settle();
  }
  void draw(ToolId tool, std::initializer_list<DVec2> path, Held held = {}) {
    tools->pick(tool);
    drag(path, held);
  }

  [[nodiscard]] const Ground& ground() const { return *tools->ground(); }
  [[nodiscard]] const History& history() const { return *work->current().history; }
  [[nodiscard]] double height(DVec2 cells) const { return ground().height(place(cells)) / ground().cell(); }
  [[nodiscard]] Probe probe(DVec2 cells) const { return ground().probe(place(cells)); }
  [[nodiscard]] std::vector<Object> objects_near(DVec2 cells, double reach = 0.3) const {
    return ground().map().objects_in(Extent::around(ground().frame().to_cell(place(cells)), reach), ground().report());
  }
  std::string said(Tone least = Tone::warning) {
    log.collect();
    std::string text;
    for (const LogLine& line : log.lines()) text += line.tone >= least ? line.text + "\n" : "";
    return text;
  }

  struct Show {
    Shown shown;
    bool is_new;
    bool is_sketch;
  };
  test::ScratchFolder folder;
  Report report;
  OpenOptions options;
  Preferences preferences{Path(), report};
  Log log;
  std::vector<Show> shows;
  std::unique_ptr<Workbench> work;
  std::unique_ptr<Toolbox> tools;
};

}  // namespace orogen::editor
