#include "games/wc3/edit/merge.h"

#include "games/wc3/edit/pathing.h"
#include "games/wc3/edit/reframe.h"
#include "games/wc3/edit/retile.h"
#include "games/wc3/edit/save.h"
#include "games/wc3/edit/script_calls.h"

namespace orogen::wc3 {
namespace {

template <class T>
struct ThreeWay {
  T base;
  T ours;
  T theirs;

  [[nodiscard]] bool only_they_changed() const { return ours == base && theirs != base; }
  [[nodiscard]] bool clash() const { return ours != base && theirs != base && ours != theirs; }
  [[nodiscard]] const T& merged() const { return only_they_changed() ? theirs : ours; }
};

using MemberSides = ThreeWay<std::optional<Bytes>>;

class RestMerger {
 public:
  RestMerger(const Version& base, const Version& ours, const Version& theirs, std::vector<Conflict>& conflicts,
             Report& report)
      : base_(base),
        ours_(ours),
        theirs_(theirs),
        conflicts_(conflicts),
        report_(report),
        merged_(ours),
        members_(*ours.members) {}

  Version run() {
    const bool share_grid =
        ours_.ground.frame() == theirs_.ground.frame() && ours_.ground.land.cells() == theirs_.ground.land.cells();
    merge_lists();
    if (ours_.document->archive && theirs_.document->archive) {
      merge_info(share_grid);
      for (const std::string_view name : member::scripts) merge_script(name);
      for (const std::string_view name : {member::regions, member::cameras}) merge_follower(name, true);
      for (const std::string_view name : {member::minimap, member::icons, member::pathing, member::shadows}) {
        if (share_grid) merge_follower(name, false);
      }
      merge_layouts();
      merge_other_members();
    }
    merged_.members = std::make_shared<Members>(std::move(members_));
    return std::move(merged_);
  }

 private:
  template <class Function>
  [[nodiscard]] auto sides(const Function& of) const {
    return ThreeWay<std::decay_t<decltype(of(base_))>>{of(base_), of(ours_), of(theirs_)};
  }

  [[nodiscard]] MemberSides member_sides(std::string_view name) const {
    Report unheard;  // Saving the result says what there is to say.
    return sides([&](const Version& version) { return member_of(version, name, unheard); });
  }

  void conflict(std::string_view what) {
    conflicts_.push_back({"member", fmt::format("both changed {}", what), std::nullopt});
  }

  // The tileset, and the lists of tiles and cliffs.
  void merge_lists() {
    const auto tileset = sides([](const Version& version) { return version.ground.land.terrain().tileset; });
    const auto cliffs = sides([](const Version& version) { return version.ground.land.terrain().cliff_tiles; });
    const auto tiles = sides([](const Version& version) { return version.ground.land.terrain().ground_tiles; });
    const auto format = sides([](const Version& version) { return version.ground.land.terrain().version; });
    if (tileset.clash()) conflict("the tileset");
    if (cliffs.clash() && !tileset.clash()) conflict("the list of cliffs");
    W3eHeader header = ours_.ground.land.terrain();
    header.tileset = tileset.merged();
    header.cliff_tiles = cliffs.merged();
    header.version = std::max(format.ours, format.merged());
    // Their list, and after it what our corners still use; the layers then repaint those that they changed.
    std::vector<int> places;
    if (tiles.only_they_changed()) {
      header.ground_tiles = tiles.theirs;
      header.custom_tiles = theirs_.ground.land.terrain().custom_tiles;
    }
    for (const Tile& tile : ours_.ground.tiles()) {
      const size_t old = places.size();
      std::vector<std::string>& list = header.ground_tiles;
      size_t place = old < list.size() && list[old] == tile.id ? old : std::ranges::find(list, tile.id) - list.begin();
      if (place == list.size() && is_painted_by_us(old) && list.size() < header.most_tiles()) list.push_back(tile.id);
      if (place == list.size()) place = old < list.size() ? old : 0;
      places.push_back(static_cast<int>(place));
    }
    if (header == ours_.ground.land.terrain()) return;
    const Document& document = *ours_.document;
    auto assets = std::make_shared<Assets>(document.archive, header.tileset, document.data, report_);
    relist_tiles(merged_.ground, std::move(header), places, std::move(assets), report_);
    restore_unlisted();
  }

  // Whether we gave that place of our list to a corner that had another tile.
  [[nodiscard]] bool is_painted_by_us(size_t place) const {
    const Landform& land = ours_.ground.land;
    if (land.tile_uses()[place] == 0) return false;
    if (land.cells() != base_.ground.land.cells()) return true;
    bool found = false;
    for_each_corner(land.cells(), [&](glm::ivec2 at) {
      found = found || (land.corner(at).tile() == static_cast<int>(place) &&
                        ours_.ground.surface(at) != base_.ground.surface(at));
    });
    return found;
  }

  // Corners whose tile has left the list, and water whose level a new tileset has shifted, as they should now be.
  void restore_unlisted() {
    Ground& ground = merged_.ground;
    const bool takes_their_list = ground.land.terrain().ground_tiles != ours_.ground.land.terrain().ground_tiles &&
                                  ground.land.cells() == theirs_.ground.land.cells();
    const float water_rise = ours_.ground.water().offset - ground.water().offset;
    std::vector<CornerChange> changes;
    for_each_corner(ground.land.cells(), [&](glm::ivec2 at) {
      Corner corner = ground.land.corner(at);
      if (takes_their_list && ground.surface(at) != ours_.ground.surface(at))
        corner.set_tile(theirs_.ground.land.corner(at).tile());
      corner.set_raw_water(raw_height(corner.water_level() + water_rise));
      changes.push_back({at, corner});
    });
    ground.land.change(changes);
  }

  // Setting by setting. The starts are left out of the players', since they follow objects.
  void merge_info(bool share_grid) {
    constexpr std::array<std::string_view, w3i_piece_count> settings{
        "",        "name", "author",      "description", "suggested players", "playable area",
        "options", "",     "environment", "players",     "forces or tables"};
    if (!base_.info || !ours_.info || !theirs_.info) {
      if (member_sides(member::info).only_they_changed()) take_their_info();
      return;
    }
    const MemberSides files = member_sides(member::info);
    if (files.theirs == files.base) return;
    // The pieces of different versions do not fit together.
    const bool share_version = ours_.info->version == theirs_.info->version;
    const auto pieces = sides([](const Version& version) {
      W3i info = *version.info;
      for (Player& player : info.players) player.start = Vec2(0);
      const File& file = *version.follower(member::info)->file;
      return w3i_pieces(patched_w3i(file.bytes, file.name, info), file.name);
    });
    Bytes bytes;
    for (size_t i = 0; i < w3i_piece_count; ++i) {
      const ThreeWay<Bytes> piece{pieces.base[i], pieces.ours[i], pieces.theirs[i]};
      const bool is_versioned = i == 0 || i > w3i_area_piece + 2;
      const bool is_newer = theirs_.info->version > ours_.info->version;
      const bool is_theirs =
          !share_version && is_versioned ? is_newer : piece.only_they_changed() && (i != w3i_area_piece || share_grid);
      const bool loses =
          share_version || !is_versioned ? piece.clash() : (is_theirs ? piece.ours : piece.theirs) != piece.base;
      if (loses && !settings[i].empty()) conflict(fmt::format("the {} in {}", settings[i], member::info));
      const Bytes& chosen = is_theirs ? piece.theirs : piece.ours;
      bytes.insert(bytes.end(), chosen.begin(), chosen.end());
    }
    Follower& follower = members_.followers[member::info];
    follower.file = std::make_shared<File>(File{std::move(bytes), follower.file->name});
    W3i info = read_w3i(follower.file->bytes, follower.file->name);
    for (Player& player : info.players) player.start = merged_start(player.number);
    if (info.margins != ours_.info->margins) take_their_margins();
    merged_.info = std::make_shared<W3i>(std::move(info));
    members_.title = sides([](const Version& version) { return version.members->title; }).merged();
  }

  [[nodiscard]] Vec2 merged_start(int number) const {
    const auto starts = sides([&](const Version& version) {
      const auto found = std::ranges::find(version.info->players, number, &Player::number);
      return found == version.info->players.end() ? std::nullopt : std::optional(found->start);
    });
    return starts.merged().value_or(starts.theirs.value_or(starts.ours.value_or(Vec2(0))));
  }

  void take_their_info() {
    take_follower(member::info);
    merged_.info = theirs_.info;
    members_.title = theirs_.members->title;
  }

  void take_their_margins() {
    std::vector<CornerChange> changes;
    for_each_corner(merged_.ground.land.cells(), [&](glm::ivec2 at) {
      changes.push_back({at, merged_.ground.land.corner(at)});
      changes.back().corner.set_margin(theirs_.ground.land.corner(at).margin());
    });
    merged_.ground.land.change(changes);
  }

  void take_follower(std::string_view name) {
    if (const Follower* follower = theirs_.follower(name)) {
      members_.followers[name] = *follower;
    } else {
      members_.followers.erase(name);
    }
  }

  void merge_script(std::string_view name) {
    const MemberSides files = member_sides(name);
    const auto skeleton = [&](const std::optional<Bytes>& file) {
      return file ? std::optional(script_skeleton(as_text(*file), language_of(name))) : std::nullopt;
    };
    const ThreeWay<decltype(skeleton(files.base))> code{skeleton(files.base), skeleton(files.ours),
                                                        skeleton(files.theirs)};
    if (files.only_they_changed() || code.only_they_changed()) take_follower(name);
    if (code.clash()) conflict(name);
  }

  // What is worked out from the ground never conflicts: ours follows the merged ground.
  void merge_follower(std::string_view name, bool can_conflict) {
    const MemberSides files = member_sides(name);
    if (files.only_they_changed()) take_follower(name);
    if (!files.clash()) return;
    if (can_conflict) conflict(name);
    const bool has_samples = name == member::pathing || name == member::shadows;
    if (!has_samples || !files.base || !files.ours || !files.theirs) return;
    if (files.ours->size() != files.base->size() || files.theirs->size() != files.base->size()) return;
    // Their editor knew more than we do about the doodads that they placed.
    Bytes bytes = *files.ours;
    for (size_t i = 0; i < bytes.size(); ++i) {
      if (bytes[i] == (*files.base)[i]) bytes[i] = (*files.theirs)[i];
    }
    Follower& follower = members_.followers[name];
    follower = {std::make_shared<File>(File{std::move(bytes), follower.file->name}),
                std::make_shared<Contents>(ours_),
                {},
                ours_.ground.frame().motion()(Extent::of(ours_.ground.land.cells()))};
  }

  // The game tells from the info whether records have skins, so their layout comes with a newer one of theirs.
  void merge_layouts() {
    if (!merged_.info || !theirs_.info || !ours_.info) return;
    const auto form = [](const W3i& info) { return std::pair(info.version, info.game_version); };
    if (form(*merged_.info) == form(*ours_.info)) return;
    members_.doodad_layout = theirs_.members->doodad_layout;
    members_.unit_layout = theirs_.members->unit_layout;
  }

  void merge_other_members() {
    std::map<GamePath, std::string> names;
    for (const Version* version : {&theirs_, &base_}) {
      for (const auto& [path, taken] : version->members->taken) names.emplace(path, taken.name);
      if (!version->document->archive) continue;
      for (const ArchiveEntry& entry : version->document->archive->list({})) {
        if (entry.kind == ArchiveEntry::Kind::named && !is_worked_out(entry.name))
          names.emplace(entry.name, entry.name);
      }
    }
    for (const auto& [path, name] : names) {
      const MemberSides files = member_sides(name);
      if (files.clash()) conflict(name);
      if (!files.only_they_changed()) continue;
      members_.taken.erase(path);
      members_.dropped.erase(path);
      if (files.theirs) members_.taken[path] = {name, *files.theirs};
      if (!files.theirs) members_.dropped.insert(path);
    }
  }

  const Version& base_;
  const Version& ours_;
  const Version& theirs_;
  std::vector<Conflict>& conflicts_;
  Report& report_;
  Version merged_;
  Members members_;
};

}  // namespace

Version merged_version(const Version& base, const Version& ours, const Version& theirs,
                       std::vector<Conflict>& conflicts, Report& report) {
  return RestMerger(base, ours, theirs, conflicts, report).run();
}

}  // namespace orogen::wc3
