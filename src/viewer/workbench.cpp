#include "viewer/workbench.h"

#include "api/access.h"
#include "core/output.h"
#include "core/text.h"
#include "edit/step.h"
#include "exchange/elevation.h"
#include "orogen/world.h"
#include "scene/prepared_scene.h"
#include "world/data.h"

namespace orogen::viewer {
namespace {

constexpr std::string_view first_formula = "16*smooth01(1.15 - hypot(xt, yt))*(1 + fbm(1.5*xt, 1.5*yt, 6)) - 6";

Plane scene_of(const Version& version, const SceneRef& older, Report& report) {
  const PlaneRecipe& recipe = version.recipe;
  if (!version.history && !recipe.heights_file.empty())
    return plane_of_elevation(recipe.heights_file, recipe.sea_level, report);
  if (!version.history) {
    const Formula formula = Formula::parse(recipe.formula, report, {recipe.seed});
    formula.prepare(recipe.cells, report);
    return plane_of(formula, recipe.cells, recipe.sea_level);
  }
  const MapRef map = version.open().map;
  const SceneRef scene = older ? map->scene_after(*older, report) : map->scene(report);
  const auto cell = static_cast<float>(map->frame().cell_size);
  return {scene, map->cells(), scene->info().bounds.min.z / cell, scene->info().bounds.max.z / cell};
}

Version with_heights(Version version, const PlaneRecipe& recipe, Report& report) {
  // A step is one line, and in a formula a line break ends a comment.
  std::string formula;
  for (const std::string_view line : split_lines(recipe.formula))
    formula.append(line.substr(0, line.find('#'))).append(" ");
  const std::string seed = recipe.seed != 0 ? fmt::format(" seed={}", static_cast<int64_t>(recipe.seed)) : "";
  version.history->run(fmt::format("height {}{}", quoted_for_step(trim(formula)), seed), report);
  version.recipe = recipe;
  return version;
}

// Copies the map at `path` to a file beside it, or to a folder if it has many. Returns that, or nothing if it has none.
Path back_up(const Path& path) {
  std::vector<Path> files;
  try {
    Report unheard;
    files = open_map(path, {}, unheard).map->files();
  } catch (const Error&) {
    if (std::filesystem::is_regular_file(path)) files = {path};
  }
  if (files.empty()) return {};
  const bool is_folder = std::filesystem::is_directory(path);
  Path backup = unused_name(is_folder && files.size() > 1 ? std::filesystem::canonical(path) : files[0], ".bak");
  if (files.size() == 1) {
    write_file(backup, read_file(files[0]));
    return backup;
  }
  OutputFolder folder(backup, OutputFolder::Use::own);
  for (const Path& file : files) folder.write(file.filename(), read_file(file));
  folder.commit();
  return backup;
}

}  // namespace

OpenMap Version::open() const { return history ? WorldAccess::open(history->world()) : OpenMap(); }

Workbench::Workbench(OpenOptions& options, Preferences& preferences, Log& log, Show show)
    : jobs(log), options_(options), preferences_(preferences), log_(log), show_(std::move(show)) {}

bool Workbench::is_unsaved() const {
  return has_map() ? current().open().map != saved_map_ : current().serial != saved_serial_;
}

bool Workbench::can_undo() const { return preview_ || (has_map() ? current().history->position() > 0 : at_ > 0); }

bool Workbench::can_redo() const {
  if (preview_) return false;
  return has_map() ? current().history->position() < current().history->size() : at_ + 1 < versions_.size();
}

std::function<void()> Workbench::prepare(Version version, Step step, const std::function<void()>& then,
                                         Report& report) {
  const SceneRef older = step == Step::first ? nullptr : scene_;
  const Plane shown = scene_of(version, older, report);
  const SceneRef ready = prepared_scene(shown.scene, older.get(), report);
  return [=, this, version = std::move(version)] {
    adopt(version, step);
    scene_ = shown.scene;
    height_range_ = {shown.min, shown.max};
    cells_ = shown.cells;
    if (then) then();
    show_(version.open(), ready, step == Step::first);
  };
}

void Workbench::build(std::string title, Step step, std::function<Version(Report&)> make, std::function<void()> then) {
  jobs.add(Jobs::Kind::shows, std::move(title),
           [this, step, make = std::move(make), then = std::move(then)](Report& report) {
             return prepare(make(report), step, then, report);
           });
}

// Jobs run one at a time, and only their ends change the versions, so a job may read them when its turn comes.
void Workbench::change(std::string title, Editing::Change change) {
  apply_preview();
  jobs.add(Jobs::Kind::edits, std::move(title),
           [this, change = std::move(change)](Report& report) -> std::function<void()> {
             Version version = versions_[at_];
             if (!version.history) return [] {};
             change(*version.history, report);
             return prepare(std::move(version), Step::next, {}, report);
           });
}

void Workbench::adopt(Version version, Step step) {
  preview_.reset();
  patching_ = false;
  if (step == Step::revisit) {
    at_ = std::min<size_t>(std::ranges::find(versions_, version.serial, &Version::serial) - versions_.begin(),
                           versions_.size() - 1);
    return;
  }
  version.serial = ++serials_;
  if (step == Step::preview) {
    preview_ = std::move(version);
    return;
  }
  if (step == Step::first) {
    Version as_opened = version;
    if (as_opened.history) as_opened.history->go_to(0);
    mark_saved(as_opened);
    file_ = version.open().path;
    formula_error.clear();
  }
  versions_.resize(step == Step::first || version.history ? 0 : at_ + 1);
  at_ = versions_.size();
  versions_.push_back(std::move(version));
}

void Workbench::mark_saved(const Version& version) {
  saved_serial_ = version.serial;
  saved_map_ = version.open().map;
}

void Workbench::start_plane() {
  wanted_ = {.formula = std::string(first_formula), .cells = {128, 128}, .sea_level = 0};
  build("Evaluating", Step::first, [recipe = wanted_](Report&) { return Version{{}, recipe}; });
}

void Workbench::mount(const Path& path) {
  OpenOptions options = options_;
  options.data.push_back(path);
  jobs.add(Jobs::Kind::writes, "Mounting " + path.filename().string(), [=, this](Report& report) {
    mount_data(options, report);
    return [=, this] {
      options_.data.push_back(path);
      log_.add(Tone::notice, fmt::format("Mounted {}; `map NAME` opens a map in it", path.string()));
      if (has_map() && !is_unsaved()) {
        build(
            "Opening " + file_.filename().string(), Step::next,
            [file = file_, with = options_](Report& reading) {
              return Version{History(World::open(file, with, reading))};
            },
            [this] { mark_saved(current()); });
      }
    };
  });
}

void Workbench::open(const Path& path, std::vector<Script> scripts, uint64_t seed) {
  wanted_ = current().recipe;
  const std::string title = "Opening " + path.filename().string();
  jobs.add(Jobs::Kind::shows, title,
           [=, this, scripts = std::move(scripts), options = options_](Report& report) -> std::function<void()> {
             Version version{{}, {.heights_file = path}};
             try {
               if (!is_elevation_file(path)) version = {History(World::open(path, options, report), seed)};
             } catch (const Error& error) {
               const std::string extension = extension_of(path);
               if (!std::filesystem::is_directory(path) && extension != ".pk3" && extension != ".mpq") throw;
               log_.add(Tone::plain, error.what());
               return [=, this] { mount(path); };
             }
             if (!scripts.empty() && !version.history)
               fail(ErrorCode::unsupported, "{}: steps need a map, and these are heights", path.string());
             if (version.history) version.history->run(scripts, report);
             const std::string name = (std::filesystem::exists(path) ? std::filesystem::absolute(path) : path).string();
             return [=, this] {
               build(
                   title, Step::first, [version](Report&) { return Version(version); },
                   [=, this] { remember(preferences_.recent_files, name); });
             };
           });
}

void Workbench::drop(const Path& path) {
  const PlaneRecipe plane = current().recipe;
  if (has_map() || plane.formula.empty() || extension_of(path) != ".w3e") {
    open(path);
    return;
  }
  build(
      "Patching " + path.filename().string(), Step::preview,
      [path, plane, options = options_](Report& report) {
        return with_heights({History(World::open(path, options, report))}, plane, report);
      },
      [this] { patching_ = true; });
}

void Workbench::confirm_patch(bool saves) {
  if (!std::exchange(patching_, false)) return;
  if (!saves) {
    undo();
    return;
  }
  const Version patched = *preview_;
  adopt(patched, Step::first);
  save(patched.open().path);
}

void Workbench::evaluate(const std::string& formula) {
  try {
    Report unheard;
    Formula::parse(formula, unheard, {.has_slope = versions_[at_].history.has_value()});
  } catch (const Error& error) {
    formula_error = error.what();
    return;
  }
  formula_error.clear();
  remember(preferences_.formulas, formula);
  PlaneRecipe next = recipe();
  if (!next.heights_file.empty()) next.cells = cells_;
  next.formula = formula;
  next.heights_file.clear();
  if (!versions_[at_].history) {
    change_plane(next);
    return;
  }
  wanted_ = next;
  build("Evaluating", Step::preview, [this, next](Report& report) {
    return versions_[at_].history ? with_heights(versions_[at_], next, report) : Version{{}, next};
  });
}

void Workbench::change_plane(const PlaneRecipe& recipe) {
  if (versions_[at_].history) return;
  wanted_ = recipe;
  wanted_.cells = {std::clamp(recipe.cells.width, 1, max_plane_cells),
                   std::clamp(recipe.cells.height, 1, max_plane_cells)};
  if (wanted_.cells != recipe.cells)
    log_.add(Tone::warning, fmt::format("The plane has 1 to {} cells a side", max_plane_cells));
  build("Evaluating", Step::next, [next = wanted_](Report&) { return Version{{}, next}; });
}

void Workbench::resize_plane(int more_columns, int more_rows) {
  PlaneRecipe next = recipe();
  next.cells = {next.cells.width + more_columns, next.cells.height + more_rows};
  if (next.heights_file.empty() && std::min(next.cells.width, next.cells.height) > 0) change_plane(next);
}

void Workbench::apply_preview() {
  if (!preview_ || patching_) return;
  // A job that is running may be reading the versions.
  if (!jobs.busy()) return adopt(*preview_, Step::next);
  jobs.add(Jobs::Kind::edits, "Applying", [this](Report&) {
    return [this] {
      if (preview_) adopt(*preview_, Step::next);
    };
  });
}

void Workbench::undo() {
  if (has_map() && !preview_) {
    change("Undoing", [](History& history, Report&) { history.undo(); });
    return;
  }
  if (!can_undo()) return;
  const Version earlier = versions_[preview_ ? at_ : at_ - 1];
  wanted_ = earlier.recipe;
  build("Undoing", Step::revisit, [earlier](Report&) { return Version(earlier); });
}

void Workbench::redo() {
  if (has_map() && !preview_) {
    change("Redoing", [](History& history, Report&) { history.redo(); });
    return;
  }
  if (!can_redo()) return;
  wanted_ = versions_[at_ + 1].recipe;
  build("Redoing", Step::revisit, [later = versions_[at_ + 1]](Report&) { return later; });
}

void Workbench::wrote(const Path& path) {
  remember(preferences_.recent_files, std::filesystem::absolute(path).string());
  log_.add(Tone::notice, "Wrote " + path.string());
}

void Workbench::save(const Path& path) {
  apply_preview();
  if (!has_map()) return;
  jobs.add(Jobs::Kind::writes, "Saving " + path.filename().string(),
           [=, this](Report& report) -> std::function<void()> {
             const Version version = versions_[at_];  // With the edits that were queued before.
             if (!version.history) return [] {};
             const Path backup = std::filesystem::exists(path) && !backed_up_.contains(path) ? back_up(path) : Path();
             version.history->world().save(path, report);
             return [=, this] {
               backed_up_.insert(path);
               file_ = path;
               mark_saved(version);
               wrote(path);
               if (!backup.empty()) log_.add(Tone::notice, "The old map is kept as " + backup.string());
             };
           });
}

void Workbench::export_to(const Path& path, const std::string& tileset) {
  apply_preview();
  const Version version = current();
  ShapeOptions shape{.seed = version.recipe.seed, .tileset = tileset};
  if (!version.history) {
    shape.sea_level = version.recipe.sea_level;
    if (version.recipe.heights_file.empty()) shape.cells = version.recipe.cells;
  }
  jobs.add(Jobs::Kind::writes, "Writing " + path.filename().string(), [=, this](Report& report) {
    if (version.history) {
      version.history->world().convert(path, shape, report);
    } else if (version.recipe.heights_file.empty()) {
      generate(version.recipe.formula, path, shape, report);
    } else {
      convert(version.recipe.heights_file, path, {}, shape, report);
    }
    return [=, this] {
      if (!version.history) mark_saved(version);  // A map's own file still lacks the edit.
      wrote(path);
    };
  });
}

}  // namespace orogen::viewer
