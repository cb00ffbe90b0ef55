// Everything that the controls and the panels both act on.
#pragma once

#include "console/console.h"
#include "editor/toolbox.h"
#include "viewer/navigator.h"
#include "viewer/thumbnails.h"
#include "viewer/window.h"

namespace orogen::viewer {

using namespace editor;

enum class Panel { console, settings, keys, reference, history, check };
// Only Windows' dialogs need to know that a folder is wanted.
enum class FileTask { none, open, save_as, export_to, save_script, open_folder };

// What lies under the cursor.
struct Pointed {
  Vec3 position{0};
  std::string surface;
  std::optional<LiquidLevel> liquid;
};

struct QueuedCommand {
  std::string text;
  bool is_typed = false;  // In the window, by someone who can be asked.
};

// In a browser, files are picked on the page, and whatever is written in the working folder becomes a download.
struct Page {
  // In the working folder, wherever the name leads.
  static Path download_path(const Path& name);

  std::function<void(bool are_data)> ask_for_files;
  std::function<void()> copy_link;
};

struct Desk final : Editing {
  Desk(glm::ivec2 size, OpenOptions options, const Path& preferences_path);

  [[nodiscard]] bool is_open(Panel panel) const { return std::ranges::find(panels, panel) != panels.end(); }
  [[nodiscard]] bool has_side_panel() const { return panels.size() > (is_open(Panel::console) ? 1 : 0); }
  [[nodiscard]] bool has_dialog() const;
  void toggle(Panel panel);
  // Does it now, or once the user has saved or agreed to lose what is unsaved.
  void guard(std::function<void()> action);
  void quit();
  void save_here(std::function<void()> then = {});
  void choose_file(FileTask task, std::function<void()> then = {});
  void drop(const Path& path);
  // For a copy of the map in another folder.
  [[nodiscard]] Path name_to_save_as() const;
  void pick_tool(ToolId id);

  // For the console.
  void open(const Path& map) override;
  void reload() override;
  [[nodiscard]] const History* history() const override;
  void change(Change change) override { workbench.change("Editing", std::move(change)); }
  void save(const std::optional<Path>& path) override;

  // Commands run one by one, each when the last has finished loading.
  void queue_commands(std::string_view text, bool is_typed = false);
  // Its pixels are the window's points.
  [[nodiscard]] Lens lens() const;
  // The ground at a point of the picture.
  [[nodiscard]] std::optional<Pointed> pointed_at(Vec2 pixel);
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
  Toolbox toolbox{workbench, log};
  Thumbnails thumbnails{log};
  Jobs checks{log};
  Jobs listings{log};

  std::optional<Page> page;

  bool has_scene = false;
  bool scene_changed = false;
  bool warming_up = false;
  std::optional<ViewOptions> first_view;
  std::deque<QueuedCommand> commands;

  std::vector<Panel> panels;  // Open ones, the newest last.
  bool shows_minimap = false;
  bool shows_start = false;
  bool folds_tool = false;
  std::vector<JournalContents> recoverable;
  FileTask file_task = FileTask::none;
  std::function<void()> after_file;  // Once the chosen one is written.
  std::function<void()> guarded_action;

  std::string formula;         // The field's text.
  bool shows_formula = false;  // Over a map; the plane always has it.
  bool focus_formula = false;
  bool leave_field = false;
  std::optional<Pointed> pointed;
  std::string aimed;  // The surface under the crosshair.
  float frame_seconds = 0;

 private:
  void show(const Shown& shown, bool is_new);

  GridFrame shown_frame_;
  GridSize shown_cells_;
  uint64_t formula_serial_ = 0;
};

}  // namespace orogen::viewer
