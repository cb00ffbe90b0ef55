#include "world/catalog.h"

#include "core/text.h"
#include "games/wc3/formats/tilesets.h"
#include "image/decode.h"

namespace orogen {
namespace {

bool is_warcraft(const Game& game) { return game.name == "wc3"; }

// "Tileset\Elwynn\ElwynnGrass_Base.blp" becomes "Elwynn grass base".
std::string words_of_path(std::string_view path) {
  std::string_view name = path.substr(path.find_last_of("/\\") + 1);
  name = name.substr(0, name.rfind('.'));
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  std::string words;
  for (size_t i = 0; i < name.size(); ++i) {
    if (i > 0 && is_small(name[i - 1]) && name[i] != to_lower(name[i])) words += ' ';
    words += name[i] == '_' ? ' ' : to_lower(name[i]);
  }
  if (!words.empty() && is_small(words[0])) words[0] = static_cast<char>(words[0] - 'a' + 'A');
  return words;
}

}  // namespace

std::vector<TilesetName> tilesets_of(const Game& game) {
  std::vector<TilesetName> names;
  if (!is_warcraft(game)) return names;
  for (const wc3::Tileset& tileset : wc3::tilesets()) names.push_back({std::string(1, tileset.letter), tileset.name});
  std::ranges::stable_partition(names, [](const TilesetName& name) { return name.id == "L"; });
  return names;
}

Path usual_map_path(const Game& game, const std::string& name) {
  if (game.name == "wow") return Path("World") / "Maps" / name / (name + ".wdt");
  if (game.name == "mb") return Path(name) / "map.txt";
  return name + std::string(game.extensions.at(0));
}

std::string surface_title(const Game& game, std::string_view name) {
  if (!is_warcraft(game)) return words_of_path(name);
  const wc3::StockTile* tile = wc3::find_stock_tile(name);
  if (tile == nullptr) return std::string(name);
  return words_of_path(std::string_view(tile->path).substr(tile->path.rfind('_') + 1));
}

art::Look surface_look(const Game& game, const Surface& surface) {
  if (const wc3::StockTile* tile = is_warcraft(game) ? wc3::find_stock_tile(surface.name) : nullptr) return tile->look;
  return game.name == "wow" && !surface.name.empty() ? art::look_named(surface.name) : art::look_of(surface.kind);
}

std::optional<Image> surface_image(const Game& game, const Surface& surface, const Vfs& data) {
  const wc3::StockTile* tile = is_warcraft(game) ? wc3::find_stock_tile(surface.name) : nullptr;
  const std::string path = tile != nullptr ? tile->path + ".blp" : surface.name;
  const std::optional<File> file = path.empty() ? std::nullopt : data.find(path);
  if (!file) return std::nullopt;
  const Image image = decode_image(file->bytes, file->name);
  // The first cell of a tile's atlas is the whole tile.
  const int side = std::clamp(image.height / 4, 1, image.width);
  return tile != nullptr ? cropped(image, 0, 0, side, side) : image;
}

std::string object_title(const Game& game, std::string_view name) {
  static const std::map<std::string_view, std::string_view> titles{
      {"trees", "Trees"},           {"rocks", "Rocks"},          {"start", "Start location"},
      {"sloc", "Start location"},   {"mine", "Gold mine"},       {"ngol", "Gold mine"},
      {"ntav", "Tavern"},           {"ngme", "Goblin merchant"}, {"ngad", "Goblin laboratory"},
      {"nmrk", "Marketplace"},      {"nmer", "Mercenary camp"},  {"nfoh", "Fountain of health"},
      {"nmoo", "Fountain of mana"},
  };
  if (const auto known = titles.find(name); known != titles.end()) return std::string(known->second);
  if (!is_warcraft(game)) return game.name == "wow" ? words_of_path(name) : std::string(name);
  const wc3::Tileset* home = name.empty() ? nullptr : wc3::find_tileset(name[0]);
  const std::string_view kind = wc3::is_stock_tree(name) ? "tree" : name.ends_with("Rrk") ? "rock" : "";
  return home != nullptr && !kind.empty() ? fmt::format("{} {}", home->name, kind) : std::string(name);
}

bool draws_objects(const Game& game, ObjectKind kind) { return game.name != "wow" && kind != ObjectKind::start; }

}  // namespace orogen
