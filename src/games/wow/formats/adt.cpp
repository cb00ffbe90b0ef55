#include "games/wow/formats/adt.h"

#include <algorithm>

#include "games/wow/formats/chunk_read.h"
#include "games/wow/formats/mcnk.h"
#include "games/wow/formats/sections.h"

namespace orogen::wow {
namespace {

// One of a tile's files. Like the game, it goes by MHDR and MCIN, since some tools leave old sections lying behind.
class AdtFile {
 public:
  explicit AdtFile(const File& file) : file_(file.bytes, file.name), sections_(file_) { check_version(file_, "ADT"); }

  [[nodiscard]] std::optional<Reader> find(std::string_view tag) const {
    constexpr std::array<std::string_view, 12> slots{"",     "MCIN", "MTEX", "MMDX", "MMID", "MWMO",
                                                     "MWID", "MDDF", "MODF", "MFBO", "MH2O", "MTXF"};
    const size_t slot = std::ranges::find(slots, tag) - slots.begin();
    const std::optional<Reader> header = sections_.find("MHDR");
    if (header && slot < slots.size() && header->size() >= 4 * slots.size()) {
      const size_t offset = header->file_offset() + header->at(4 * slot, 4).u32();
      if (has_tag(file_, offset, tag)) return section_at(file_, offset);
    }
    return sections_.find(tag);
  }

  // Each from its MCNK tag to the end of the file.
  [[nodiscard]] std::vector<Reader> chunks() const {
    std::vector<size_t> offsets;
    std::optional<Reader> index = find("MCIN");
    while (index && index->remaining() >= sizeof(McinEntry) && offsets.size() < chunks_per_tile) {
      const size_t offset = index->read<McinEntry>().offset;
      if (!has_tag(file_, offset, "MCNK")) break;
      offsets.push_back(offset);
    }
    if (offsets.size() < chunks_per_tile) offsets = sections_.offsets_of("MCNK");
    if (offsets.size() < chunks_per_tile) {
      const size_t whole = std::max<size_t>(offsets.size(), 1) - 1;
      file_.at(offsets.empty() ? file_.size() : offsets.back(), 0)
          .fail("the tile is cut or damaged at MCNK {},{}: {} of its 256 chunks are present", whole % tile_chunks,
                whole / tile_chunks, offsets.size());
    }
    std::vector<Reader> found;
    for (const size_t offset : std::span(offsets).first(chunks_per_tile))
      found.push_back(file_.at(offset, file_.size() - offset));
    return found;
  }

 private:
  Reader file_;
  Sections sections_;
};

std::string_view name_at(const Reader& names, size_t offset) {
  constexpr size_t longest_path = 1024;
  const std::string_view rest = as_text(names.rest()).substr(std::min(offset, names.size()), longest_path);
  return rest.substr(0, rest.find('\0'));
}

std::vector<GroundTexture> read_textures(const AdtFile& file) {
  constexpr size_t most_textures = 4096;
  std::vector<GroundTexture> textures;
  if (std::optional<Reader> ids = file.find("MDID")) {
    while (ids->remaining() >= 4 && textures.size() < most_textures)
      textures.push_back({fmt::format("{}.blp", ids->u32()), false});
  } else if (const std::optional<Reader> names = file.find("MTEX")) {
    for (size_t offset = 0; offset < names->size() && textures.size() < most_textures;
         offset += textures.back().path.size() + 1) {
      textures.push_back({std::string(name_at(*names, offset))});
    }
    while (!textures.empty() && textures.back().path.empty()) textures.pop_back();  // Padding.
  }
  for (const auto& [tag, record_size] : {std::pair("MTXF", 4U), std::pair("MTXP", 16U)}) {
    std::optional<Reader> records = file.find(tag);
    for (size_t i = 0; records && i < textures.size() && records->remaining() >= record_size; ++i) {
      const uint32_t flags = records->sub(record_size).u32();
      textures[i].has_gloss_twin = textures[i].has_gloss_twin && (flags & 1) == 0;
      textures[i].scale = 1.0F / static_cast<float>(1 << (flags >> 4 & 15));
    }
  }
  return textures;
}

void read_placements(const AdtFile& file, bool buildings, std::vector<Placement>& placements) {
  std::optional<Reader> records = file.find(buildings ? "MODF" : "MDDF");
  const std::optional<Reader> names = file.find(buildings ? "MWMO" : "MMDX");
  const std::optional<Reader> name_offsets = file.find(buildings ? "MWID" : "MMID");
  const size_t record_size = buildings ? 64 : 36;
  while (records && records->remaining() >= record_size) {
    Reader record = records->sub(record_size);
    Placement& placement = placements.emplace_back(Placement{.building = buildings, .offset = record.file_offset()});
    const size_t name = record.u32();
    placement.unique_id = record.u32();
    const DVec3 stored = record.read<Vec3>();
    placement.position = {origin_cells * cell_size - stored.z, origin_cells * cell_size - stored.x, stored.y};
    std::string traits(record.tag(sizeof(Vec3)));
    if (buildings) record.skip(2 * sizeof(Vec3));  // Its bounds follow from the rest.
    placement.traits = std::hash<std::string>()(traits.append(as_text(record.rest())));
    const bool is_file_id = (record.at(buildings ? 56 : 34, 2).u16() & (buildings ? 0x8 : 0x40)) != 0;
    if (!is_file_id && names && name_offsets && name < name_offsets->size() / 4) {
      placement.model = name_at(*names, name_offsets->at(4 * name, 4).u32());
    } else {
      placement.model = fmt::format("{}.{}", name, buildings ? "wmo" : "m2");
    }
  }
}

}  // namespace

size_t Chunk::strongest_layer(Cells at) const {
  const auto texel = [](double cells) {
    return floor_within(cells * (alpha_side - 1) / chunk_cells + 0.5, 0, alpha_side - 1);
  };
  const int index = texel(at.y) * alpha_side + texel(at.x);
  int best = 255;
  for (const AlphaMap& map : weights) best -= map[index];
  size_t strongest = 0;
  for (size_t i = 0; i < weights.size(); ++i) {
    if (weights[i][index] <= best) continue;
    best = weights[i][index];
    strongest = i + 1;
  }
  return strongest;
}

double Tile::height_at(const Footing& footing) const {
  const auto& heights = chunks[footing.chunk].heights;
  const double centre = heights[footing.vertices[0]];
  return centre + (heights[footing.vertices[1]] - centre) * footing.weights[1] +
         (heights[footing.vertices[2]] - centre) * footing.weights[2];
}

std::string_view Tile::texture_at(const Footing& footing) const {
  const Chunk& chunk = chunks[footing.chunk];
  if (chunk.layers.empty()) return {};
  const uint32_t texture = chunk.layers[chunk.strongest_layer(Cells(footing.cell) + footing.within)];
  return texture < textures.size() ? std::string_view(textures[texture].path) : std::string_view();
}

Tile read_adt(const TileFiles& files, Detail detail, std::optional<bool> deep_alpha) {
  const AdtFile root(files.root);
  const std::vector<Reader> sections = root.chunks();
  const bool split = !root.find("MCIN") && !root.find("MTEX");
  Tile tile;
  std::vector<Reader> painted;
  std::optional<Reader> liquids;
  if (detail != Detail::heights) {
    const AdtFile textures = split && files.textures ? AdtFile(*files.textures) : root;
    tile.objects_apart = split && files.objects;
    const AdtFile objects = tile.objects_apart ? AdtFile(*files.objects) : root;
    if (split && files.textures) painted = textures.chunks();
    tile.textures = read_textures(textures);
    read_placements(objects, false, tile.placements);
    read_placements(objects, true, tile.placements);
    liquids = root.find("MH2O");
  }
  for (int i = 0; i < chunks_per_tile; ++i) {
    try {
      const std::optional<Reader> textures = painted.empty() ? std::nullopt : std::optional(section_at(painted[i], 0));
      read_chunk({sections[i], split, textures, deep_alpha}, detail, tile.chunks[i]);
      LiquidLayers newer = liquids && liquids->size() > 0 ? read_mh2o(*liquids, i) : LiquidLayers();
      if (!newer.empty()) tile.chunks[i].liquids = std::move(newer);
    } catch (const Error& error) {
      fail(error.code(), "{} (MCNK {},{})", error.what(), i % tile_chunks, i / tile_chunks);
    }
  }
  const auto first = section_at(sections[0], 0).read<McnkHeader>();
  tile.stored_corner = {first.x, first.y};
  return tile;
}

}  // namespace orogen::wow
