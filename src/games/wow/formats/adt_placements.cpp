// Writes a tile's doodads and buildings: their records, the tables of names, and each chunk's list of them.
#include "games/wow/formats/adt_editor.h"
#include "games/wow/formats/adt_update.h"

namespace orogen::wow {
namespace {

// MMDX with MMID, or MWMO with MWID. Names are only ever added, so that the records that stay need no change.
class NameTable {
 public:
  NameTable(AdtEditor& file, bool buildings)
      : file_(file),
        names_tag_(buildings ? "MWMO" : "MMDX"),
        offsets_tag_(buildings ? "MWID" : "MMID"),
        names_(file.section(names_tag_)),
        offsets_(records_in<uint32_t>(file.section(offsets_tag_))) {
    for (uint32_t i = 0; i < offsets_.size(); ++i) numbers_.try_emplace(name_at(Reader(names_, {}), offsets_[i]), i);
  }

  uint32_t number_of(const Placement& placement) {
    if (placement.names_a_file_id()) return placement.name_number;
    const auto [entry, is_new] = numbers_.try_emplace(placement.model, static_cast<uint32_t>(offsets_.size()));
    if (!is_new) return entry->second;
    if (!names_.empty() && names_.back() != 0) names_.push_back(0);
    offsets_.push_back(static_cast<uint32_t>(names_.size()));
    names_.insert(names_.end(), placement.model.begin(), placement.model.end());
    names_.push_back(0);
    file_.set(names_tag_, names_);
    file_.set(offsets_tag_, records_in<uint8_t>(bytes_of(offsets_)));
    return entry->second;
  }

 private:
  AdtEditor& file_;
  std::string names_tag_;
  std::string offsets_tag_;
  Bytes names_;
  std::vector<uint32_t> offsets_;
  std::map<GamePath, uint32_t> numbers_;
};

using References = std::vector<uint32_t>;

// What becomes of the chunks' lists of one kind of object.
struct Renumbering {
  static constexpr uint32_t gone = UINT32_MAX;

  std::vector<uint32_t> of_old;
  std::array<References, chunks_per_tile> added;
  bool changes = false;

  [[nodiscard]] References applied(const References& old, int chunk) const {
    if (!changes) return old;
    References now;
    for (const uint32_t number : old) {
      if (number < of_old.size() && of_old[number] != gone) now.push_back(of_old[number]);
    }
    now.insert(now.end(), added[chunk].begin(), added[chunk].end());
    return now;
  }
};

Renumbering write_records(AdtEditor& file, TileId id, bool buildings, const std::vector<Placement>& before,
                          std::span<const Listed> listed) {
  const size_t doodads = std::ranges::count(before, false, &Placement::building);
  const size_t first = buildings ? doodads : 0;
  Renumbering numbers{std::vector<uint32_t>(buildings ? before.size() - doodads : doodads, Renumbering::gone)};
  std::optional<NameTable> names;
  Writer out;
  uint32_t count = 0;
  for (const Listed& entry : listed) {
    if (entry.placement.building != buildings) continue;
    Placement placement = entry.placement;
    if (entry.was && before[*entry.was].model == placement.model) {
      placement.name_number = before[*entry.was].name_number;
    } else {
      if (!names) names.emplace(file, buildings);
      placement.name_number = names->number_of(placement);
    }
    placement.write(out);
    if (entry.relisted) {
      const Extent reach = Motion::shifting(-corner_of(id))(placement.reach());
      for (const glm::ivec2 chunk : blocks_reached({reach}, chunk_cells, glm::ivec2(tile_chunks)))
        numbers.added[index_in_tile(chunk)].push_back(count);
      numbers.changes = true;
    } else {
      numbers.of_old.at(entry.was.value() - first) = count;
    }
    ++count;
  }
  numbers.changes = numbers.changes || count != numbers.of_old.size();
  const std::string tag = buildings ? "MODF" : "MDDF";
  if (Bytes records = out.take(); records != file.section(tag)) file.set(tag, std::move(records));
  return numbers;
}

ChunkListing stored_listing(TileEditor& editor, int index) {
  ChunkEditor old = editor.objects().original_chunk(index);
  References old_doodads = records_in<uint32_t>(old.part(editor.is_split() ? "MCRD" : "MCRF"));
  References old_buildings;
  if (editor.is_split()) {
    old_buildings = records_in<uint32_t>(old.part("MCRW"));
  } else {
    const size_t doodad_count = std::min<size_t>(old.header.doodad_count, old_doodads.size());
    old_buildings.assign(old_doodads.begin() + static_cast<ptrdiff_t>(doodad_count), old_doodads.end());
    old_buildings.resize(std::min<size_t>(old.header.building_count, old_buildings.size()));
    old_doodads.resize(doodad_count);
  }
  return {std::move(old_doodads), std::move(old_buildings)};
}

void write_references(TileEditor& editor, int index, const Renumbering& doodads, const Renumbering& buildings) {
  AdtEditor& file = editor.objects();
  const auto [old_doodads, old_buildings] = stored_listing(editor, index);
  References new_doodads = doodads.applied(old_doodads, index);
  const References new_buildings = buildings.applied(old_buildings, index);
  if (new_doodads == old_doodads && new_buildings == old_buildings) return;

  ChunkEditor& chunk = file.chunk(index);
  if (editor.is_split()) {
    if (new_doodads != old_doodads) chunk.set("MCRD", bytes_of(new_doodads));
    if (new_buildings != old_buildings) chunk.set("MCRW", bytes_of(new_buildings));
    return;
  }
  const size_t doodad_count = new_doodads.size();
  new_doodads.insert(new_doodads.end(), new_buildings.begin(), new_buildings.end());
  chunk.set("MCRF", bytes_of(new_doodads));
  chunk.header.doodad_count = static_cast<uint32_t>(doodad_count);
  chunk.header.building_count = static_cast<uint32_t>(new_buildings.size());
}

}  // namespace

std::vector<ChunkListing> read_listings(TileFiles& files) {
  TileEditor editor(files);
  if (editor.is_split() && (!files.objects || Sections(Reader(files.objects->bytes, {})).offsets_of("MCNK").empty()))
    return {};
  std::vector<ChunkListing> listings(chunks_per_tile);
  for (int i = 0; i < chunks_per_tile; ++i) listings[i] = stored_listing(editor, i);
  return listings;
}

void update_placements(TileFiles& files, TileId id, std::span<const Listed> listed) {
  const std::vector<Placement> before = read_placements(files);
  if (before.empty() && listed.empty()) return;
  TileEditor editor(files);
  // A split tile that came without _obj0 may hold its objects in the root file.
  AdtEditor& file = files.objects || before.empty() ? editor.objects() : editor.root();
  const Renumbering doodads = write_records(file, id, false, before, listed);
  const Renumbering buildings = write_records(file, id, true, before, listed);
  const bool has_lists = !editor.is_split() || files.objects;
  if (has_lists && (doodads.changes || buildings.changes)) {
    for (int i = 0; i < chunks_per_tile; ++i) write_references(editor, i, doodads, buildings);
  }
  editor.finish();
}

}  // namespace orogen::wow
