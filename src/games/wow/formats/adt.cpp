#include "games/wow/formats/adt.h"

#include <algorithm>
#include <map>

#include "core/text.h"
#include "games/wow/formats/adt_file.h"
#include "games/wow/formats/chunk_read.h"
#include "games/wow/formats/mcnk.h"
#include "games/wow/surfaces.h"

namespace orogen::wow {
namespace {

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
      Reader record = records->sub(record_size);
      const uint32_t flags = record.u32();
      if (const Vec2 heights = record.remaining() > 0 ? record.read<Vec2>() : Vec2(0, 1);
          std::isfinite(heights.x + heights.y)) {
        textures[i].height_scale = heights.x;
        textures[i].height_offset = heights.y;
      }
      textures[i].has_gloss_twin = textures[i].has_gloss_twin && (flags & 1) == 0;
      textures[i].scale = 1.0F / static_cast<float>(1 << (flags >> 4 & 15));
    }
  }
  return textures;
}

void read_records(const AdtFile& file, bool buildings, std::vector<Placement>& placements) {
  std::optional<Reader> records = file.find(buildings ? "MODF" : "MDDF");
  const std::optional<Reader> names = file.find(buildings ? "MWMO" : "MMDX");
  const std::optional<Reader> name_offsets = file.find(buildings ? "MWID" : "MMID");
  const size_t record_size = Placement::record_size(buildings);
  if (records) placements.reserve(placements.size() + records->size() / record_size);
  while (records && records->remaining() >= record_size) {
    Placement& placement = placements.emplace_back(Placement::read(records->sub(record_size), buildings));
    const size_t name = placement.name_number;
    if (!placement.names_a_file_id() && names && name_offsets && name < name_offsets->size() / 4) {
      placement.model = name_at(*names, name_offsets->at(4 * name, 4).u32());
    } else {
      placement.model = fmt::format("{}.{}", name, buildings ? "wmo" : "m2");
    }
  }
}

// Gives each layer its surface, and each texture a count of its uses.
void link_textures(Tile& tile) {
  for (GroundTexture& texture : tile.textures) texture.surface = surface_of_texture(texture.path);
  std::map<std::pair<uint32_t, uint32_t>, int> votes;  // By texture and ground effect.
  std::vector<int> most_votes(tile.textures.size());
  for (Chunk& chunk : tile.chunks) {
    for (PaintLayer& layer : chunk.paint.layers) {
      if (layer.texture >= tile.textures.size()) continue;
      GroundTexture& texture = tile.textures[layer.texture];
      layer.surface = texture.surface;
      ++texture.uses;
      const int count = ++votes[{layer.texture, layer.ground_effect}];
      if (count <= most_votes[layer.texture]) continue;
      most_votes[layer.texture] = count;
      texture.ground_effect = layer.ground_effect;
    }
  }
}

// A chunk without blend maps would get them in the form that the rest of the tile has.
void settle_alpha_form(Tile& tile, bool deep_by_default) {
  const auto is_blended = [](const Chunk& chunk) { return !chunk.paint.weights.empty(); };
  const auto example = std::ranges::find_if(tile.chunks, is_blended);
  const bool opacities = example != tile.chunks.end() ? example->paint.opacities : !deep_by_default;
  for (Chunk& chunk : tile.chunks) {
    if (!is_blended(chunk)) chunk.paint.opacities = opacities;
  }
}

void note_damage(std::string_view cause, int chunk, std::string_view lost, Tile& tile) {
  tile.damage.push_back(
      fmt::format("{} (MCNK {},{}); {} is left out", cause, chunk % tile_chunks, chunk / tile_chunks, lost));
}

void read_chunk_or_its_ground(const ChunkSource& source, Detail detail, int chunk, Tile& tile) {
  try {
    read_chunk(source, detail, tile.chunks[chunk]);
  } catch (const Error& error) {
    tile.chunks[chunk] = {};
    read_chunk(source, Detail::heights, tile.chunks[chunk]);
    tile.chunks[chunk].normals.fill({0, 0, 127});
    note_damage(error.what(), chunk, "the chunk's paint", tile);
  }
}

void read_newer_liquids(const Reader& payload, int chunk, Tile& tile) {
  std::vector<std::string> faults;
  try {
    LiquidLayers layers = read_mh2o(payload, chunk, faults);
    if (!layers.empty()) tile.chunks[chunk].liquids = std::move(layers);
  } catch (const Error& error) {
    note_damage(error.what(), chunk, "the chunk's liquid (MH2O)", tile);
  }
  for (const std::string& fault : faults) note_damage(fault, chunk, "that layer of liquid (MH2O)", tile);
}

}  // namespace

std::optional<uint32_t> file_id_in(std::string_view name) {
  const std::optional<int64_t> number = parse_integer(name.substr(0, name.rfind('.')));
  return number && *number >= 0 && *number <= UINT32_MAX ? std::optional<uint32_t>(*number) : std::nullopt;
}

std::vector<Placement> read_placements(const TileFiles& files) {
  const AdtFile root(files.root);
  const AdtFile objects = files.objects && root.is_split() ? AdtFile(*files.objects) : root;
  std::vector<Placement> placements;
  read_records(objects, false, placements);
  read_records(objects, true, placements);
  return placements;
}

Tile read_adt(const TileFiles& files, Detail detail, std::optional<bool> deep_alpha) {
  const AdtFile root(files.root);
  const std::vector<Reader> sections = root.chunks();
  const bool split = root.is_split();
  Tile tile;
  std::vector<Reader> painted;
  std::optional<Reader> liquids;
  if (detail != Detail::heights) {
    const AdtFile textures = split && files.textures ? AdtFile(*files.textures) : root;
    if (split && files.textures) painted = textures.chunks();
    tile.textures = read_textures(textures);
    tile.has_file_ids = textures.find("MDID").has_value();
    tile.placements = read_placements(files);
    liquids = root.find("MH2O");
  }
  for (int i = 0; i < chunks_per_tile; ++i) {
    try {
      const std::optional<Reader> textures = painted.empty() ? std::nullopt : std::optional(section_at(painted[i], 0));
      read_chunk_or_its_ground({sections[i], split, textures, deep_alpha}, detail, i, tile);
      if (liquids && liquids->size() > 0) read_newer_liquids(*liquids, i, tile);
    } catch (const Error& error) {
      fail(error.code(), "{} (MCNK {},{})", error.what(), i % tile_chunks, i / tile_chunks);
    }
  }
  const auto first = section_at(sections[0], 0).read<McnkHeader>();
  tile.stored_corner = {first.x, first.y};
  // A dry tile shows its age by the empty MCLQ that every chunk had before 3.0.
  const bool is_wet = std::ranges::any_of(tile.chunks, [](const Chunk& chunk) { return !chunk.liquids.empty(); });
  const bool looks_old = first.mclq != 0 && !deep_alpha.value_or(false);
  tile.has_old_liquids = !split && (!liquids || liquids->size() == 0) && (is_wet || looks_old);
  link_textures(tile);
  if (detail == Detail::all) settle_alpha_form(tile, deep_alpha.value_or(split));
  return tile;
}

}  // namespace orogen::wow
