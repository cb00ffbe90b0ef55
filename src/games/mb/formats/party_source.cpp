#include "games/mb/formats/party_source.h"

#include <map>

#include "games/mb/formats/words.h"

namespace orogen::mb {
namespace {

// What stands between the commas of a tuple or list, without the spaces and comments around it.
using Items = std::vector<std::string_view>;

// In a party's record.
constexpr size_t place_item = 9;
constexpr size_t stacks_item = 10;
constexpr size_t bearing_item = 11;

size_t end_of_string(std::string_view text, size_t start) {
  const std::string triple(3, text[start]);
  const std::string_view quote = text.substr(start, text.substr(start, 3) == triple ? 3 : 1);
  for (size_t at = start + quote.size(); at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text.substr(at, quote.size()) == quote) return at + quote.size();
    if (text[at] == '\n' && quote.size() == 1) return at;
  }
  return text.size();
}

// Those with at least so many items, in the order in which they close.
std::vector<Items> python_tuples(std::string_view text, size_t least_items) {
  struct Open {
    Items items;
    bool is_in_item = false;
    size_t item_start = 0;
  };
  std::vector<Open> open(1);
  const auto extend = [&](size_t start, size_t end) {
    Open& tuple = open.back();
    if (!tuple.is_in_item) {
      tuple.items.emplace_back();
      tuple.item_start = start;
    }
    tuple.is_in_item = true;
    tuple.items.back() = text.substr(tuple.item_start, end - tuple.item_start);
  };
  std::vector<Items> closed;
  for (size_t at = 0, next = 0; at < text.size(); at = next) {
    const char c = text[at];
    next = c == '#' ? text.find_first_of("\r\n", at) : c == '"' || c == '\'' ? end_of_string(text, at) : at + 1;
    if (c == '#' || c == '\\' || static_cast<unsigned char>(c) <= ' ') continue;
    if (c == ',') {
      open.back().is_in_item = false;
      continue;
    }
    if ((c == ')' || c == ']') && open.size() > 1) {
      if (open.back().items.size() >= least_items) closed.push_back(std::move(open.back().items));
      open.pop_back();
    }
    extend(at, next);
    if (c == '(' || c == '[') open.emplace_back();
  }
  return closed;
}

// By the ids that parties.txt gives them, in lower case.
std::map<std::string, Items> party_records(std::string_view source) {
  std::map<std::string, Items> records;
  std::map<std::string, int> counts;
  for (Items& items : python_tuples(source, stacks_item + 1)) {
    const std::string_view quoted = items[0];
    if (quoted.size() < 2 || (quoted[0] != '"' && quoted[0] != '\'')) continue;
    std::string id = "p_" + to_lower(quoted.substr(1, quoted.size() - 2));
    std::ranges::replace(id, ' ', '_');
    const int count = ++counts[id];
    records[count == 1 ? id : fmt::format("{}#{}", id, count)] = std::move(items);
  }
  return records;
}

// Empty unless it is a pair of numbers and nothing more.
Items plain_coordinates(std::string_view place) {
  const std::vector<Items> tuples = python_tuples(place, 1);
  const auto is_number = [](std::string_view item) {
    return item.find_first_not_of("0123456789+-.eE \t") == std::string_view::npos;
  };
  const bool is_bare = (place.front() == '(' || place.front() == '[') && (place.back() == ')' || place.back() == ']');
  return is_bare && tuples.size() == 1 && tuples[0].size() == 2 && std::ranges::all_of(tuples[0], is_number) ? tuples[0]
                                                                                                             : Items();
}

}  // namespace

std::string patch_party_source(std::string_view source, std::string_view name, std::span<const Party> before,
                               std::span<const Party> after, Report& report) {
  const std::map<std::string, Items> records = party_records(source);
  std::map<const char*, std::pair<std::string_view, std::string>> changes;
  const auto change = [&](std::string_view part, std::string with) { changes[part.data()] = {part, std::move(with)}; };
  for (size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
    const Party& party = after[i];
    if (party == before[i]) continue;
    const auto record = records.find(to_lower(party.id));
    const Items place = record == records.end() ? Items() : plain_coordinates(record->second[place_item]);
    if (place.empty()) {
      warn(report, "party_not_found", "{}: the position of {} is not there as two numbers; set it to ({}, {}) by hand",
           name, party.id, party.position.x, party.position.y);
      continue;
    }
    for (int axis = 0; axis < 2 && party.position != before[i].position; ++axis)
      change(place[axis], fmt::format("{}", party.position[axis]));
    if (party.yaw == before[i].yaw) continue;
    const Items& items = record->second;
    if (items.size() > bearing_item) {
      change(items[bearing_item], fmt::format("{}", party.yaw));
    } else {
      change(items[stacks_item].substr(items[stacks_item].size()), fmt::format(", {}", party.yaw));
    }
  }
  TextPatch patch(source);
  const char* done = source.data();
  for (const auto& [start, one] : changes) {
    if (start < done) continue;  // A record inside another one's bearing.
    patch.replace(one.first, one.second);
    done = start + one.first.size();
  }
  return patch.finish();
}

}  // namespace orogen::mb
