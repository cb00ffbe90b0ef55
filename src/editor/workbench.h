// What is being worked on, with its history: the formula plane or a map. It knows nothing of the window.
#pragma once

#include "console/editing.h"
#include "editor/jobs.h"
#include "editor/keeper.h"
#include "editor/link.h"
#include "editor/preferences.h"

namespace orogen::editor {

// The work at one moment.
struct Version {
  std::optional<History> history;  // Empty for the plane.
  PlaneRecipe recipe;
  uint64_t serial = 0;
  uint64_t gesture = 0;  // That made the history's last entry, and may go on with it.

  // With no map for the plane.
  [[nodiscard]] OpenMap open() const;
};

// What the window is to draw.
struct Shown {
  OpenMap open;  // A plane that is meant for a game has the map that it would be exported as.
  SceneRef scene;
  GridSize cells;
  Vec2 heights{0};  // The lowest and highest, in cells.
  std::shared_ptr<const TemporaryFolder> files;

  [[nodiscard]] GridFrame frame() const { return open.map ? open.map->frame() : GridFrame::centred(cells, 1); }
};

class Workbench {
 public:
  // `is_new` is false for another version of the same work, when the camera should stay.
  using Show = std::function<void(const Shown& shown, bool is_new)>;
  // Journals and new maps are kept in `folder`.
  Workbench(OpenOptions& options, Preferences& preferences, Log& log, const Path& folder, Show show);

  // Takes in what has finished, waiting for it no longer than `patience`. Says whether anything has.
  bool poll(std::chrono::milliseconds patience = {});

  // All that follows returns at once, and what fails leaves the work as it was.

  // ---- Steps and history: workbench.cpp

  // Runs steps on the map, or goes back and forth in its history.
  void change(std::string title, Editing::Change change);
  // Steps that a tool makes for the map as it is when their turn comes. Their mistakes name no line.
  using MakeSteps = std::function<std::string(const History& history, Report& report)>;
  void run(std::string title, MakeSteps make);
  void run(std::string title, std::string steps);
  // All that one gesture draws is one entry of the history. Its steps follow the earlier ones, or replace them.
  enum class Drawn { follows, replaces };
  void draw(std::string steps, Drawn how);
  void end_gesture();
  void undo();
  void redo();
  void go_to(size_t position);

  // ---- Formulas: workbench_formula.cpp

  void start_plane(const Game* game = nullptr, const std::string& tileset = {});
  void start_plane(const PlaneRecipe& recipe);
  // On the plane, a new version; on a map, a preview. A bad formula only sets `formula_error`.
  void evaluate(const std::string& formula);
  // Only the sketch, for a slider that is on the move; evaluate() must follow.
  void sketch(const std::string& formula);
  // These two reframe the camera on the plane.
  void take_example(const std::string& formula);
  void take_example(const Script& script);
  void change_plane(const PlaneRecipe& recipe, bool reframes = false);
  void resize_plane(int more_columns, int more_rows);
  void apply_preview();

  // ---- Files: workbench_files.cpp

  // A map or height file opens; a game folder, or an archive that is no map, is mounted. The scripts run on a map.
  void open(const Path& path, std::vector<Script> scripts = {}, uint64_t seed = 0);
  void reload();
  // Adds game data. The map is then opened afresh with it, unless there is something else to do.
  void mount(const Path& path, const std::function<void()>& instead = {});
  // For a picked file that a browser can no longer read. As game data, it would make every map fail to open.
  void unmount_holder_of(const Path& file);
  // As `open`, but a terrain file dropped on the plane takes the plane's formula and waits for confirm_patch.
  void drop(const Path& path);
  // It is saved over itself, or else in `folder`.
  void confirm_patch(bool saves, const Path& folder = {});
  // Mounts the game data among files that came together, and gives their map, if they have one, to `then`.
  void take(const Path& folder, bool is_data, std::function<void(const Path& map)> then);
  void recover(const JournalContents& journal);
  // The map in its own form; the first save over a file keeps a backup of it. One that another program has changed is
  // left alone, and confirm_overwrite decides. `then` follows a save that succeeded.
  void save(const Path& path, std::function<void()> then = {});
  void confirm_overwrite(bool overwrites);
  void export_to(const Path& path, const std::string& tileset, std::function<void()> then = {});
  // The user has left, and agreed to lose whatever is unsaved.
  void close() { keeper_.close(); }

  // ---- New worlds: workbench_links.cpp

  // A map of the recipe's game, which has no file until it is saved. The steps begin its history.
  void start_map(const PlaneRecipe& recipe, const std::string& steps = {});
  void follow(const Link& link);
  // What makes the work as it is now. Throws Error(unsupported) for a map that began as a file.
  [[nodiscard]] Link link() const;

  // ---- Questions

  [[nodiscard]] const Version& current() const { return preview_ ? *preview_ : versions_[at_]; }
  [[nodiscard]] const Shown& shown() const { return shown_; }
  [[nodiscard]] const Keeper& keeper() const { return keeper_; }
  [[nodiscard]] bool has_map() const { return current().history.has_value(); }
  [[nodiscard]] bool has_preview() const { return preview_.has_value(); }
  [[nodiscard]] bool is_patching() const { return patching_; }
  [[nodiscard]] bool is_sketch() const { return sketching_; }
  [[nodiscard]] bool asks_to_overwrite() const { return held_save_ != nullptr; }
  [[nodiscard]] bool is_unsaved() const;
  [[nodiscard]] bool can_undo() const;
  [[nodiscard]] bool can_redo() const;
  // With the changes that are still being worked out.
  [[nodiscard]] const PlaneRecipe& recipe() const { return jobs.busy() ? wanted_ : current().recipe; }
  // Where the map was last opened from or saved to; empty for a new one.
  [[nodiscard]] const Path& file() const { return file_; }
  [[nodiscard]] std::span<const Path> files_on_disk() const { return on_disk_.files; }
  // The file that holds the map exactly as it is now, if there is one.
  [[nodiscard]] std::optional<OnDisk> on_disk() const;
  [[nodiscard]] Vec2 height_range() const { return shown_.heights; }
  [[nodiscard]] GridSize cells() const { return shown_.cells; }
  // Counts the maps and planes that have been started or opened.
  [[nodiscard]] uint64_t works() const { return works_; }

  std::string formula_error;
  Box in_view{Vec3(-infinity), Vec3(infinity)};  // The part of a streamed world that the window has loaded.

 private:
  // A map is one version, whose own history changes; the plane has a version for each recipe.
  enum class Step { first, next, reframed, preview, revisit };
  using Finish = std::function<void()>;

  void build(std::string title, Step step, std::function<Version(Report&)> make, Finish then = {});
  // On a job's thread: builds the scene, and returns what then makes the version the current one.
  Finish prepare(Version version, Step step, const Finish& then, Report& report);
  [[nodiscard]] Shown shown_of(const OpenMap& open, bool is_new, Report& report) const;
  void adopt(Version version, Step step);
  void keep_journal();

  bool parses(const std::string& formula);
  // Shows a sketch of the recipe, and calls `then`.
  void show_sketch(const PlaneRecipe& recipe, bool reframes, Finish then);
  [[nodiscard]] static Version with_heights(Version version, const PlaneRecipe& recipe, Report& report);

  // On a job's thread. `file` is where it is saved; empty for a new map.
  Finish prepare_opened(History history, const Path& file, uint64_t seed, const Finish& then, Report& report);
  void note_opened(const OnDisk& source, const Path& file, uint64_t seed);
  void note_mounted(const Path& path, bool tells);
  void write(const Path& path, bool asks, Finish then);
  void wrote(const Path& path);

  OpenOptions& options_;
  Preferences& preferences_;
  Log& log_;
  Show show_;
  Keeper keeper_;

  std::vector<Version> versions_{1};
  size_t at_ = 0;
  std::optional<Version> preview_;
  PlaneRecipe wanted_;
  uint64_t serials_ = 0;
  uint64_t works_ = 0;
  uint64_t gesture_ = 1;
  uint64_t failed_gesture_ = 0;  // Only jobs touch it.
  bool drawing_ = false;

  Shown shown_;         // Of the current version.
  SceneRef on_screen_;  // Its scene, or a sketch's.
  Box loaded_;          // `in_view`, as it was when the running job began.
  bool sketching_ = false;
  bool sliding_ = false;

  uint64_t saved_serial_ = 0;  // Of the plane.
  MapRef saved_map_;
  Path file_;
  OnDisk on_disk_;
  std::set<Path> backed_up_;
  Finish held_save_;
  bool patching_ = false;
  bool journal_failed_ = false;

 public:
  Jobs jobs;  // The last member, since a running job reads the others.
};

}  // namespace orogen::editor
