#include "games/mb/game.h"

#include "core/text.h"
#include "edit/verb.h"
#include "games/mb/codes.h"
#include "games/mb/create/create.h"
#include "games/mb/formats/words.h"
#include "games/mb/map.h"

namespace orogen::mb {
namespace {

// A count, then nothing but numbers.
bool starts_like_map(ByteView head) {
  const std::string text = decode_text(head);
  const std::vector<std::string_view> words = split_words(text);
  return words.size() > 12 && parse_integer(words[0]) >= 3 &&
         std::all_of(words.begin() + 1, words.begin() + 12,
                     [](std::string_view word) { return parse_decimal(word).has_value(); });
}

Match recognise(const Path& path, ByteView head) {
  if (fs::is_directory(path)) return find_ignoring_case(path, "map.txt") ? Match::by_name : Match::no;
  if (starts_like_map(head)) return Match::by_content;
  return extension_of(path) == ".txt" || extension_of(path) == ".obj" ? Match::by_name : Match::no;
}

std::optional<SurfaceClass> surface_class(std::string_view name) {
  const std::optional<int32_t> code = code_named(name);
  return code ? std::optional(class_of(*code)) : std::nullopt;
}

MapRef run_reseat(StepCall& call) {
  constexpr std::array<std::string_view, 2> names{"stranded", "all"};
  const Word* which = call.argument(0);
  return with_parties_reseated(*call.map, static_cast<Reseating>(which != nullptr ? call.choice(*which, names) : 0),
                               call.report);
}

std::span<const Verb> own_verbs() {
  static constexpr std::array table{
      Verb{"reseat", "[stranded|all]", "",
           "Moves settlements to good ground that is joined to the rest, and bridges to crossings", run_reseat, false,
           "mb"}};
  return table;
}

}  // namespace

const Game& game() {
  static const Game row{.name = "mb",
                        .title = "Mount&Blade",
                        .extensions = {".txt"},
                        .recognise = recognise,
                        .open = open_map,
                        .limits = limits,
                        .surface_class = surface_class,
                        .create = create,
                        .new_frame = new_frame,
                        .verbs = own_verbs};
  return row;
}

}  // namespace orogen::mb
