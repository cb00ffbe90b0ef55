#include "games/wow/check_play.h"

#include "games/wow/edit/models.h"
#include "games/wow/edit/objects.h"
#include "games/wow/formats/adt_file.h"
#include "games/wow/solids.h"

namespace orogen::wow {
namespace {

Point as_point(const DVec3& place) { return {place.x, place.y, place.z}; }

std::string title_of(const Placement& placement) {
  return fmt::format("{} (id {})", GamePath(placement.model).filename(), placement.unique_id);
}

// Without its model, a doodad is taken to reach far enough each way that only the plain cases are found.
Box room_of(const Edition& edition, const Placement& placement) {
  if (const ShapeRef shape = edition.shapes().find(placement.model)) return placed_bounds(*shape, placement);
  if (placement.building) return placement.world_box();
  const std::optional<StandIn> stand_in = stand_in_for(placement.model);
  const float size = std::max(static_cast<float>(placement.size()), 1.0F);
  const Vec3 origin(placement.position());
  return {origin - Vec3(3) * size, origin + Vec3(3, 3, std::max(stand_in ? stand_in->height : 0, 12.0F)) * size};
}

// The ground, and what floats or opens in it, under a box.
struct Underfoot {
  double low = infinity;
  double high = -infinity;
  bool has_hole = false;
};

Underfoot underfoot(const Continent& continent, const Box& box) {
  constexpr int steps = 4;
  Underfoot found;
  for (int i = 0; i < (steps + 1) * (steps + 1); ++i) {
    const Vec2 share = Vec2(glm::ivec2(i % (steps + 1), i / (steps + 1))) / float{steps};
    const Cells at = to_cells(Vec2(box.min) + Vec2(box.size()) * share);
    const ChunkId chunk = chunk_at(at);
    const BlockRef<Heights> heights = continent.block(aspect::heights, chunk);
    if (!heights) continue;
    const Footing footing = footing_in_chunk(at - corner_of(chunk));
    found.low = std::min(found.low, height_at(*heights, footing));
    found.high = std::max(found.high, height_at(*heights, footing));
    found.has_hole = found.has_hole || *continent.block(aspect::holes, chunk) != 0;
    const BlockRef<LiquidLayers> liquids = continent.block(aspect::liquids, chunk);
    if (const LiquidLayer* top = top_liquid(*liquids, cell_bit(footing.cell.x, footing.cell.y), footing))
      found.high = std::max(found.high, top->height_at(footing));
  }
  return found;
}

bool boxes_touch(const Box& a, const Box& b) {
  return glm::all(glm::lessThanEqual(a.min, b.max)) && glm::all(glm::lessThanEqual(b.min, a.max));
}

}  // namespace

template <class Key>
void PlayCheck::note(std::map<Key, Tally>& tallies, const Key& key, TileId id, const DVec3& place,
                     const std::string& example) {
  const std::lock_guard lock(mutex_);
  Tally& tally = tallies[key];
  if (tally.count == 0 || id < tally.tile) tally = {tally.count, id, place, example};
  ++tally.count;
}

void PlayCheck::examine(TileId id, const Tile& tile) {
  TileFiles files = continent_.files().read(id);
  examine_ground(id, tile, AdtFile(files.root).find("MFBO").has_value());
  examine_lists(id, std::move(files));
  examine_footing(id, tile);
}

void PlayCheck::examine_ground(TileId id, const Tile& tile, bool has_own_floor) {
  for (int i = 0; i < chunks_per_tile; ++i) {
    const Chunk& chunk = tile.chunks[i];
    const auto lowest = static_cast<int>(std::ranges::min_element(chunk.heights) - chunk.heights.begin());
    const DVec3 place(to_world(corner_of(id) + cells_of(i, lowest)), chunk.heights[lowest]);
    if (chunk.area == 0) note(faults_, Fault::no_area, id, place, "");
    if (place.z < kill_plane && !has_own_floor && chunk.holes != UINT64_MAX)
      note(faults_, Fault::too_low, id, place, "");
  }
}

// An edit lists what it moves anew, so only the files can be stale.
void PlayCheck::examine_lists(TileId id, TileFiles files) {
  const std::vector<Placement> placements = read_placements(files);
  const std::vector<ChunkListing> lists = read_listings(files);
  if (lists.empty()) return;
  const size_t doodads = std::ranges::count(placements, false, &Placement::building);
  std::vector<bool> is_seen(placements.size());
  for (int i = 0; i < chunks_per_tile; ++i) {
    const ChunkId chunk = chunk_of(id, i);
    const auto visit = [&](size_t index, size_t end) {
      if (index >= end) {
        const DVec3 place(to_world(corner_of(chunk) + chunk_cells / 2.0), 0);
        return note(faults_, Fault::stale_list, id, place, "a chunk lists an object that the tile does not have");
      }
      const Placement& placement = placements[index];
      const Extent ground = placement.building ? placement.reach() : Extent::around(to_cells(placement.position()), 0);
      if (ground.grown(0.1).overlaps(extent_of(chunk))) is_seen[index] = true;
    };
    for (const uint32_t number : lists[i].doodads) visit(number, doodads);
    for (const uint32_t number : lists[i].buildings) visit(doodads + number, placements.size());
  }
  for (size_t i = 0; i < placements.size(); ++i) {
    const Placement& placement = placements[i];
    if (is_seen[i] || tile_at(to_cells(placement.position())) != id) continue;
    note(faults_, Fault::stale_list, id, placement.position(), title_of(placement) + " is not listed where it stands");
  }
}

void PlayCheck::examine_footing(TileId id, const Tile& tile) {
  constexpr float gap = 1;  // Yards.
  const std::vector<Listed> listed = listing_of(continent_, id, tile.placements);
  std::vector<Box> rooms;
  rooms.reserve(listed.size());
  for (const Listed& one : listed) rooms.push_back(room_of(continent_.edition(), one.placement));
  for (size_t i = 0; i < listed.size(); ++i) {
    const Placement& placement = listed[i].placement;
    note(models_, model_file(placement.model), id, placement.position(), placement.model);
    if (rooms[i].empty() || tile_at(to_cells(placement.position())) != id) continue;
    const Underfoot ground = underfoot(continent_, rooms[i]);
    const bool floats = rooms[i].min.z > ground.high + gap;
    const bool is_buried = rooms[i].max.z < ground.low && !ground.has_hole;
    if (ground.low > ground.high || (!floats && !is_buried)) continue;
    // It may stand on or hang from another object, or furnish a cave.
    bool is_held = false;
    for (size_t other = 0; other < listed.size() && !is_held; ++other) {
      const bool can_hold = floats ? rooms[other].min.z < rooms[i].min.z - gap : listed[other].placement.building;
      is_held = other != i && can_hold && boxes_touch(rooms[i].grown(gap), rooms[other]);
    }
    if (!is_held)
      note(faults_, floats ? Fault::floating : Fault::buried, id, placement.position(), title_of(placement));
  }
}

void PlayCheck::report_repeated_ids(std::vector<Finding>& findings) const {
  const std::vector<Survey::Entry>& objects = continent_.edition().survey().objects;
  const auto is_repeat = [](const Survey::Entry& entry) { return entry.repeat > 0; };
  const auto first = std::ranges::find_if(objects, is_repeat);
  if (first == objects.end()) return;
  findings.push_back(
      {Severity::warning, "repeated_id",
       fmt::format("objects that have the unique id of another, so that the game shows only one of the two: "
                   "{}, such as {}",
                   std::ranges::count_if(objects, is_repeat), first->id()),
       "Remove and place them again, or let Noggit fix all ids.", continent_.files().file_name(first->tile),
       as_point(world_of_stored(first->stored))});
}

void PlayCheck::report(std::vector<Finding>& findings) const {
  const Edition& edition = continent_.edition();
  const auto add = [&](Severity severity, const char* code, std::string message, const char* advice,
                       const Tally& tally) {
    findings.push_back(
        {severity, code, std::move(message), advice, continent_.files().file_name(tally.tile), as_point(tally.place)});
  };
  for (const auto& [file, tally] : models_) {
    if (!edition.shapes().has_file(file)) {
      // Without any model there is no telling whether a player has this one.
      const bool is_sure = !edition.lacks_all_models();
      add(is_sure ? Severity::warning : Severity::note, "missing_model", tally.example + " is not in the game data",
          is_sure ? "Ship the model with the map, or remove its objects."
                  : "Give the client with --data to see whether it has the model.",
          tally);
    } else if (std::string fault = edition.shapes().fault(file); !fault.empty()) {
      add(Severity::warning, "bad_model", std::move(fault), "Restore the model's files from a good copy.", tally);
    }
  }
  if (!models_.empty()) report_repeated_ids(findings);

  struct Wording {
    const char* code;
    const char* counted;
    const char* advice;
  };
  static constexpr std::array<Wording, 5> wordings{
      {{"stale_object_list", "faults in the chunks' lists of objects, through which the game draws and collides",
        "Move the objects a little, or save the tile in Noggit."},
       {"floating_object", "objects that hang in the air", "Lower them, unless they are meant to fly."},
       {"buried_object", "objects that lie wholly under the ground", "Raise or remove them."},
       {"no_area", "chunks of area 0, which have no name, music or exploration",
        "A patch gives them a zone; so does the step 'area'."},
       {"below_kill_plane", "chunks that reach below Z = -500, where a server kills a player",
        "Raise the ground there."}}};
  for (const auto& [fault, tally] : faults_) {
    const Wording& wording = wordings.at(static_cast<size_t>(fault));
    add(Severity::warning, wording.code,
        fmt::format("{}: {}{}{}", wording.counted, tally.count, tally.example.empty() ? "" : "; first, ",
                    tally.example),
        wording.advice, tally);
  }
}

}  // namespace orogen::wow
