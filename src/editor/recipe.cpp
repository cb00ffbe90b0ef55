#include "editor/recipe.h"

#include "core/text.h"
#include "edit/step.h"
#include "view/formula_plane.h"
#include "world/steps.h"

namespace orogen::editor {
namespace {

constexpr int sketch_cells = 48;

std::vector<Step> steps_in(const Script& script) { return parse_steps({&script, 1}, all_verbs()); }

bool is_name(std::string_view text) {
  const auto is_letter = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; };
  return !text.empty() && std::ranges::all_of(text, is_letter);
}

// As long as the formula, so that places stay.
std::string with_blank_comments(std::string_view formula) {
  std::string text(formula);
  bool in_comment = false;
  for (char& c : text) {
    in_comment = c == '#' || (in_comment && c != '\n');
    if (in_comment) c = ' ';
  }
  return text;
}

}  // namespace

PlaneRecipe with_script(PlaneRecipe recipe, const Script& script) {
  recipe.formula = "0";
  recipe.heights_file.clear();
  recipe.sea_level.reset();
  recipe.steps.clear();
  bool is_first = true;
  for (const Step& step : steps_in(script)) {
    if (std::exchange(is_first, false) && step.verb->name == "height" && step.options.empty()) {
      recipe.formula = in_lines(step.arguments[0].text);
    } else {
      recipe.steps += step.text + "\n";
    }
  }
  return recipe;
}

std::optional<double> sea_of(const PlaneRecipe& recipe) {
  for (const Step& step : steps_in({recipe.steps})) {
    if (step.verb->name == "water") return parse_number(step.arguments[0].text);
  }
  return recipe.sea_level;
}

PlaneRecipe within_limits(PlaneRecipe recipe) {
  const GameLimits limits = recipe.game != nullptr ? recipe.game->limits({}) : GameLimits();
  for (int* side : {&recipe.cells.width, &recipe.cells.height}) {
    *side = std::clamp(*side, 1, std::min(limits.max_cells, max_plane_cells));
    *side = (*side + limits.cell_multiple - 1) / limits.cell_multiple * limits.cell_multiple;
  }
  return recipe;
}

void write_land(const PlaneRecipe& recipe, const Path& path, Report& report, ShapeOptions shape) {
  shape.sea_level = recipe.sea_level;
  shape.seed = recipe.seed;
  shape.tileset = recipe.tileset;
  if (!recipe.heights_file.empty()) {
    shape.scripts = {{recipe.steps}};
    convert(recipe.heights_file, path, {}, shape, report);
    return;
  }
  shape.cells = recipe.cells;
  // As `generate --gallery` has it, so that both make the same map.
  if (!recipe.steps.empty()) shape.scripts = {{"height " + formula_word(recipe.formula) + "\n" + recipe.steps}};
  generate(recipe.steps.empty() ? recipe.formula : "0", path, shape, report);
}

Plane bare_land(const PlaneRecipe& recipe, bool coarse, Report& report) {
  if (!recipe.heights_file.empty()) return plane_of_elevation(recipe.heights_file, recipe.sea_level, report);
  const Formula formula =
      Formula::parse(recipe.formula, report, {.seed = recipe.seed, .coarse_cells = coarse ? sketch_cells : 0});
  formula.prepare(recipe.cells, report);
  return plane_of(formula, recipe.cells, sea_of(recipe));
}

World with_coarse_heights(const World& world, const std::string& formula, Report& report) {
  const GridWindow whole{0, 0, world.cells()};
  const Formula sketch = Formula::parse(
      formula, report, {.has_slope = true, .placement = world.placement(), .coarse_cells = sketch_cells});
  const std::vector<double> before = world.read(Layer::height, whole, report);
  std::vector<double> after(before.size());
  sketch.evaluate(whole.cells, whole, after, {.z = before});
  return world.with_layer(Layer::height, Field::samples(whole, std::move(after)), 1, report);
}

bool is_slow_formula(const std::string& formula) {
  Report unheard;
  return Formula::parse(formula, unheard, {.has_slope = true}).uses_grid_functions();
}

std::string formula_word(std::string_view formula) {
  return quoted_for_step(fmt::format("{}", fmt::join(split_words(with_blank_comments(formula)), " ")));
}

std::string in_lines(std::string_view formula) {
  std::string text(formula);
  for (size_t end = text.find("; "); end != std::string::npos; end = text.find("; ", end)) text[end + 1] = '\n';
  return text;
}

std::vector<NamedNumber> named_numbers(std::string_view formula) {
  const std::string text = with_blank_comments(formula);
  std::vector<std::string_view> statements = split(text, ';');
  std::vector<NamedNumber> numbers;
  if (!statements.empty()) statements.pop_back();  // The result has no name.
  for (const std::string_view statement : statements) {
    const size_t equals = statement.find('=');
    if (equals == std::string_view::npos) continue;
    const std::string_view name = trim(statement.substr(0, equals));
    const std::string_view digits = trim(statement.substr(equals + 1));
    const std::optional<double> value = parse_number(digits);
    if (!value || !is_name(name)) continue;
    numbers.push_back({std::string(name), *value, parse_integer(digits).has_value(),
                       static_cast<size_t>(digits.data() - text.data()), digits.size()});
  }
  return numbers;
}

std::string with_number(std::string formula, const NamedNumber& number, double value) {
  std::string digits = number.is_whole ? std::to_string(std::llround(value)) : fmt::format("{:.4g}", value);
  if (!number.is_whole && digits.find_first_of(".e") == std::string::npos) digits += ".0";
  return formula.replace(number.start, number.length, digits);
}

}  // namespace orogen::editor
