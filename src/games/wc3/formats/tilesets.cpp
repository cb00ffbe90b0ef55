#include "games/wc3/formats/tilesets.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"

namespace orogen::wc3 {
namespace {

using P = art::Pattern;
using S = SurfaceClass;

// The colours that a tileset's built-in art is mixed from.
struct Palette {
  uint32_t soil = 0;
  uint32_t green = 0;
  uint32_t stone = 0;
  uint32_t paving = 0;
};

struct TileKind {
  std::string_view name;
  SurfaceClass kind;
  art::Look look;
};

uint32_t shaded(uint32_t color, float shade) { return art::packed(art::rgb(color) * shade); }
uint32_t blended(uint32_t a, uint32_t b, float share) { return art::packed(glm::mix(art::rgb(a), art::rgb(b), share)); }

TileKind tile_kind(std::string_view name, const Palette& palette) {
  const auto [soil, green, stone, paving] = palette;
  constexpr uint32_t straw = 0xC2B25A;
  constexpr uint32_t snow = 0xDCE3EC;
  const uint32_t joint = shaded(blended(soil, paving, 0.4F), 0.5F);
  const std::vector<TileKind> kinds{
      {"dirt", S::dirt, {P::dirt, soil, blended(soil, stone, 0.6F)}},
      {"light", S::dirt, {P::dirt, shaded(soil, 1.2F), soil}},
      {"dark", S::mud, {P::dirt, shaded(soil, 0.72F), stone}},
      {"rough", S::gravel, {P::stony, shaded(soil, 0.86F), blended(soil, stone, 0.7F)}},
      {"cracked", S::dirt, {P::cracked, shaded(soil, 1.08F), shaded(soil, 0.4F)}},
      {"pebbles", S::gravel, {P::gravel, blended(soil, stone, 0.5F), stone}},
      {"tufts", S::steppe, {P::tufts, shaded(soil, 0.95F), blended(green, straw, 0.25F)}},
      {"grass", S::grass, {P::grass, green, blended(green, straw, 0.55F)}},
      {"lawn", S::grass, {P::grass, blended(green, 0x4F9040, 0.5F), blended(green, straw, 0.3F)}},
      {"thick", S::forest, {P::grass, shaded(blended(green, 0x2F6A38, 0.3F), 0.78F), green}},
      {"vines", S::forest, {P::vines, shaded(soil, 0.62F), shaded(green, 0.95F)}},
      {"leaves", S::forest, {P::leaves, shaded(green, 0.8F), blended(soil, straw, 0.3F)}},
      {"crops", S::steppe, {P::crops, shaded(soil, 0.8F), blended(green, straw, 0.5F)}},
      {"poison", S::mud, {P::mud, shaded(soil, 0.8F), 0x5FA83A}},
      {"sand", S::sand, {P::sand, 0xC9B283, 0xDCC99C}},
      {"desert", S::sand, {P::sand, 0xC3AE84, 0xD6C49C}},
      {"dunes", S::sand, {P::sand, 0xAA8250, 0xBF9A64}},
      {"rock", S::rock, {P::rock, stone, blended(stone, green, 0.45F)}},
      {"basalt", S::rock, {P::rock, shaded(stone, 0.55F), shaded(stone, 0.75F)}},
      {"snow", S::snow, {P::snow, snow, 0xAFC0DA}},
      {"snowgrass", S::snow, {P::tufts, shaded(snow, 0.96F), green}},
      {"snowrock", S::rock, {P::rock, stone, snow}},
      {"ice", S::ice, {P::ice, 0x8FBFD8, 0xE2F1F8}},
      {"darkice", S::ice, {P::ice, 0x3F6F8C, 0x9CC6DA}},
      {"cobbles", S::road, {P::cobbles, shaded(paving, 0.9F), joint}},
      {"flags", S::road, {P::flagstones, paving, joint}},
      {"paleflags", S::road, {P::flagstones, shaded(paving, 1.25F), joint}},
      {"redstones", S::road, {P::flagstones, blended(paving, 0x9A4630, 0.65F), joint}},
      {"bricks", S::road, {P::bricks, blended(paving, soil, 0.45F), joint}},
      {"darkbricks", S::road, {P::bricks, shaded(paving, 0.55F), shaded(joint, 0.6F)}},
      {"runes", S::road, {P::blocks, shaded(paving, 0.65F), 0x4FA4C4}},
      {"blocks", S::road, {P::blocks, paving, joint}},
      {"tiles", S::road, {P::tiles, paving, joint}},
      {"darktiles", S::road, {P::tiles, shaded(paving, 0.55F), shaded(joint, 0.6F)}},
      {"black", S::road, {P::marble, 0x3C3E4A, 0x777A8A}},
      {"white", S::road, {P::marble, 0xCDC8BE, 0x938F8C}},
      {"embers", S::rock, {P::cracked, shaded(stone, 0.55F), 0xF0701C}},
      {"lava", S::lava, {P::lava, 0x4A2218, 0xFF8A1E}},
      {"abyss", S::rock, {P::dirt, 0, 0}},
  };
  const auto found = std::ranges::find(kinds, name, &TileKind::name);
  if (found == kinds.end()) fail(ErrorCode::not_found, "the table of tilesets names no kind of tile '{}'", name);
  return *found;
}

// A tile is "id file kind", followed by ! if the editor marks it unbuildable.
constexpr std::string_view lordaeron_tiles =
    "drt Dirt dirt, dro DirtRough rough, drg DirtGrass tufts, rok Rock rock !, grs Grass grass, grd GrassDark thick";
constexpr std::string_view dungeon_tiles =
    "drt Dirt dirt, brk Brick bricks !, rds RedStones redstones !, lvc LavaCracks embers !, lav Lava lava !, "
    "dkr DarkRocks basalt !, grs GreyStones cobbles !, sqd SquareTiles tiles !";
constexpr std::string_view city_tiles =
    "drt Dirt dirt, dtr DirtRough rough, blm BlackMarble black !, btl BrickTiles bricks !, sqd SquareTiles tiles !, "
    "rtl RoundTiles cobbles !, gsb Grass grass, hdg GrassTrim lawn, wmb WhiteMarble white !";
constexpr std::string_view village_tiles =
    "drt Dirt dirt, drr DirtRough rough, crp Crops crops !, cbp CobblePath cobbles !, stp StonePath flags !, "
    "grs GrassShort grass, rck Rocks rock !, grt GrassThick thick";

// The tile for each SurfaceClass, in its order. Three letters name one of the tileset's own.
constexpr std::string_view lordaeron_classes = "grs drg grd drt dro Bdsr dro rok Wsnw Nice Vcbp Dlav";
constexpr std::string_view dungeon_classes = "drt drt rds drt drt drt grs dkr grs Nice brk lav";
constexpr std::string_view city_classes = "gsb hdg gsb drt dtr Bdsr dtr Lrok Wsnw Nice btl Dlav";
constexpr std::string_view village_classes = "grs grs grt drt drr Bdsr drr rck Wsnw Nice cbp Dlav";

struct TilesetRow {
  char letter;
  std::string_view name;
  std::string_view prefix;  // Of its atlases, under TerrainArt.
  Palette palette;
  std::string_view tiles;
  std::string_view cliffs;  // "id ground [upper]" each; paved ground makes the cliff a built wall.
  std::string_view classes;
  std::string_view words;  // Its blight, tree, ambient sound and lighting.
};

// clang-format off
constexpr std::array<TilesetRow, 18> tileset_rows{{
    {'A', "Ashenvale", "Ashenvale/Ashen_", {0x75603F, 0x3F7A45, 0x6F7674, 0x8A8C84},
     "drt Dirt dirt, drd DirtRough rough, grs Grass grass, rck Rock rock !, grd GrassLumpy thick, vin Vines vines !, "
     "drg DirtGrass tufts, lvd leaves leaves", "di drt, gr grs",
     "grs drg grd drt drd Bdsr drd rck Wsnw Nice Vcbp Dlav", "Ashen ATtr Ashenvale Ashenvale"},
    {'B', "Barrens", "Barrens/Barrens_", {0xA5764A, 0x8F9040, 0x9A7458, 0xA08868},
     "drt Dirt dirt, drh DirtRough rough, drr Pebbles pebbles !, drg DirtGrass tufts, dsr Desert desert, "
     "dsd DesertDark dunes, flr Rock rock !, grr Grass grass", "de dsr, gr grr",
     "drg drt grr drt drh dsr drr flr dsd Nice drr Dlav", "Barrens BTtw Barrens Lordaeron"},
    {'C', "Felwood", "Felwood/Felwood_", {0x5C5646, 0x46704C, 0x5F6668, 0x747870},
     "drt Dirt dirt, drd DirtRough rough, pos Poison poison, rck Rock rock !, vin Vines vines !, grs Grass grass, "
     "lvg Leaves leaves", "di drt, gr grs",
     "grs grs lvg drt pos drt drd rck drd Nice Vcbp Dlav", "Felwood CTtr Felwood Felwood"},
    {'D', "Dungeon", "Dungeon/Cave_", {0x77503A, 0x5C6240, 0x6E5A52, 0x80746A}, dungeon_tiles, "di drt, sq sqd",
     dungeon_classes, "Cave DTsh Dungeon Dungeon"},
    {'F', "Lordaeron Fall", "LordaeronFall/Lordf_", {0x8E6840, 0x94842F, 0x827A70, 0x968C7C}, lordaeron_tiles,
     "di drt, gr grs", lordaeron_classes, "Lordf FTtw LordaeronFall Lordaeron"},
    {'G', "Underground", "Dungeon2/G", {0x505C58, 0x446A58, 0x566468, 0x6C787C}, dungeon_tiles, "di drt, sq sqd",
     dungeon_classes, "Dungeon GTsh Dungeon Underground"},
    {'I', "Icecrown Glacier", "Icecrown/Ice_", {0x5E7078, 0x5A8078, 0x5C7282, 0x6C8494},
     "drt Dirt dirt, dtr DirtRough rough, dki DarkIce darkice, bkb BlackBricks darkbricks !, rbk RuneBricks runes !, "
     "tbk TiledBricks bricks !, ice Ice ice, bsq BlackSquares darktiles !, snw Snow snow", "rb rbk, sn snw",
     "snw snw snw drt dki ice dtr dtr snw ice tbk Dlav", "Ice ITtw IceCrown Lordaeron"},
    {'J', "Dalaran Ruins", "DalaranRuins/DRuins_", {0x7A6650, 0x6C7440, 0x77706E, 0x8A8284}, city_tiles,
     "di drt, sq sqd", city_classes, "DRuins JTtw DalaranRuins Dalaran"},
    {'K', "Black Citadel", "BlackCitadel/Citadel_", {0x8A4C34, 0x77603A, 0x6A4840, 0x74605A},
     "drt Dirt dirt, fsl DirtLight light, dtr RoughDirt rough, fst FlatStones flags, smb SmallBricks bricks, "
     "lgb LargeBricks blocks !, sqt SquareTiles tiles !, dkt DarkTiles darktiles !", "dt dkt, di drt",
     "drt fsl drt drt dtr fsl dtr Orok fsl Nice smb Dlav", "Citadel KTtw BlackCitadel Lordaeron"},
    {'L', "Lordaeron Summer", "LordaeronSummer/Lords_", {0x8F7650, 0x5A8434, 0x858077, 0x9A9384}, lordaeron_tiles,
     "di drt, gr grs", lordaeron_classes, "Lords LTlt LordaeronSummer Lordaeron"},
    {'N', "Northrend", "Northrend/North_", {0x6E6A5C, 0x58785C, 0x69737A, 0x7C848A},
     "drt dirt dirt, drd dirtdark dark, rck rock rock !, grs Grass grass, ice ice ice, snw Snow snow, "
     "snr SnowRock snowrock !", "di drt, sn snw",
     "grs drt grs drt drd drt drd snr snw ice Vcbp Dlav", "North NTtw Northrend Lordaeron"},
    {'O', "Outland", "Outland/Outland_", {0xA05634, 0x8A6A38, 0x7C4A3A, 0x96664C},
     "drt Dirt dirt, dtr DirtLight light, smb RoughDirt rough, fst DirtCracked cracked, lgb FlatStones flags, "
     "rok Rock rock !, fsl FlatStonesLight paleflags, aby Abyss abyss !", "di smb, rd aby smb",
     "drt fst drt drt smb dtr smb rok dtr Nice lgb Dlav", "Outland OTtw BlackCitadel Lordaeron"},
    {'Q', "Village Fall", "VillageFall/VillageFall_", {0x8C6A44, 0x8E8434, 0x847C72, 0x988E7E}, village_tiles,
     "di drt, gr grt", village_classes, "VillageFall FTtw LordaeronFall Lordaeron"},
    {'V', "Village", "Village/Village_", {0x90734C, 0x5E8838, 0x86817A, 0x9A9486}, village_tiles, "di drt, gr grt",
     village_classes, "Village VTlt LordaeronSummer Lordaeron"},
    {'W', "Lordaeron Winter", "LordaeronWinter/Lordw_", {0x756A5C, 0x5E7A5A, 0x777A7E, 0x8C8E90},
     "drt Dirt dirt, dro DirtRough rough, sng SnowGrass snowgrass, rok Rock snowrock !, grs Grass grass, snw Snow snow",
     "gr grs, sn snw", "snw sng sng drt dro drt dro rok snw Nice Vcbp Dlav", "Lordw WTst LordaeronWinter Lordaeron"},
    {'X', "Dalaran", "Dalaran/Dalaran_", {0x877052, 0x528440, 0x807C7C, 0x9C98A0}, city_tiles, "di drt, sq sqd",
     city_classes, "Village LTlt Dalaran Dalaran"},
    {'Y', "Cityscape", "Cityscape/City_", {0x8C7450, 0x56843A, 0x847E76, 0xA39A88}, city_tiles, "di drt, sq sqd",
     city_classes, "Village LTlt CityScape Lordaeron"},
    {'Z', "Sunken Ruins", "Ruins/Ruins_", {0x9A8458, 0x528C3C, 0x7C8474, 0x98A088},
     "drt Dirt dirt, dtr DirtRough rough, drg DirtGrass tufts, bks SmallBricks bricks !, san Sand sand, "
     "bkl LargeBricks blocks !, til RoundTiles cobbles !, grs Grass grass, vin GrassDark thick", "di drt, lb bkl",
     "grs drg vin drt dtr san dtr Arck dtr Nice bks Dlav", "Ruins ZTtw SunkenRuins Lordaeron"},
}};
// clang-format on

Tileset make_tileset(const TilesetRow& row) {
  const auto own = [&](std::string_view id) { return id.size() == 3 ? row.letter + std::string(id) : std::string(id); };
  const std::vector<std::string_view> words = split_words(row.words);
  Tileset set{.letter = row.letter,
              .name = std::string(row.name),
              .blight = {.id = "blight",
                         .path = fmt::format("TerrainArt/Blight/{}_Blight", words[0]),
                         .look = {P::blight, blended(row.palette.soil, 0x3E3844, 0.8F), 0x7C8462}},
              .tree = std::string(words[1]),
              .ambience = std::string(words[2]),
              .lighting = std::string(words[3]),
              .expansion_only = std::string_view("IJKOZ").find(row.letter) != std::string_view::npos};
  for (const std::string_view tile : split(row.tiles, ',')) {
    const std::vector<std::string_view> parts = split_words(tile);
    const TileKind kind = tile_kind(parts[2], row.palette);
    set.tiles.push_back(
        {own(parts[0]), fmt::format("TerrainArt/{}{}", row.prefix, parts[1]), kind.kind, parts.size() == 3, kind.look});
  }
  for (const std::string_view cliff : split(row.cliffs, ',')) {
    const std::vector<std::string_view> parts = split_words(cliff);
    const StockTile& ground = *std::ranges::find(set.tiles, own(parts[1]), &StockTile::id);
    const bool masonry = ground.kind == S::road;
    const art::Look wall{P::blocks, shaded(row.palette.paving, 0.9F), shaded(row.palette.paving, 0.4F)};
    // Bare stone, with bands of soil under dirt and of moss under grass.
    const uint32_t bands = ground.kind <= S::forest ? row.palette.green : row.palette.soil;
    const art::Look face{P::cliff, shaded(row.palette.stone, 0.92F), blended(row.palette.stone, bands, 0.7F)};
    set.cliffs.push_back({fmt::format("C{}{}", row.letter, parts[0]), ground.id, parts.size() > 2 ? own(parts[2]) : "",
                          fmt::format("Cliff{}", set.cliffs.size()), masonry, masonry ? wall : face});
  }
  for (const std::string_view id : split_words(row.classes)) set.tile_of_class.push_back(own(id));
  return set;
}

}  // namespace

std::span<const Tileset> tilesets() {
  static const std::vector<Tileset> all = [] {
    std::vector<Tileset> sets(tileset_rows.size());
    std::ranges::transform(tileset_rows, sets.begin(), make_tileset);
    return sets;
  }();
  return all;
}

const Tileset* find_tileset(char letter) {
  const auto found = std::ranges::find(tilesets(), letter, &Tileset::letter);
  return found == tilesets().end() ? nullptr : &*found;
}

const Tileset& tileset_or_default(char letter) {
  const Tileset* set = find_tileset(letter);
  return set != nullptr ? *set : *find_tileset('L');
}

const Tileset& tileset_named(std::string_view name) {
  std::string known;
  for (const Tileset& set : tilesets()) {
    if (equals_ignoring_case(name, {&set.letter, 1}) || equals_ignoring_case(name, set.name)) return set;
    known += fmt::format("{}{} {}", known.empty() ? "" : ", ", set.letter, set.name);
  }
  fail(ErrorCode::bad_argument, "there is no tileset '{}'; choose one of {}", name, known);
}

bool is_stock_tree(std::string_view id) {
  constexpr std::array<std::string_view, 27> trees{
      "ATtc", "ATtr", "BTtc", "BTtw", "CTtc", "CTtr", "DTsh", "FTtw", "GTsh", "ITtc", "ITtw", "JTct", "JTtw", "KTtw",
      "LTlt", "NTtc", "NTtw", "OTtw", "VTlt", "WTst", "WTtw", "YTct", "YTft", "YTst", "YTwt", "ZTtc", "ZTtw"};
  return std::ranges::binary_search(trees, id);
}

const StockTile* find_stock_tile(std::string_view id) {
  if (id.size() != 4) return nullptr;
  const bool of_cliff = id[0] == 'c' && (id.ends_with("c1") || id.ends_with("c2"));
  const Tileset* set = find_tileset(id[of_cliff ? 1 : 0]);
  if (set == nullptr) return nullptr;
  // "c2" goes with the first cliff type, and "c1" with the second.
  if (of_cliff) id = set->cliffs[id.ends_with('2') ? 0 : 1].ground_tile;
  const auto found = std::ranges::find(set->tiles, id, &StockTile::id);
  return found == set->tiles.end() ? nullptr : &*found;
}

const StockCliff* find_stock_cliff(std::string_view id) {
  const Tileset* set = id.size() == 4 ? find_tileset(id[1]) : nullptr;
  if (set == nullptr) return nullptr;
  const auto found = std::ranges::find(set->cliffs, id, &StockCliff::id);
  return found == set->cliffs.end() ? nullptr : &*found;
}

}  // namespace orogen::wc3
