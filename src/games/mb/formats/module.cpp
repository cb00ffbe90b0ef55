#include "games/mb/formats/module.h"

#include <map>
#include <set>
#include <utility>

#include "core/text.h"
#include "core/typed_text.h"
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

// The last word was its id.
StoredParty read_party(Words& words) {
  const auto skip = [&](int count, std::string_view what) {
    for (int i = 0; i < count; ++i) words.number(what);
  };
  StoredParty stored;
  Party& party = stored.party;
  party.id = words.last();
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

struct PartyList {
  std::vector<StoredParty> parties;
  std::string damage;  // The first fault, if there is one.
};

// A damaged party is passed over, and the count is not believed.
PartyList read_stored_parties(std::string_view text, std::string_view name) {
  constexpr int most_faults = 100;
  Words words(text, name);
  if (words.word() != "partiesfile" || words.word() != "version")
    words.fail_at(0, "the file does not start with `partiesfile version`");
  words.integer("the version");
  const int64_t count = words.integer("the count of parties");
  const size_t count_offset = words.offset();
  words.integer("the count of parties");
  PartyList list;
  bool is_at_id = false;
  for (int faults = 0; faults < most_faults && (is_at_id || !words.at_end());) {
    const size_t start = words.offset();
    try {
      if (!std::exchange(is_at_id, false)) {
        for (int i = 0; i < 3; ++i) words.number("a party's index");
        words.word();
      }
      list.parties.push_back(read_party(words));
    } catch (const Error& error) {
      if (faults++ == 0) list.damage = error.what();
      const auto is_next_id = [&] { return words.offset() > start && words.last().starts_with("p_"); };
      while (!is_next_id() && !words.at_end()) words.word();
      is_at_id = is_next_id();
    }
  }
  if (list.damage.empty() && count != std::ssize(list.parties)) {
    list.damage = fmt::format("{}:{}: the count of parties is {}, but {} follow", name, words.line_at(count_offset),
                              count, list.parties.size());
  }
  return list;
}

std::vector<Party> read_sound_parties(ByteView bytes, std::string_view name, std::string& damage) {
  const std::string text = decode_text(bytes);
  const std::vector<std::string_view> lines = split_lines(text);
  PartyList list = read_stored_parties(text, name);
  damage = std::move(list.damage);
  std::vector<Party> parties;
  std::set<std::string> ids;
  std::map<std::string, int> repeats;
  size_t line = 0;
  for (StoredParty& stored : list.parties) {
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

constexpr std::array<std::string_view, 4> play_area_keys{"map_min_x", "map_min_y", "map_max_x", "map_max_y"};

// Without the spaces of any kind, and the quotes, around it.
std::string_view bare_setting(std::string_view text) {
  size_t start = text.size();
  size_t end = text.size();
  for (size_t at = 0; at < text.size(); at += first_character(text.substr(at)).size) {
    const auto [code, size] = first_character(text.substr(at));
    if (is_space(code) || code == '"' || code == '\'') continue;
    start = std::min(start, at);
    end = at + size;
  }
  return text.substr(start, end - start);
}

// The text of each of the play area's bounds, in the order of an Area's members, and empty for one that is not given or
// is no number. The last line to give one wins.
std::array<std::string_view, 4> play_area_words(std::string_view text) {
  std::array<std::string_view, 4> values;
  for (const std::string_view line : split_lines(text)) {
    const std::vector<std::string_view> sides = split(line.substr(0, line.find('#')), '=');
    const std::optional<double> value = sides.size() == 2 ? parse_decimal(bare_setting(sides[1])) : std::nullopt;
    if (!value || std::abs(*value) >= coordinate_limit) continue;
    const size_t key = std::ranges::find(play_area_keys, to_lower(bare_setting(sides[0]))) - play_area_keys.begin();
    if (key < values.size()) values.at(key) = bare_setting(sides[1]);
  }
  return values;
}

std::optional<std::array<std::string_view, 4>> find_play_area(std::string_view text) {
  const std::array<std::string_view, 4> values = play_area_words(text);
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
  std::string damage;
  return read_sound_parties(bytes, name, damage);
}

Bytes patch_parties(ByteView bytes, std::span<const Party> parties) {
  const std::string text = decode_text(bytes);
  const std::vector<StoredParty> stored = read_stored_parties(text, "parties.txt").parties;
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

std::optional<std::string_view> missing_bound(ByteView module_ini) {
  const std::string text = decode_text(module_ini);
  const std::array<std::string_view, 4> values = play_area_words(text);
  const auto missing = std::ranges::count_if(values, &std::string_view::empty);
  if (missing == 0 || missing == 4) return std::nullopt;
  return play_area_keys.at(std::ranges::find_if(values, &std::string_view::empty) - values.begin());
}

Module read_module(const Path& folder) {
  Module found;
  try {
    found.settings_file = read_module_file(folder, "module.ini");
    if (found.settings_file) found.play_area = read_play_area(found.settings_file->bytes);
    found.parties_file = read_module_file(folder, "parties.txt");
    if (const auto& file = found.parties_file)
      found.parties = read_sound_parties(file->bytes, (folder / file->name).string(), found.damage);
  } catch (const Error& error) {
    found.damage = error.what();
  }
  return found;
}

}  // namespace orogen::mb
