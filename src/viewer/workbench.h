// What is being worked on, with its history: the formula plane or a map. It knows nothing of the window.
#pragma once

#include "console/editing.h"
#include "view/formula_plane.h"
#include "viewer/jobs.h"
#include "viewer/preferences.h"
#include "world/open_map.h"

namespace orogen::viewer {

struct PlaneRecipe {
  std::string formula;
  Path heights_file;  // If given, it stands in for the formula.
  GridSize cells{64, 64};
  std::optional<double> sea_level;
  uint64_t seed = 0;
};

// The work at one moment.
struct Version {
  std::optional<History> history;  // Empty for the plane.
  PlaneRecipe recipe;
  uint64_t serial = 0;

  // With no map for the plane.
  [[nodiscard]] OpenMap open() const;
};

class Workbench {
 public:
  // `is_new` is false for another version of the same work, when the camera should stay.
  using Show = std::function<void(const OpenMap& open, const SceneRef& scene, bool is_new)>;
  Workbench(OpenOptions& options, Preferences& preferences, Log& log, Show show);

  // These return at once, and what fails leaves the work as it was.
  void start_plane();
  // A map or height file opens; a game folder, or an archive that is no map, is mounted. The scripts run on a map.
  void open(const Path& path, std::vector<Script> scripts = {}, uint64_t seed = 0);
  // As `open`, but a terrain file dropped on the plane takes the plane's formula and waits for confirm_patch.
  void drop(const Path& path);
  // On the plane, a new version; on a map, a preview. A bad formula only sets `formula_error`.
  void evaluate(const std::string& formula);
  void change_plane(const PlaneRecipe& recipe);
  void resize_plane(int more_columns, int more_rows);
  void apply_preview();
  // Runs steps on the map, or goes back and forth in its history.
  void change(std::string title, Editing::Change change);
  void undo();
  void redo();
  // The map in its own form; the first save over a file keeps a backup of it.
  void save(const Path& path);
  void export_to(const Path& path, const std::string& tileset);
  void confirm_patch(bool saves);

  [[nodiscard]] const Version& current() const { return preview_ ? *preview_ : versions_[at_]; }
  [[nodiscard]] bool has_map() const { return current().history.has_value(); }
  [[nodiscard]] bool has_preview() const { return preview_.has_value(); }
  [[nodiscard]] bool is_patching() const { return patching_; }
  [[nodiscard]] bool is_unsaved() const;
  [[nodiscard]] bool can_undo() const;
  [[nodiscard]] bool can_redo() const;
  // With the changes that are still being worked out.
  [[nodiscard]] const PlaneRecipe& recipe() const { return jobs.busy() ? wanted_ : current().recipe; }
  // Where the map was last opened from or saved to.
  [[nodiscard]] const Path& file() const { return file_; }
  [[nodiscard]] Vec2 height_range() const { return height_range_; }
  [[nodiscard]] GridSize cells() const { return cells_; }

  Jobs jobs;
  std::string formula_error;

 private:
  // A map is one version, whose own history changes; the plane has a version for each recipe.
  enum class Step { first, next, preview, revisit };
  void build(std::string title, Step step, std::function<Version(Report&)> make, std::function<void()> then = {});
  // On a job's thread: builds the scene, and returns what then makes the version the current one.
  std::function<void()> prepare(Version version, Step step, const std::function<void()>& then, Report& report);
  void adopt(Version version, Step step);
  void mount(const Path& path);
  void wrote(const Path& path);
  void mark_saved(const Version& version);

  OpenOptions& options_;
  Preferences& preferences_;
  Log& log_;
  Show show_;
  std::vector<Version> versions_{1};
  size_t at_ = 0;
  std::optional<Version> preview_;
  PlaneRecipe wanted_;
  uint64_t serials_ = 0;
  uint64_t saved_serial_ = 0;  // Of the plane.
  MapRef saved_map_;
  SceneRef scene_;  // That is shown, for the next to share with.
  Path file_;
  std::set<Path> backed_up_;
  Vec2 height_range_{0};  // In cells.
  GridSize cells_;
  bool patching_ = false;
};

}  // namespace orogen::viewer
