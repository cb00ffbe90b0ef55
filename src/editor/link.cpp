#include "editor/link.h"

#include "core/text.h"
#include "edit/verb.h"
#include "orogen/formula.h"
#include "view/formula_plane.h"
#include "world/games.h"
#include "world/steps.h"

namespace orogen::editor {
namespace {

constexpr std::string_view no_game = "none";

[[noreturn]] void refuse(std::string_view field, std::string_view cause) {
  fail(ErrorCode::bad_argument, "the link's `{}` {}", field, cause);
}

void check_steps(const std::string& steps, std::string_view field) {
  const Script script{steps, fmt::format("the link's `{}`", field)};
  for (const Step& step : parse_steps({&script, 1}, all_verbs())) {
    // Only such a verb can reach a file. A dot is the map itself.
    if (step.verb->arguments != "MAP" || step.arguments[0].text == ".") continue;
    fail(ErrorCode::unsupported, "{}: `{}` takes from another map, and a link can name no file",
         step.place(step.column), step.verb->name);
  }
}

void check_contents(const Link& link) {
  const size_t bytes = link.recipe.formula.size() + link.recipe.steps.size() + link.edits.size();
  if (bytes > Link::max_bytes) {
    fail(ErrorCode::limit, "the steps take {} KiB, and a link holds {}; share the map or its history instead",
         bytes >> 10, Link::max_bytes >> 10);
  }
  check_steps(link.recipe.steps, "steps");
  check_steps(link.edits, "edits");
  try {
    Report unheard;
    Formula::parse(link.recipe.formula, unheard);
  } catch (const Error& error) {
    refuse("formula", fmt::format("has a mistake: {}", error.what()));
  }
}

void check_version(const Value& fields) {
  const std::optional<int64_t> version = parse_integer(fields["v"].text());
  if (!version || *version < 1) fail(ErrorCode::bad_argument, "this is no link of Orogen's, which begins with #v=1");
  if (*version > Link::version)
    fail(ErrorCode::unsupported, "the link is from a later Orogen, of version {}", *version);
}

void check_field_names(const Value& fields) {
  const std::vector<std::string> known{"v",       "size",  "seed",  "tileset", "sea",
                                       "formula", "steps", "edits", "open",    "game"};
  if (fields["game"].is_null()) refuse("game", "is missing; was the link cut short?");
  for (const auto& [name, value] : fields.members()) {
    if (std::ranges::count(known, name) == 0) refuse(printable_name(name), "is no field" + suggestion(name, known));
  }
}

const Game* read_game(const std::string& name) {
  if (name == no_game) return nullptr;
  const auto game = std::ranges::find(games(), name, &Game::name);
  if (game == games().end()) refuse("game", fmt::format("is '{}', which is no game", printable_name(name)));
  return *game;
}

GridSize read_size(const std::string& text) {
  const std::vector<std::string_view> sides = split(text, 'x');
  const auto side = [&](size_t index) {
    const std::optional<int64_t> cells = sides.size() == 2 ? parse_integer(sides[index]) : std::nullopt;
    if (!cells || *cells < 1 || *cells > max_plane_cells)
      refuse("size", fmt::format("must be such as 128x128, with at most {} cells a side", max_plane_cells));
    return static_cast<int>(*cells);
  };
  return {side(0), side(1)};
}

PlaneRecipe read_recipe(const Value& fields) {
  PlaneRecipe recipe{.formula = fields["formula"].is_null() ? "0" : fields["formula"].text(),
                     .cells = read_size(fields["size"].text()),
                     .game = read_game(fields["game"].text()),
                     .tileset = fields["tileset"].text(),
                     .steps = fields["steps"].text()};
  if (const GridSize nearest = within_limits(recipe).cells; nearest != recipe.cells)
    refuse("size", fmt::format("is none that the game can have; the nearest is {}x{}", nearest.width, nearest.height));
  if (!fields["seed"].is_null()) {
    const std::optional<int64_t> seed = parse_integer(fields["seed"].text());
    if (!seed) refuse("seed", "must be a whole number");
    recipe.seed = static_cast<uint64_t>(*seed);
  }
  if (!fields["sea"].is_null()) {
    recipe.sea_level = parse_number(fields["sea"].text());
    if (!recipe.sea_level) refuse("sea", "must be a number");
  }
  return recipe;
}

}  // namespace

Value link_fields(const Link& link) {
  const PlaneRecipe& recipe = link.recipe;
  if (!recipe.heights_file.empty()) fail(ErrorCode::unsupported, "this land is from a file, and a link can name none");
  check_contents(link);
  Value fields = Value::object();
  const auto add = [&](std::string_view name, const std::string& text) {
    if (!text.empty()) fields.set(name, text);
  };
  add("v", std::to_string(Link::version));
  add("size", fmt::format("{}x{}", recipe.cells.width, recipe.cells.height));
  add("seed", std::to_string(static_cast<int64_t>(recipe.seed)));
  add("tileset", recipe.tileset);
  add("sea", recipe.sea_level ? fmt::format("{}", *recipe.sea_level) : "");
  add("formula", recipe.formula);
  add("steps", recipe.steps);
  add("edits", link.edits);
  add("open", link.is_plane ? "formula" : "");
  // The last, so that a link which a chat has cut short is refused, and does not make half a world.
  add("game", std::string(recipe.game != nullptr ? recipe.game->name : no_game));
  return fields;
}

Link read_link(const Value& fields) {
  check_version(fields);
  check_field_names(fields);
  const std::string& opens = fields["open"].text();
  if (!opens.empty() && opens != "formula") refuse("open", "can only be `formula`");
  Link link{read_recipe(fields), !opens.empty(), fields["edits"].text()};
  link.is_plane |= link.recipe.game == nullptr;
  if (link.is_plane && !link.edits.empty()) refuse("edits", "need a map of some game, and this is a formula");
  check_contents(link);
  return link;
}

}  // namespace orogen::editor
