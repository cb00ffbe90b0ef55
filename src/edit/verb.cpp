#include "edit/verb.h"

#include <atomic>

#include "core/text.h"
#include "core/typed_text.h"
#include "edit/ground_fields.h"
#include "field/weights.h"

namespace orogen {
namespace {

constexpr std::array<std::string_view, 7> weight_keys{"where", "region", "at", "radius", "fade", "on", "strength"};
constexpr double farthest_cells = 1e7;  // A radius or a fade; well past any map.

std::string_view key_of(std::string_view option) {
  if (option.starts_with('[')) option.remove_prefix(1);
  return option.substr(0, option.find('='));
}

// Pairs of numbers in the game's axes, or of percentages. Nothing if the text is neither.
std::optional<std::vector<DVec2>> parse_points(std::string text, const Map& map) {
  const auto fields = static_cast<size_t>(std::ranges::count(text, ',')) + 1;
  const size_t percentages = std::erase(text, '%');
  const std::optional<std::vector<double>> numbers = parse_number_list(text);
  if (!numbers || numbers->size() != fields || fields % 2 != 0 || (percentages != 0 && percentages != fields))
    return std::nullopt;
  std::vector<DVec2> points;
  for (size_t i = 0; i < fields; i += 2) {
    const DVec2 pair((*numbers)[i], (*numbers)[i + 1]);
    points.push_back(percentages == 0 ? pair : map.frame().to_world(Extent::of(map.cells()).high * pair / 100.0));
  }
  return points;
}

FieldRef stroke_of(const StepCall& call, const Word& at) {
  std::optional<std::vector<DVec2>> path = parse_points(at.text, *call.map);
  if (!path) call.fail_at(at, "'{}' is not X,Y, or several such", at.text.substr(0, 80));
  const GridFrame frame = call.map->frame();
  for (DVec2& point : *path) point = typed_cell(frame, point);
  const double radius = call.number(call.required("radius"), 0, farthest_cells);
  return brush_weight(std::move(*path), radius, call.number_or("fade", radius / 2, 0, farthest_cells),
                      stretch_of(frame));
}

FieldRef weight_of_options(const StepCall& call) {
  std::vector<FieldRef> factors;
  const Word* at = call.option("at");
  const Word* region = call.option("region");
  if (at != nullptr) factors.push_back(stroke_of(call, *at));
  if (const Word* radius = call.option("radius"); radius != nullptr && at == nullptr)
    call.fail_at(*radius, "a radius needs at=X,Y");
  if (region != nullptr) {
    const GridFrame frame = call.map->frame();
    const double fade = call.number_or("fade", 0, 0, farthest_cells);
    factors.push_back(rectangle_weight(call.rectangle(*region, *call.map), fade, stretch_of(frame)));
  }
  const bool has_own_fade = call.step.verb->options.find("fade=") != std::string_view::npos;
  if (const Word* fade = call.option("fade"); fade != nullptr && factors.empty() && !has_own_fade)
    call.fail_at(*fade, "a fade needs at=X,Y or region=X0,Y0,X1,Y1");
  if (const Word* strength = call.option("strength")) factors.push_back(constant_field(call.number(*strength, 0, 1)));
  if (const Word* on = call.option("on")) factors.push_back(surface_mask(call.surfaces(), call.surface(*on)));
  if (const Word* where = call.option("where")) factors.push_back(call.formula(*where));
  return product_weight(std::move(factors));
}

}  // namespace

bool Verb::takes(std::string_view key) const {
  if (has_weight && (std::ranges::find(weight_keys, key) != weight_keys.end() || key == "seed")) return true;
  return std::ranges::any_of(split_words(options), [&](std::string_view option) { return key_of(option) == key; });
}

std::vector<std::string> Verb::option_keys() const {
  std::vector<std::string> keys;
  for (const std::string_view option : split_words(options)) keys.emplace_back(key_of(option));
  if (has_weight) keys.insert(keys.end(), weight_keys.begin(), weight_keys.end());
  if (has_weight) keys.emplace_back("seed");
  return keys;
}

std::string Verb::usage() const {
  std::string text(name);
  for (const std::string_view part : {arguments, options, std::string_view(has_weight ? "[WHERE]" : "")}) {
    if (!part.empty()) text.append(" ").append(part);
  }
  return text;
}

const Word* StepCall::argument(size_t index) const {
  return index < step.arguments.size() ? &step.arguments[index] : nullptr;
}

const Word* StepCall::option(std::string_view key) const {
  const auto found = std::ranges::find_if(step.options, [&](const StepOption& one) { return one.key.text == key; });
  return found == step.options.end() ? nullptr : &found->value;
}

const Word& StepCall::required(std::string_view key) const {
  const Word* word = option(key);
  if (word == nullptr) step.fail_at(step.column, "{}= is missing; usage: {}", key, step.verb->usage());
  return *word;
}

double StepCall::number(const Word& word, double least, double most) const {
  const std::optional<std::vector<double>> list = parse_number_list(word.text);
  if (!list || list->size() != 1) {
    const bool has_decimal_comma = list && list->size() == 2;
    fail_at(word, "'{}' is not a number{}", word.text.substr(0, 80),
            has_decimal_comma ? "; decimals are written with a point" : "");
  }
  const double value = list->front();
  if (value < least || value > most) fail_at(word, "{} is not from {} to {}", word.text, least, most);
  return value;
}

int64_t StepCall::integer(const Word& word, int64_t least, int64_t most) const {
  const std::optional<int64_t> value = parse_integer(trim(plainly_spelt(word.text)));
  if (!value || *value < least || *value > most)
    fail_at(word, "'{}' is not a whole number from {} to {}", word.text.substr(0, 80), least, most);
  return *value;
}

double StepCall::number_or(std::string_view key, double otherwise, double least, double most) const {
  const Word* word = option(key);
  return word != nullptr ? number(*word, least, most) : otherwise;
}

std::vector<double> StepCall::numbers(const Word& word, size_t count, std::string_view shape) const {
  std::optional<std::vector<double>> list = parse_number_list(word.text);
  if (!list || list->size() != count) fail_at(word, "'{}' is not {}", word.text.substr(0, 80), shape);
  return std::move(*list);
}

size_t StepCall::choice(const Word& word, std::span<const std::string_view> names) const {
  const std::string typed = to_lower(plainly_spelt(word.text));
  const size_t place = std::ranges::find(names, typed) - names.begin();
  if (place < names.size()) return place;
  const std::vector<std::string> all(names.begin(), names.end());
  fail_at(word, "'{}' is none of {}{}", word.text.substr(0, 80), fmt::join(names, ", "), suggestion(typed, all));
}

DVec2 StepCall::point(const Word& word) const {
  const std::optional<std::vector<DVec2>> points = parse_points(word.text, *map);
  if (!points || points->size() != 1) fail_at(word, "'{}' is not X,Y", word.text.substr(0, 80));
  return points->front();
}

DVec2 StepCall::point_on_map(const Word& word) const {
  const DVec2 place = point(word);
  if (has_value(map->field(Layer::height, report)->at(typed_cell(map->frame(), place)))) return place;
  const Extent plan = map->frame().motion()(Extent::of(map->cells()));
  fail_at(word, "there is no ground at {}; the map spans {:.6g},{:.6g},{:.6g},{:.6g}", word.text, plan.low.x,
          plan.low.y, plan.high.x, plan.high.y);
}

Extent StepCall::rectangle(const Word& word, const Map& on) const {
  const std::optional<std::vector<DVec2>> corners = parse_points(word.text, on);
  if (!corners || corners->size() != 2) fail_at(word, "'{}' is not X0,Y0,X1,Y1", word.text.substr(0, 80));
  Extent extent;
  for (const DVec2 corner : *corners) extent.add(typed_cell(on.frame(), corner));
  return extent;
}

Surface StepCall::surface(const Word& word) const {
  try {
    return surface_called(word.text, *map, state.title(), report);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::bad_argument) throw;
    fail_at(word, "{}", error.what());
  }
}

FieldRefOf<SurfaceMix> StepCall::surfaces() const {
  return state.surfaces_of ? state.surfaces_of(*map) : map->field<SurfaceMix>(Layer::surface, report);
}

FieldRef StepCall::formula(const Word& word) const {
  if (const std::optional<double> value = parse_number(word.text)) return constant_field(*value);
  try {
    return map_formula(*map, word.text, seed(), report);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::bad_formula) throw;
    fail(error.code(), "{}: {}", step.place(word.column), error.what());
  }
}

uint64_t StepCall::seed() const {
  const Word* own = option("seed");
  return own != nullptr ? integer(*own, INT64_MIN, INT64_MAX) : state.seed;
}

void StepCall::warn(std::string_view code, std::string_view message) const {
  report.warn(code, fmt::format("{}: {}", step.place(step.column), message));
}

void StepCall::need(Layer layer) const {
  if (map->holds(layer)) return;
  fail(ErrorCode::unsupported, "{} has no {}", state.title(), to_string(layer));
}

std::vector<Motion> StepCall::copies() const { return copies_on_grid(state.symmetry, *map); }

const FieldRef& StepCall::own_weight() const {
  if (!own_weight_) own_weight_ = weight_of_options(*this);
  return own_weight_;
}

FieldRef StepCall::weight() const {
  return state.symmetry == Symmetry::none ? own_weight() : repeated_weight(own_weight(), copies());
}

MapRef StepCall::apply(Layer layer, const LayerField& value, FieldRef with_weight) const {
  need(layer);
  // A game asks for the value only where the weight counts.
  std::atomic<bool> reached = false;
  const auto watched = [&]<class T>(const FieldRefOf<T>& field) -> LayerField {
    return make_field<T>([&](const Points& points, std::span<T> out) {
      field->sample(points, out);
      if (std::ranges::any_of(out, [](const T& one) { return has_value(one); })) reached = true;
    });
  };
  MapRef after =
      map->with({layer, std::visit(watched, value), with_weight ? std::move(with_weight) : weight()}, report);
  if (!reached) warn("no_effect", fmt::format("this {} reaches no ground", step.verb->name));
  return after;
}

DVec2 typed_cell(const GridFrame& frame, DVec2 place) {
  constexpr double slack = 1e-3;  // Cells.
  const DVec2 cell = frame.to_cell(place);
  const DVec2 nearest_half = glm::round(cell * 2.0) / 2.0;
  return glm::mix(cell, nearest_half, glm::lessThan(glm::abs(cell - nearest_half), DVec2(slack)));
}

DVec2 stretch_of(const GridFrame& frame) {
  return DVec2(glm::length(frame.east), glm::length(frame.north)) / frame.cell_size;
}

}  // namespace orogen
