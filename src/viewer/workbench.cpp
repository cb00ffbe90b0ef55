#include "viewer/workbench.h"

#include "api/edit.h"
#include "convert/convert.h"
#include "core/output.h"
#include "core/parallel.h"
#include "exchange/elevation.h"
#include "orogen/world.h"
#include "world/data.h"

namespace orogen::viewer {
namespace {

constexpr std::string_view first_formula = "16*smooth01(1.15 - hypot(xt, yt))*(1 + fbm(1.5*xt, 1.5*yt, 6)) - 6";

// A scene that is not streamed, with its regions already built, so that it replaces the last one without a gap.
class LoadedScene final : public Scene {
 public:
  LoadedScene(SceneRef scene, Report& report) : scene_(std::move(scene)), regions_(info().regions.size()) {
    std::atomic<size_t> done = 0;
    parallel_for(regions_.size(), [&](size_t id) {
      regions_[id] = scene_->load(id, report);
      report.progress("Building", static_cast<double>(++done) / static_cast<double>(regions_.size()));
    });
  }
  [[nodiscard]] const SceneInfo& info() const override { return scene_->info(); }
  [[nodiscard]] Region load(RegionId id, Report& /*report*/) const override { return regions_[id]; }
  [[nodiscard]] ModelRef horizon(const Vec3& around, Report& report) const override {
    return scene_->horizon(around, report);
  }

 private:
  SceneRef scene_;
  std::vector<Region> regions_;
};

Plane scene_of(const Version& version, Report& report) {
  const PlaneRecipe& recipe = version.recipe;
  if (!version.open.map && !recipe.heights_file.empty())
    return plane_of_elevation(recipe.heights_file, recipe.sea_level, report);
  if (!version.open.map)
    return plane_of(Formula::parse(recipe.formula, report, {recipe.seed}), recipe.cells, recipe.sea_level);
  const Map& map = *version.open.map;
  SceneRef scene = map.scene(report);
  if (scene->info().streaming_tile_size == 0) scene = std::make_shared<LoadedScene>(std::move(scene), report);
  const auto cell = static_cast<float>(map.frame().cell_size);
  return {scene, map.cells(), scene->info().bounds.min.z / cell, scene->info().bounds.max.z / cell};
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

Workbench::Workbench(OpenOptions& options, Preferences& preferences, Log& log, Show show)
    : jobs(log), options_(options), preferences_(preferences), log_(log), show_(std::move(show)) {}

void Workbench::build(std::string title, Step step, std::function<Version(Report&)> make, std::function<void()> then) {
  jobs.add(Jobs::Kind::shows, std::move(title),
           [this, step, make = std::move(make), then = std::move(then)](Report& report) {
             const Version version = make(report);
             const Plane shown = scene_of(version, report);
             return [=, this] {
               adopt(version, step);
               height_range_ = {shown.min, shown.max};
               cells_ = shown.cells;
               if (then) then();
               show_(version.open, shown.scene, step == Step::first);
             };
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
    saved_serial_ = version.serial;
    file_ = version.open.path;
    formula_error.clear();
  }
  versions_.resize(step == Step::first ? 0 : at_ + 1);
  at_ = versions_.size();
  versions_.push_back(std::move(version));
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
            [file = file_, with = options_](Report& reading) { return Version{open_map(file, with, reading)}; },
            [this] { saved_serial_ = current().serial; });
      }
    };
  });
}

void Workbench::open(const Path& path) {
  wanted_ = current().recipe;
  const std::string title = "Opening " + path.filename().string();
  jobs.add(Jobs::Kind::shows, title, [=, this, options = options_](Report& report) -> std::function<void()> {
    Version version{{}, {.heights_file = path}};
    try {
      if (!is_elevation_file(path)) version = {open_map(path, options, report)};
    } catch (const Error& error) {
      const std::string extension = extension_of(path);
      if (!std::filesystem::is_directory(path) && extension != ".pk3" && extension != ".mpq") throw;
      log_.add(Tone::plain, error.what());
      return [=, this] { mount(path); };
    }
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
        return Version{edited_by_formula(open_map(path, options, report), plane.formula, {.seed = plane.seed}, report),
                       plane};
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
  saved_serial_ = 0;
  save(patched.open.path);
}

void Workbench::evaluate(const std::string& formula) {
  try {
    Report unheard;
    Formula::parse(formula, unheard);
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
  if (!versions_[at_].open.map) {
    change_plane(next);
    return;
  }
  wanted_ = next;
  build("Evaluating", Step::preview, [before = versions_[at_].open, next](Report& report) {
    return Version{edited_by_formula(before, next.formula, {.seed = next.seed}, report), next};
  });
}

void Workbench::change_plane(const PlaneRecipe& recipe) {
  if (versions_[at_].open.map) return;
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
  if (preview_ && !patching_) adopt(*preview_, Step::next);
}

void Workbench::undo() {
  if (!can_undo()) return;
  const Version earlier = versions_[preview_ ? at_ : at_ - 1];
  wanted_ = earlier.recipe;
  build("Undoing", Step::revisit, [earlier](Report&) { return Version(earlier); });
}

void Workbench::redo() {
  if (!can_redo()) return;
  wanted_ = versions_[at_ + 1].recipe;
  build("Redoing", Step::revisit, [later = versions_[at_ + 1]](Report&) { return later; });
}

void Workbench::wrote(const Path& path, uint64_t serial) {
  saved_serial_ = serial;
  remember(preferences_.recent_files, std::filesystem::absolute(path).string());
  log_.add(Tone::notice, "Wrote " + path.string());
}

void Workbench::save(const Path& path) {
  apply_preview();
  const Version version = current();
  if (!version.open.map) return;
  const bool backs_up = std::filesystem::exists(path) && !backed_up_.contains(path);
  jobs.add(Jobs::Kind::writes, "Saving " + path.filename().string(), [=, this](Report& report) {
    const Path backup = backs_up ? back_up(path) : Path();
    save_map(version.open, path, report);
    return [=, this] {
      backed_up_.insert(path);
      file_ = path;
      wrote(path, version.serial);
      if (!backup.empty()) log_.add(Tone::notice, "The old map is kept as " + backup.string());
      // Earlier versions may read from the very files that were just replaced.
      if (same_file(path, version.open.path) && current().serial == version.serial) {
        versions_ = {version};
        at_ = 0;
      }
    };
  });
}

void Workbench::export_to(const Path& path, const std::string& tileset) {
  apply_preview();
  const Version version = current();
  ShapeOptions shape{.seed = version.recipe.seed, .tileset = tileset};
  if (!version.open.map) {
    shape.sea_level = version.recipe.sea_level;
    if (version.recipe.heights_file.empty()) shape.cells = version.recipe.cells;
  }
  jobs.add(Jobs::Kind::writes, "Writing " + path.filename().string(), [=, this](Report& report) {
    if (version.open.map) {
      convert_map(version.open, path, shape, report);
    } else if (version.recipe.heights_file.empty()) {
      generate(version.recipe.formula, path, shape, report);
    } else {
      convert(version.recipe.heights_file, path, {}, shape, report);
    }
    // A map's own file still lacks the edit.
    return [=, this] { wrote(path, version.open.map ? saved_serial_ : version.serial); };
  });
}

}  // namespace orogen::viewer
