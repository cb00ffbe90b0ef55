#include "games/mb/formats/module.h"

#include <charconv>
#include <map>

#include "core/text.h"
#include "games/mb/formats/words.h"
#include "games/mb/mesh.h"

namespace orogen::mb {
namespace {

std::string label_of(std::string_view stored) {
  std::string name(stored.substr(stored.starts_with("{!}") ? 3 : 0));
  std::ranges::replace(name, '_', ' ');
  return std::string(trim(name));
}

// Flags are as wide as the module's author liked; only the low bits matter here.
uint64_t read_flags(Words& words) {
  const std::string_view word = words.word();
  uint64_t flags = 0;
  for (const char digit : word) flags = flags * 10 + static_cast<uint64_t>(digit - '0');
  if (word.empty() || word.find_first_not_of("0123456789") != std::string_view::npos) {
    words.fail_at(words.offset(), "a party's flags should stand here");
  }
  return flags;
}

Party read_party(Words& words) {
  const auto skip = [&](int count, std::string_view what) {
    for (int i = 0; i < count; ++i) words.number(what);
  };
  Party party;
  skip(3, "a party's index");
  party.id = words.word();
  party.line = words.offset();
  party.name = label_of(words.word());
  party.flags = read_flags(words);
  skip(8, "a party's menu, faction or behaviour");
  party.position.x = std::clamp(words.number("a party's position"), -coordinate_limit, coordinate_limit);
  party.position.y = std::clamp(words.number("a party's position"), -coordinate_limit, coordinate_limit);
  skip(5, "a party's position");
  for (int64_t stacks = words.integer("a party's count of stacks"); stacks > 0; --stacks) skip(4, "a stack of troops");
  party.bearing = std::remainder(words.number("a party's bearing"), 2 * std::numbers::pi);
  return party;
}

}  // namespace

int Party::rank() const {
  if (!is_settlement() || (flags & 0x80000) != 0) return 0;
  return (flags & 0x2000) != 0 ? 3 : (flags & 0x1000) != 0 ? 2 : 1;
}

std::vector<Party> read_parties(ByteView bytes, std::string_view name) {
  const std::string text = decode_text(bytes);
  Words words(text, name);
  if (words.word() != "partiesfile" || words.word() != "version")
    words.fail_at(0, "the file does not start with `partiesfile version`");
  words.integer("the version");
  const int64_t count = words.integer("the count of parties");
  words.integer("the count of parties");
  std::vector<Party> parties;
  while (static_cast<int64_t>(parties.size()) < count) parties.push_back(read_party(words));
  // Offsets become lines in one pass.
  const std::vector<std::string_view> lines = split_lines(text);
  size_t line = 0;
  for (Party& party : parties) {
    while (line < lines.size() && lines[line].data() <= text.data() + party.line) ++line;
    party.line = line;
  }
  return parties;
}

std::optional<Area> read_play_area(ByteView module_ini) {
  const std::string text = decode_text(module_ini);
  std::map<std::string, double> values;
  for (const std::string_view line : split_lines(text)) {
    const std::vector<std::string_view> sides = split(line.substr(0, line.find('#')), '=');
    const std::optional<double> value = sides.size() == 2 ? parse_decimal(trim(sides[1])) : std::nullopt;
    if (value && std::abs(*value) < coordinate_limit) values[to_lower(trim(sides[0]))] = *value;
  }
  for (const char* key : {"map_min_x", "map_min_y", "map_max_x", "map_max_y"}) {
    if (!values.contains(key)) return std::nullopt;
  }
  return Area{values["map_min_x"], values["map_min_y"], values["map_max_x"], values["map_max_y"]};
}

Module read_module(const Path& folder) {
  Module found;
  try {
    if (const auto path = find_ignoring_case(folder, "module.ini")) found.play_area = read_play_area(read_file(*path));
    if (const auto path = find_ignoring_case(folder, "parties.txt"))
      found.parties = read_parties(read_file(*path), path->string());
  } catch (const Error& error) {
    found.damage = error.what();
  }
  return found;
}

}  // namespace orogen::mb
