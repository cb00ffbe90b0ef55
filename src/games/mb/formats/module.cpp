#include "games/mb/formats/module.h"

#include <map>
#include <set>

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

// A party with the words that say where it is.
struct StoredParty {
  Party party;
  std::array<std::string_view, 6> position;  // Three times x and y: where it is, where it starts and where it goes.
  std::string_view bearing;
};

StoredParty read_party(Words& words) {
  const auto skip = [&](int count, std::string_view what) {
    for (int i = 0; i < count; ++i) words.number(what);
  };
  StoredParty stored;
  Party& party = stored.party;
  skip(3, "a party's index");
  party.id = words.word();
  party.line = words.offset();
  party.name = label_of(words.word());
  party.flags = read_flags(words);
  skip(8, "a party's menu, faction or behaviour");
  for (int i = 0; i < 6; ++i) {
    const double value = words.number("a party's position");
    if (i < 2) party.position[i] = std::clamp(value, -coordinate_limit, coordinate_limit);
    stored.position.at(i) = words.last();
  }
  skip(1, "a party's position");
  for (int64_t stacks = words.integer("a party's count of stacks"); stacks > 0; --stacks) skip(4, "a stack of troops");
  party.yaw = party_yaw(glm::degrees(std::remainder(words.number("a party's bearing"), 2 * std::numbers::pi)));
  stored.bearing = words.last();
  return stored;
}

std::vector<StoredParty> read_stored_parties(std::string_view text, std::string_view name) {
  Words words(text, name);
  if (words.word() != "partiesfile" || words.word() != "version")
    words.fail_at(0, "the file does not start with `partiesfile version`");
  words.integer("the version");
  const int64_t count = words.integer("the count of parties");
  words.integer("the count of parties");
  std::vector<StoredParty> parties;
  while (static_cast<int64_t>(parties.size()) < count) parties.push_back(read_party(words));
  return parties;
}

// The text of each of the play area's bounds, in the order of an Area's members. The last line to give one wins.
std::optional<std::array<std::string_view, 4>> find_play_area(std::string_view text) {
  constexpr std::array<std::string_view, 4> keys{"map_min_x", "map_min_y", "map_max_x", "map_max_y"};
  std::array<std::string_view, 4> values;
  for (const std::string_view line : split_lines(text)) {
    const std::vector<std::string_view> sides = split(line.substr(0, line.find('#')), '=');
    const std::optional<double> value = sides.size() == 2 ? parse_decimal(trim(sides[1])) : std::nullopt;
    if (!value || std::abs(*value) >= coordinate_limit) continue;
    const size_t key = std::ranges::find(keys, to_lower(trim(sides[0]))) - keys.begin();
    if (key < keys.size()) values.at(key) = trim(sides[1]);
  }
  return std::ranges::any_of(values, &std::string_view::empty) ? std::nullopt : std::optional(values);
}

Bytes patched_file(ByteView original, TextPatch& patch) {
  return patch.changes() ? encode_text(patch.finish(), text_encoding(original))
                         : Bytes(original.begin(), original.end());
}

std::shared_ptr<const ModuleFile> read_module_file(const Path& folder, std::string_view name) {
  const std::optional<Path> path = find_ignoring_case(folder, name);
  return path ? std::make_shared<const ModuleFile>(ModuleFile{path->filename(), read_file(*path)}) : nullptr;
}

}  // namespace

int Party::rank() const {
  if (!is_settlement() || (flags & 0x80000) != 0) return 0;
  return (flags & 0x2000) != 0 ? 3 : (flags & 0x1000) != 0 ? 2 : 1;
}

double party_yaw(double degrees) {
  const double rest = std::fmod(degrees, 360);
  const double rounded = six_decimals(rest < 0 ? rest + 360 : rest);
  return rounded < 360 ? rounded : 0;
}

std::vector<Party> read_parties(ByteView bytes, std::string_view name) {
  const std::string text = decode_text(bytes);
  const std::vector<std::string_view> lines = split_lines(text);
  std::vector<Party> parties;
  std::set<std::string> ids;
  std::map<std::string, int> repeats;
  size_t line = 0;
  for (StoredParty& stored : read_stored_parties(text, name)) {
    Party& party = parties.emplace_back(std::move(stored.party));
    party.number = parties.size() - 1;
    // Offsets become lines in one pass.
    while (line < lines.size() && lines[line].data() <= text.data() + party.line) ++line;
    party.line = line;
    for (const std::string id = party.id; !ids.insert(party.id).second;)
      party.id = fmt::format("{}#{}", id, ++repeats[id] + 1);
  }
  return parties;
}

Bytes patch_parties(ByteView bytes, std::span<const Party> parties) {
  const std::string text = decode_text(bytes);
  const std::vector<StoredParty> stored = read_stored_parties(text, "parties.txt");
  TextPatch patch(text);
  for (size_t i = 0; i < std::min(stored.size(), parties.size()); ++i) {
    const DVec2 position = parties[i].position;
    const bool moved = glm::distance(position, stored[i].party.position) > 2 * least_change;
    for (int word = 0; word < 6 && moved; ++word) {
      const std::string_view old = stored[i].position.at(word);
      if (parse_decimal(old) != position[word % 2]) patch.replace(old, fixed_point(position[word % 2]));
    }
    if (parties[i].yaw != stored[i].party.yaw)
      patch.replace(stored[i].bearing, fixed_point(six_decimals(glm::radians(std::remainder(parties[i].yaw, 360)))));
  }
  return patched_file(bytes, patch);
}

std::optional<Area> read_play_area(ByteView module_ini) {
  const std::string text = decode_text(module_ini);
  const auto words = find_play_area(text);
  if (!words) return std::nullopt;
  const auto value = [&](size_t index) { return parse_decimal(words->at(index)).value_or(0); };
  return Area{value(0), value(1), value(2), value(3)};
}

Bytes patch_play_area(ByteView module_ini, const Area& area) {
  const std::string text = decode_text(module_ini);
  TextPatch patch(text);
  if (const auto words = find_play_area(text)) {
    const std::array values{area.x0, area.y0, area.x1, area.y1};
    std::array<size_t, 4> order{0, 1, 2, 3};
    std::ranges::sort(order, {}, [&](size_t index) { return words->at(index).data(); });
    for (const size_t index : order) {
      if (parse_decimal(words->at(index)) == values.at(index)) continue;
      const bool is_whole = values.at(index) == std::round(values.at(index));
      patch.replace(words->at(index),
                    is_whole ? fmt::format("{:.0f}", values.at(index)) : fixed_point(values.at(index)));
    }
  }
  return patched_file(module_ini, patch);
}

Module read_module(const Path& folder) {
  Module found;
  try {
    found.settings_file = read_module_file(folder, "module.ini");
    if (found.settings_file) found.play_area = read_play_area(found.settings_file->bytes);
    found.parties_file = read_module_file(folder, "parties.txt");
    if (const auto& file = found.parties_file)
      found.parties = read_parties(file->bytes, (folder / file->name).string());
  } catch (const Error& error) {
    found.damage = error.what();
  }
  return found;
}

}  // namespace orogen::mb
