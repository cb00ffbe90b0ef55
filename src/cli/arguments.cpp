#include "cli/arguments.h"

#include <algorithm>

#include "core/text.h"
#include "core/typed_text.h"
#include "exchange/sample_types.h"
#include "games/wow/layout.h"
#include "orogen/steps.h"
#include "platform/console.h"
#include "platform/system.h"
#include "world/contract.h"

namespace orogen::cli {
namespace {

template <class Enum>
Enum choice_of(const Arguments& arguments, std::string_view flag, const std::vector<std::string>& names) {
  const std::string typed = to_lower(typed_value(arguments.text(flag).value_or(names[0])));
  const auto found = std::ranges::find(names, typed);
  if (found == names.end())
    fail(ErrorCode::bad_argument, "{} takes one of {}, not '{}'", flag, fmt::join(names, ", "), typed);
  return static_cast<Enum>(found - names.begin());
}

// "32,48", "32,48,34,49" or "32-34,48-49": columns and rows, as in the names of the files.
Area area_of_tiles(const std::string& text) {
  const std::string typed(typed_value(text));
  std::vector<int> numbers;
  for (const std::string_view field : split(typed, ',')) {
    for (const std::string_view end : split(field, '-'))
      numbers.push_back(
          static_cast<int>(std::clamp<int64_t>(parse_integer(trim(end)).value_or(-1), -1, wow::map_tiles)));
  }
  const std::vector<std::string_view> fields = split(typed, ',');
  const size_t in_first = split(fields[0], '-').size();
  const bool is_pair = fields.size() == 2 && in_first <= 2 && numbers.size() - in_first <= 2;
  if (is_pair) numbers = {numbers[0], numbers[in_first], numbers[in_first - 1], numbers.back()};
  const auto [least, most] = std::ranges::minmax(numbers);
  if (!(is_pair || (fields.size() == 4 && numbers.size() == 4)) || least < 0 || most >= wow::map_tiles)
    fail(ErrorCode::bad_argument, "--tile takes X,Y or X0,Y0,X1,Y1 or X0-X1,Y0-Y1, each from 0 to 63, not '{}'", text);
  const auto [west, east] = std::minmax(numbers[0], numbers[2]);
  const auto [north, south] = std::minmax(numbers[1], numbers[3]);
  const DVec2 first = wow::to_world(wow::corner_of(wow::TileId{north, west}));
  const DVec2 last = wow::to_world(wow::corner_of(wow::TileId{south + 1, east + 1}));
  return {last.x, last.y, first.x, first.y};
}

}  // namespace

std::vector<double> parse_numbers(std::string_view flag, std::string_view text, size_t least, size_t most,
                                  std::string_view shape) {
  const std::optional<std::vector<double>> numbers = parse_number_list(text);
  if (!numbers || numbers->size() < least || numbers->size() > most)
    fail(ErrorCode::bad_argument, "{} takes {}, not '{}'", flag, shape, text);
  return *numbers;
}

std::vector<std::string> Arguments::all(std::string_view flag) const {
  return has(flag) ? flags.find(flag)->second : std::vector<std::string>();
}

std::optional<std::string> Arguments::text(std::string_view flag) const {
  return has(flag) ? std::optional(all(flag).back()) : std::nullopt;
}

std::string Arguments::required(std::string_view flag) const {
  if (text(flag).value_or("").empty())
    fail(ErrorCode::bad_argument, "{} is needed", flag == "--output" ? "-o OUT" : flag);
  return *text(flag);
}

std::optional<double> Arguments::number(std::string_view flag) const {
  return has(flag) ? std::optional(parse_numbers(flag, *text(flag), 1, 1, "a number")[0]) : std::nullopt;
}

std::optional<int64_t> Arguments::integer(std::string_view flag, int64_t min, int64_t max) const {
  if (!has(flag)) return std::nullopt;
  const auto value = parse_integer(typed_value(*text(flag)));
  if (!value || *value < min || *value > max)
    fail(ErrorCode::bad_argument, "{} takes a whole number from {} to {}, not '{}'", flag, min, max, *text(flag));
  return value;
}

std::optional<GridSize> Arguments::size(std::string_view flag, int limit) const {
  if (!has(flag)) return std::nullopt;
  std::string typed = to_lower(typed_value(*text(flag)));
  std::ranges::replace(typed, '*', 'x');
  const std::vector<std::string_view> fields = split(typed, 'x');
  const double width = parse_number(trim(fields.front())).value_or(0);
  const double height = parse_number(trim(fields.back())).value_or(0);
  if (fields.size() > 2 || std::min(width, height) < 1 || width != std::floor(width) || height != std::floor(height))
    fail(ErrorCode::bad_argument, "{} takes WxH, such as 128x96, not '{}'", flag, typed);
  if (std::max(width, height) > limit)
    fail(ErrorCode::limit, "{} {} is past the limit of {} a side", flag, typed, limit);
  return GridSize{static_cast<int>(width), static_cast<int>(height)};
}

std::vector<Script> Arguments::scripts() const {
  std::vector<Script> all_scripts;
  size_t steps = 0;
  size_t files = 0;
  for (const std::string& flag : flag_order) {
    if (flag == "--script") all_scripts.push_back(read_script(flags.at(flag).at(files++)));
    if (flag != "--do") continue;
    const std::string& step = flags.at(flag).at(steps++);
    all_scripts.push_back({step, fmt::format("--do '{}{}'", step.substr(0, 60), step.size() > 60 ? "..." : "")});
  }
  return all_scripts;
}

uint64_t Arguments::seed() const { return integer("--seed", INT64_MIN, INT64_MAX).value_or(0); }

OpenOptions Arguments::open_options() const {
  OpenOptions options;
  const std::string defaults = platform::environment_variable("OROGEN_DATA").value_or("");
  for (const std::string_view path : split(defaults, platform::is_windows ? ';' : ':')) {
    if (!path.empty()) options.data.emplace_back(path);
  }
  for (const std::string& path : all("--data")) options.data.emplace_back(path);
  options.map = text("--map").value_or("");
  options.dialect = choice_of<ShaderDialect>(*this, "--dialect", {"guess", "q3", "qfusion"});
  options.obj_axes = choice_of<ObjAxes>(*this, "--obj-axes", {"y-up", "z-up", "cartographer"});
  options.cell_size = number("--cell-size");
  options.parties = text("--parties").value_or("");
  check_options(options);
  return options;
}

ShapeOptions Arguments::shape_options() const {
  const OpenOptions open = open_options();
  ShapeOptions options{size("--cells"), number("--z-scale"), number("--sea-level"), open.cell_size};
  options.seed = seed();
  options.scripts = scripts();
  options.name = text("--name").value_or("");
  options.author = text("--author").value_or("");
  options.tileset = typed_value(text("--tileset").value_or(""));
  options.paint = all("--paint");
  if (has("--region")) {
    const std::vector<double> corners = parse_numbers("--region", *text("--region"), 4, 4, "X0,Y0,X1,Y1");
    options.region = {corners[0], corners[1], corners[2], corners[3]};
  }
  if (has("--tile")) {
    if (has("--region")) fail(ErrorCode::bad_argument, "give either --tile or --region, not both");
    options.region = area_of_tiles(*text("--tile"));
  }
  options.data = open.data;
  options.replace = has("--replace");
  options.objects = !has("--no-objects");
  if (const auto samples = size("--input-size", max_grid_side + 1))
    options.input_size = {samples->width, samples->height};
  options.input_type =
      choice_of<SampleType>(*this, "--input-type", {sample_type_names.begin(), sample_type_names.end()});
  options.max_error = number("--max-error");
  if (const auto faces = integer("--max-faces", 100, 10'000'000)) options.max_faces = static_cast<int>(*faces);
  options.engine = choice_of<Engine>(*this, "--engine", {"none", "unity", "unreal", "godot"});
  options.obj_axes = open.obj_axes;
  return options;
}

RenderOptions Arguments::render_options() const {
  RenderOptions options;
  if (const auto pixels = size("--size")) options = {pixels->width, pixels->height};
  options.view = {std::nullopt, number("--yaw"), number("--pitch"), number("--fov"), has("--top")};
  if (has("--eye")) {
    const std::vector<double> eye = parse_numbers("--eye", *text("--eye"), 3, 3, "X,Y,Z");
    options.view.eye = {eye[0], eye[1], eye[2]};
  }
  options.time = number("--time").value_or(0);
  options.frames = static_cast<int>(integer("--frames", 1, 1'000'000).value_or(1));
  options.settings = all("--set");
  check_options(options);
  return options;
}

}  // namespace orogen::cli
