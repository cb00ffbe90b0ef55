// Everything that the controls and the panels both act on.
#pragma once

#include "console/console.h"
#include "viewer/navigator.h"
#include "viewer/window.h"
#include "viewer/workbench.h"

namespace orogen::viewer {

enum class Panel { console, settings, keys, reference };
enum class FileTask { none, open, save_as, export_to };

// What lies under the cursor.
struct Pointed {
  Vec3 position{0};
  std::string surface;
  std::optional<LiquidLevel> liquid;
};

struct Desk final : Editing {
  Desk(glm::ivec2 size, OpenOptions options, const Path& preferences_path);

  [[nodiscard]] bool is_open(Panel panel) const { return std::ranges::find(panels, panel) != panels.end(); }
  void toggle(Panel panel);
  // Does it now, or once the user has agreed to lose what is unsaved.
  void guard(std::function<void()> action);
  void save_here();

  // For the console.
  void open(const Path& map) override;
  [[nodiscard]] const History* history() const override;
  void change(Change change) override { workbench.change("Editing", std::move(change)); }
  void save(const std::optional<Path>& path) override { workbench.save(path.value_or(workbench.file())); }

  // Commands run one by one, each when the last has finished loading.
  void queue_commands(std::string_view text);
  // The ground at a point of the picture, given in -1..1.
  [[nodiscard]] std::optional<Pointed> pointed_at(Vec2 point);
  // The `orogen render` line that gives the current view.
  [[nodiscard]] std::string render_command() const;
  void copy(const std::string& text, std::string_view what);

  Log log;
  Report report;
  Preferences preferences;
  Window window;
  MapView view;
  Console console;
  Navigator navigator;
  Workbench workbench;

  bool has_scene = false;
  bool scene_changed = false;
  bool warming_up = false;
  std::optional<ViewOptions> first_view;
  std::deque<TypedCommand> commands;

  std::vector<Panel> panels;  // Open ones, the newest last.
  FileTask file_task = FileTask::none;
  std::function<void()> guarded_action;
  std::string formula;  // The field's text.
  bool focus_formula = false;
  bool leave_field = false;
  std::optional<Pointed> pointed;
  std::string aimed;  // The surface under the crosshair.
  float frame_seconds = 0;

 private:
  void show(const OpenMap& map, const SceneRef& scene, bool is_new);
};

}  // namespace orogen::viewer
