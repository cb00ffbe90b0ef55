#include "games/wc3/edit/paint.h"

#include "core/text.h"

namespace orogen::wc3 {
namespace {

// `insists` borrows a tile where the tileset has none of the class.
const StockTile& tile_of_class(const Ground& ground, SurfaceClass kind, bool insists) {
  const auto tile_in = [&](const Tileset& set) -> const StockTile& {
    return *find_stock_tile(set.tile_of_class[static_cast<size_t>(kind)]);
  };
  const StockTile& own = tile_in(ground.tileset());
  if (own.kind == kind && std::ranges::count(ground.tiles(), own.id, &Tile::id) > 0) return own;
  const auto listed_kin = std::ranges::find(ground.tiles(), kind, &Tile::kind);
  if (listed_kin != ground.tiles().end() && (insists || own.kind == kind)) return *listed_kin;
  const StockTile& borrowed = tile_in(tileset_or_default('L'));
  return insists && own.kind != kind && borrowed.kind == kind ? borrowed : own;
}

// The list of tiles while an edit adds to it.
class TileList {
 public:
  TileList(const Version& version, const std::array<uint32_t, max_tiles>& uses)
      : version_(version), uses_(uses), tiles_(version.ground.tiles().begin(), version.ground.tiles().end()) {}

  // If it is listed, it then keeps its place.
  std::optional<int> claim(const std::string& id) {
    const size_t place = std::ranges::find(tiles_, id, &StockTile::id) - tiles_.begin();
    if (place >= std::min(tiles_.size(), room())) return std::nullopt;
    ++uses_[place];
    return static_cast<int>(place);
  }

  int add(const StockTile& tile, Report& report) {
    if (const std::optional<int> place = claim(tile.id)) return *place;
    // Corners that point past the list show its first tile, and go on doing so.
    while (tiles_.size() < room() && uses_[tiles_.size()] > 0) tiles_.push_back(tiles_[0]);
    if (tiles_.size() < room()) {
      tiles_.push_back(tile);
    } else if (const std::optional<size_t> spare = spare_place()) {
      tiles_[*spare] = tile;
    } else {
      const auto usable = std::span(tiles_).first(room());
      const StockTile& nearest =
          *std::ranges::max_element(usable, {}, [&](const auto& one) { return likeness(tile, one); });
      warn(report, "lost", "the map holds {} tiles and uses them all, so {} became {}", room(), tile.id, nearest.id);
      return claim(nearest.id).value_or(0);
    }
    has_changed_ = true;
    return claim(tile.id).value_or(0);
  }

  void store(Ground& ground, Report& report) const {
    if (!has_changed_) return;
    W3eHeader header = ground.land.terrain();
    header.ground_tiles.resize(std::max(header.ground_tiles.size(), tiles_.size()));
    for (size_t i = 0; i < tiles_.size(); ++i) header.ground_tiles[i] = tiles_[i].id;
    header.custom_tiles = 1;
    ground.set_header(std::move(header), ground.legend->assets, report);
  }

 private:
  [[nodiscard]] size_t room() const { return version_.ground.land.terrain().most_tiles(); }

  // One that no corner has, no cliff is drawn with, and the script does not paint with while the game runs.
  [[nodiscard]] std::optional<size_t> spare_place() const {
    for (size_t place = room(); place-- > 0;) {
      const std::string& id = tiles_[place].id;
      const auto draws_with = [&](const CliffType& cliff) { return cliff.ground_tile == id || cliff.upper_tile == id; };
      const auto names = [&](std::string_view script) {
        const Follower* follower = version_.follower(script);
        return follower != nullptr && follower->file &&
               as_text(follower->file->bytes).find(id) != std::string_view::npos;
      };
      const bool is_of_cliff = id[0] == 'c' || std::ranges::any_of(version_.ground.cliffs(), draws_with);
      if (uses_[place] == 0 && !is_of_cliff && std::ranges::none_of(member::scripts, names)) return place;
    }
    return std::nullopt;
  }

  const Version& version_;
  std::array<uint32_t, max_tiles> uses_;
  std::vector<StockTile> tiles_;
  bool has_changed_ = false;
};

// A surface that an edit paints with.
struct Pot {
  const Surface* surface = nullptr;
  size_t corners = 0;
  StockTile tile;
  bool is_class = false;
  int place = 0;
};

std::vector<Pot> pots_for(const Ground& ground, std::span<const Dab> dabs, bool is_landscape, Report& report) {
  std::vector<Pot> pots;
  for (const Dab& dab : dabs) {
    auto pot = std::ranges::find(pots, dab.surface, &Pot::surface);
    if (pot == pots.end()) pot = pots.insert(pot, {dab.surface});
    ++pot->corners;
  }
  for (Pot& pot : pots) {
    const std::optional<Tile> named = find_tile(ground, pot.surface->name, report);
    pot.is_class = !named;
    pot.tile = named ? *named : tile_of_class(ground, pot.surface->kind, !is_landscape);
  }
  std::ranges::stable_sort(pots, std::greater(), &Pot::corners);  // The last places go to those that show most.
  return pots;
}

}  // namespace

void paint_corners(Version& version, std::span<const Dab> dabs, bool is_landscape, Report& report) {
  Ground& ground = version.ground;
  std::vector<Pot> pots = pots_for(ground, dabs, is_landscape, report);
  std::array<uint32_t, max_tiles> uses = ground.land.tile_uses();
  std::vector<std::pair<glm::ivec2, const Pot*>> repainted;
  for (const Dab& dab : dabs) {
    const Pot& pot = *std::ranges::find(pots, dab.surface, &Pot::surface);
    if (version.is_draft()) {
      // Ground that is copied onto its like keeps its trees; a tile that is asked for by name has none.
      const bool stays_wooded =
          dab.surface == ground.surface(dab.at) && (version.plan.at(dab.at) & plan_bit::wooded) != 0 && is_landscape;
      const uint8_t plan =
          stays_wooded || (pot.is_class && dab.surface->kind == SurfaceClass::forest) ? plan_bit::wooded : 0;
      if (version.plan.at(dab.at) != plan) version.plan.edit(dab.at) = plan;
    }
    if (ground.tile(dab.at).id == pot.tile.id) continue;
    --uses[ground.land.corner(dab.at).tile()];
    repainted.emplace_back(dab.at, &pot);
  }
  if (repainted.empty()) return;

  TileList list(version, uses);
  for (const Pot& pot : pots) list.claim(pot.tile.id);
  for (Pot& pot : pots) pot.place = list.add(pot.tile, report);
  std::vector<CornerChange> changes;
  for (const auto& [at, pot] : repainted) {
    changes.push_back({at, ground.land.corner(at)});
    changes.back().corner.set_tile(pot->place);
  }
  list.store(ground, report);
  ground.land.change(changes);
}

std::optional<Tile> find_tile(const Ground& ground, std::string_view id, Report& report) {
  if (id.size() != 4) return std::nullopt;
  const auto exact = std::ranges::find(ground.tiles(), id, &Tile::id);
  if (exact != ground.tiles().end()) return *exact;
  std::string usual = to_lower(id);
  if (usual[0] >= 'a' && usual[0] <= 'z') usual[0] = static_cast<char>(usual[0] - 'a' + 'A');
  for (const std::string& spelling : {std::string(id), usual}) {
    Tile tile = read_tile(spelling, ground.land.terrain().tileset, ground.assets(), report);
    if (tile.known || find_stock_tile(spelling) != nullptr) return tile;
  }
  const auto found =
      std::ranges::find_if(ground.tiles(), [&](const Tile& tile) { return equals_ignoring_case(tile.id, id); });
  return found == ground.tiles().end() ? std::nullopt : std::optional(*found);
}

float likeness(const StockTile& tile, const StockTile& other) {
  const auto points = [](bool alike, float worth) { return alike ? worth : 0; };
  return points(tile.buildable == other.buildable, 8) + points(tile.kind == other.kind, 4) +
         points(tile.look.pattern == other.look.pattern, 1.5F) + points(tile.id.substr(1) == other.id.substr(1), 0.5F) -
         2 * glm::distance(art::rgb(tile.look.color), art::rgb(other.look.color));
}

}  // namespace orogen::wc3
