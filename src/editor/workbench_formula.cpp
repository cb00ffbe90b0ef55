// The plane, and formulas over a map.
#include "api/access.h"
#include "editor/workbench.h"
#include "orogen/formula.h"
#include "scene/prepared_scene.h"
#include "world/games.h"

namespace orogen::editor {
namespace {

constexpr std::string_view first_formula =
    "peak = 11.0;\nrough = 1.5;\npeak*smooth01(1.15 - hypot(xt, yt))*(1 + fbm(rough*xt, rough*yt, 6)) - 4";
constexpr int largest_sketched_map = 1024;  // Cells a side. A sketch of a map covers all of it.

}  // namespace

Version Workbench::with_heights(Version version, const PlaneRecipe& recipe, Report& report) {
  const std::string seed = recipe.seed != 0 ? fmt::format(" seed={}", static_cast<int64_t>(recipe.seed)) : "";
  version.history->run(fmt::format("height {}{}\n{}", formula_word(recipe.formula), seed, recipe.steps), report);
  version.recipe = recipe;
  version.gesture = 0;
  return version;
}

void Workbench::start_plane(const Game* game, const std::string& tileset) {
  start_plane(
      {.formula = std::string(first_formula), .cells = {128, 128}, .sea_level = 0, .game = game, .tileset = tileset});
}

void Workbench::start_plane(const PlaneRecipe& recipe) {
  wanted_ = within_limits(recipe);
  build("Evaluating", Step::first, [first = wanted_](Report&) { return Version{{}, first}; });
}

bool Workbench::parses(const std::string& formula) {
  formula_error.clear();
  try {
    Report unheard;
    Formula::parse(formula, unheard, {.has_slope = versions_[at_].history.has_value()});
  } catch (const Error& error) {
    formula_error = error.what();
  }
  return formula_error.empty();
}

void Workbench::show_sketch(const PlaneRecipe& recipe, bool reframes, Finish then) {
  jobs.add(Jobs::Kind::shows, "Sketching", [=, this, then = std::move(then)](Report& report) -> Finish {
    Shown sketch;
    if (const std::optional<History>& history = versions_[at_].history) {
      const GridSize cells = history->world().cells();
      if (std::max(cells.width, cells.height) > largest_sketched_map) return then;
      sketch =
          shown_of(WorldAccess::open(with_coarse_heights(history->world(), recipe.formula, report)), false, report);
    } else {
      const Plane plane = bare_land(recipe, true, report);
      sketch = {{}, prepared_scene(plane.scene, nullptr, report), plane.cells, {plane.min, plane.max}};
    }
    return [=, this] {
      sketching_ = true;
      on_screen_ = sketch.scene;
      show_(sketch, reframes);
      then();
    };
  });
}

void Workbench::sketch(const std::string& formula) {
  if (!parses(formula)) return;
  sliding_ = true;
  wanted_ = recipe();
  wanted_.formula = formula;
  show_sketch(wanted_, false, [] {});
}

void Workbench::evaluate(const std::string& formula) {
  sliding_ = false;
  if (!parses(formula)) return;
  remember(preferences_.formulas, formula);
  PlaneRecipe next = recipe();
  if (!next.heights_file.empty()) next.cells = cells();
  next.formula = formula;
  next.heights_file.clear();
  if (versions_[at_].history && !preview_) next.steps.clear();
  change_plane(next);
}

void Workbench::take_example(const std::string& formula) {
  PlaneRecipe next = recipe();
  if (!next.heights_file.empty()) next.cells = cells();
  next.formula = formula;
  next.heights_file.clear();
  next.steps.clear();
  formula_error.clear();
  change_plane(next, true);
}

void Workbench::take_example(const Script& script) {
  PlaneRecipe next = with_script(recipe(), script);
  next.cells = {gallery_cells, gallery_cells};
  // Bare heights have no rivers and no woods.
  if (next.game == nullptr) next.game = game_writing("land.w3x");
  formula_error.clear();
  change_plane(next, true);
}

void Workbench::change_plane(const PlaneRecipe& recipe, bool reframes) {
  const bool on_map = versions_[at_].history.has_value();
  wanted_ = on_map ? recipe : within_limits(recipe);
  if (wanted_.cells != recipe.cells) {
    log_.add(Tone::notice,
             fmt::format("{} x {} cells is the nearest size that {} can have", wanted_.cells.width,
                         wanted_.cells.height, recipe.game != nullptr ? recipe.game->title : "the plane"));
  }
  const auto sharpen = [this, next = wanted_, on_map](bool with_camera) {
    const Step step = on_map ? Step::preview : with_camera ? Step::reframed : Step::next;
    build("Evaluating", step, [this, next](Report& report) {
      return versions_[at_].history ? with_heights(versions_[at_], next, report) : Version{{}, next};
    });
  };
  if (wanted_.heights_file.empty() && is_slow_formula(wanted_.formula)) {
    show_sketch(wanted_, reframes && !on_map, [sharpen] { sharpen(false); });
  } else {
    sharpen(reframes);
  }
}

void Workbench::resize_plane(int more_columns, int more_rows) {
  if (versions_[at_].history) return;
  PlaneRecipe next = recipe();
  const int least = next.game != nullptr ? next.game->limits({}).cell_multiple : 1;
  const auto step = [least](int more) {
    return more < 0 ? std::min(more, -least) : more > 0 ? std::max(more, least) : 0;
  };
  next.cells = {next.cells.width + step(more_columns), next.cells.height + step(more_rows)};
  if (next.heights_file.empty() && std::min(next.cells.width, next.cells.height) > 0) change_plane(next);
}

void Workbench::apply_preview() {
  if (!preview_ || patching_) return;
  // A job that is running may be reading the versions.
  if (!jobs.busy()) {
    adopt(*preview_, Step::next);
    keep_journal();
    return;
  }
  jobs.add(Jobs::Kind::edits, "Applying", [this](Report&) {
    return [this] {
      if (preview_) adopt(*preview_, Step::next);
    };
  });
}

}  // namespace orogen::editor
