#include "games/wc3/edit/object_types.h"

#include "core/text.h"
#include "games/wc3/edit/objects.h"

namespace orogen::wc3 {
namespace {

constexpr std::array<std::string_view, 9> usual_units{"sloc", "ngol", "ntav", "ngme", "ngad",
                                                      "nmrk", "nmer", "nfoh", "nmoo"};

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool is_figure(char c) { return c >= '0' && c <= '9'; }
bool is_stock_rock(std::string_view id) { return id.size() == 4 && is_capital(id[0]) && id.ends_with("Rrk"); }

// The one of which the map has most, or else `stock`.
std::string own_kind(const Version& version, bool (*is_kind)(std::string_view), std::string stock, Report& report) {
  const Document& document = *version.document;
  if (version.ground.land.terrain().tileset != document.opened->ground.land.terrain().tileset) return stock;
  size_t most = 0;
  for (const auto& [name, kin] : document.census()) {
    if (kin.count <= most || !is_kind(document.types(report).find(name).stock_id)) continue;
    most = kin.count;
    stock = name;
  }
  return stock;
}

// Stock doodads start with two capitals, a map's own with B or D and a figure, and units with the letter of a race.
std::optional<List> list_by_form(std::string_view id) {
  const auto is_plain = [](char c) { return is_figure(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z'); };
  if (id.size() != 4 || !std::ranges::all_of(id, is_plain)) return std::nullopt;
  if (is_capital(id[0]) && is_capital(id[1])) return List::doodads;
  if ((id[0] == 'B' || id[0] == 'D') && is_figure(id[1])) return List::doodads;
  const bool is_unit = std::string_view("hoeunz").find(to_lower(id[0])) != std::string_view::npos;
  return is_unit || (id[0] == 'I' && is_figure(id[1])) ? std::optional(List::units) : std::nullopt;
}

std::optional<List> list_of_new_type(const Version& version, const std::string& id, Report& report) {
  if (is_stock_tree(id) || is_stock_rock(id)) return List::doodads;
  if (id == start_location || id == gold_mine || is_neutral_building(id)) return List::units;
  if (id.size() != 4) return std::nullopt;
  const DoodadType type = version.document->types(report).find(id);
  if (!type.file.empty() || type.stock_id != id) return List::doodads;
  const Assets& assets = version.ground.assets();
  bool has_tables = false;
  for (const char* path : {"Units/UnitData.slk", "Units/ItemData.slk"}) {
    const Slk* table = assets.table(path, report);
    if (table != nullptr && table->row(id)) return List::units;
    has_tables = has_tables || table != nullptr;
  }
  if (has_tables && !is_figure(id[1])) return std::nullopt;  // A map's own units are in none.
  const std::optional<List> list = list_by_form(id);
  if (list) {
    warn(report, "unknown_type", "{} is not in the map or in any table at hand; it is taken for a {}", id,
         list == List::units ? "unit" : "doodad");
  }
  return list;
}

int usual_owner(std::string_view id, int most_players) {
  const int hostile = most_players;
  const int passive = most_players + 3;
  if (id == gold_mine || is_neutral_building(id) || id[0] == 'I') return passive;
  return id[0] == 'n' ? hostile : 0;
}

ObjectType type_of(Object model, const std::string& stock_id) {
  ObjectType type{.model = std::move(model)};
  const std::string& name = type.model.name;
  if (is_stock_tree(stock_id)) {
    // As the World Editor plants them.
    type.turns = false;
    type.least_scale = 0.8;
    type.most_scale = 1.2;
    type.snap = 0.5;
    type.spacing = 1.25;
  } else if (type.model.kind == ObjectKind::doodad) {
    type.least_scale = 0.8;
    type.most_scale = 1.2;
    type.spacing = is_stock_rock(stock_id) ? 4 : 2;
  } else if (name == start_location || name == gold_mine || is_neutral_building(name)) {
    type.turns = false;
    type.snap = 0.5;
    type.spacing = 12;
  }
  return type;
}

}  // namespace

std::string stock_rock(char tileset) {
  const char letter = tileset == 'K' ? 'O' : tileset;
  return (std::string_view("ABCDGINOZ").find(letter) != std::string_view::npos ? letter : 'L') + std::string("Rrk");
}

std::vector<ObjectType> find_object_types(const Version& version, std::string_view name, Report& report) {
  const Tileset& tileset = version.ground.tileset();
  std::string id(name);
  if (name == "trees" || name == "tree") id = own_kind(version, is_stock_tree, tileset.tree, report);
  if (name == "rocks" || name == "rock") id = own_kind(version, is_stock_rock, stock_rock(tileset.letter), report);
  if (name == "start") id = start_location;
  if (name == "mine") id = gold_mine;

  const std::string stock_id = version.document->types(report).find(id).stock_id;
  const int most_players = version.most_players();
  std::vector<ObjectType> types;
  const auto add = [&](List list, int variation, int player) {
    const int gold = list == List::units && id != start_location ? usual_gold : 0;
    Placement placement{.id = id, .variation = variation, .angle = facing_south, .player = player, .gold = gold};
    types.push_back(type_of(object_from(list, std::move(placement), most_players), stock_id));
  };
  const Document::Census& census = version.document->census();
  if (const auto kin = census.find(id); kin != census.end()) {
    for (const auto& [variation, example] : kin->second.by_variation) {
      const Record& record = record_of(*example);
      if (record.list == List::caves) {
        types.push_back({.model = *example, .turns = false, .snap = 1, .spacing = 8});
        types.back().model.id.clear();
      } else {
        add(record.list, variation, record.placement.player);
      }
    }
  } else if (const std::optional<List> list = list_of_new_type(version, id, report)) {
    const bool is_stock = is_stock_tree(id) || is_stock_rock(id);
    const int variations = is_stock ? stock_variations : version.document->types(report).find(id).variations;
    for (int variation = 0; variation < variations; ++variation) {
      add(*list, variation, list == List::units ? usual_owner(id, most_players) : 0);
    }
  }
  return types;
}

bool type_is_of_family(const Version& version, std::string_view type, std::string_view family, Report& report) {
  const auto stock_id = [&] { return version.document->types(report).find(std::string(type)).stock_id; };
  if (family == "trees" || family == "tree") return is_stock_tree(stock_id());
  return (family == "rocks" || family == "rock") && is_stock_rock(stock_id());
}

std::vector<std::string> list_object_names(const Version& version) {
  std::vector<std::string> names{"trees", "rocks", "start", "mine"};
  const auto add = [&](std::string_view name) {
    if (std::ranges::count(names, name) == 0) names.emplace_back(name);
  };
  for (const auto& [name, kin] : version.document->census()) add(name);
  add(version.ground.tileset().tree);
  add(stock_rock(version.ground.tileset().letter));
  for (const std::string_view name : usual_units) add(name);
  for (const Tileset& tileset : tilesets()) add(tileset.tree);
  return names;
}

}  // namespace orogen::wc3
