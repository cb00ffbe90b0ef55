#include "games/wow/formats/liquids.h"

#include <algorithm>
#include <set>

namespace orogen::wow {
namespace {

struct MclqVertex {
  uint8_t depth;
  std::array<uint8_t, 3> flow;
  float height;
};

struct Mh2oChunk {
  uint32_t instances = 0;
  uint32_t count = 0;
  uint32_t attributes = 0;
};

struct Mh2oInstance {
  uint16_t type;
  uint16_t format;
  float min;
  float max;
  uint8_t column;
  uint8_t row;
  uint8_t width;
  uint8_t height;
  uint32_t mask;
  uint32_t vertices;
};

enum VertexFormat : uint16_t { heights_depths, heights_coordinates, depths_only, heights_coordinates_depths };

constexpr float highest_liquid = 1e6F;
constexpr uint32_t most_layers = 64;  // One for each cell.
constexpr uint8_t cell_dry = 0x0F;
constexpr uint8_t cell_fishable = 0x40;
constexpr uint8_t cell_deep = 0x80;
constexpr size_t mclq_record_size = 804;
constexpr size_t mclq_used_size = 720;  // The rest describes flow.

// How the two formats name a kind, in the order of MCLQ's records.
struct KindCodes {
  LiquidKind kind;
  uint16_t usual_type;
  uint8_t cell;
  uint32_t chunk_flag;
};
constexpr std::array<KindCodes, 4> kind_codes{{{LiquidKind::water, 5, 4, 0x4},
                                               {LiquidKind::ocean, 2, 1, 0x8},
                                               {LiquidKind::lava, 7, 6, 0x10},
                                               {LiquidKind::slime, 4, 3, 0x20}}};

uint16_t usual_type(LiquidKind kind) { return std::ranges::find(kind_codes, kind, &KindCodes::kind)->usual_type; }
bool is_thick(LiquidKind kind) { return kind == LiquidKind::lava || kind == LiquidKind::slime; }

// By default the texture repeats a whole number of times in a chunk.
glm::u16vec2 coordinates_at(const LiquidLayer& layer, int vertex) {
  return layer.coordinates ? (*layer.coordinates)[vertex] : glm::u16vec2(vertex % 9 * 32, vertex / 9 * 32);
}

LiquidKind kind_of_cell(uint8_t cell, uint32_t chunk_flags) {
  const auto named = std::ranges::find(kind_codes, cell & 0xF, &KindCodes::cell);
  if (named != kind_codes.end()) return named->kind;
  if ((cell & 0x8) != 0) return LiquidKind::none;
  if ((chunk_flags & 0x10) != 0) return LiquidKind::lava;
  if ((chunk_flags & 0x20) != 0) return LiquidKind::slime;
  return (chunk_flags & 0x8) != 0 ? LiquidKind::ocean : LiquidKind::water;
}

// The rows of LiquidType.dbc in 3.3.5a; for later ones the vertex format is the best clue.
LiquidKind kind_of_instance(const Mh2oInstance& instance) {
  using enum LiquidKind;
  if (instance.type >= 1 && instance.type <= 12) return std::array{water, ocean, lava, slime}[(instance.type - 1) % 4];
  switch (instance.type) {
    case 14: return ocean;
    case 15:
    case 19:
    case 121:
    case 141: return lava;
    case 20:
    case 21:
    case 181: return slime;
    default: return instance.format == heights_coordinates ? lava : instance.format == depths_only ? ocean : water;
  }
}

float sane_height(float height, float fallback) {
  return std::abs(height) < highest_liquid ? height : std::abs(fallback) < highest_liquid ? fallback : 0;
}

LiquidLayer read_instance(const Reader& payload, const Mh2oInstance& instance) {
  const auto from = [&](size_t offset) {
    return payload.at(offset, payload.size() - std::min(offset, payload.size()));
  };
  LiquidLayer layer{kind_of_instance(instance)};
  layer.heights.fill(sane_height(instance.min, 0));
  layer.depths.fill(255);
  layer.variety = instance.type == usual_type(layer.kind) ? 0 : instance.type;
  layer.object = instance.format > heights_coordinates_depths ? instance.format : 0;
  const int cells = instance.width * instance.height;
  const ByteView mask = instance.mask == 0 ? ByteView() : from(instance.mask).bytes((cells + 7) / 8);
  for (int i = 0; i < cells; ++i) {
    if (!mask.empty() && (mask[i / 8] >> i % 8 & 1) == 0) continue;
    layer.wet |= cell_bit(instance.column + i % instance.width, instance.row + i / instance.width);
  }
  if (instance.vertices == 0 || instance.format > heights_coordinates_depths) return layer;

  Reader data = from(instance.vertices);
  const int count = (instance.width + 1) * (instance.height + 1);
  const auto vertex = [&](int i) {
    return liquid_vertex(instance.column + i % (instance.width + 1), instance.row + i / (instance.width + 1));
  };
  if (instance.format != depths_only) {
    for (int i = 0; i < count; ++i) layer.heights[vertex(i)] = sane_height(data.f32(), instance.min);
  }
  if (instance.format == heights_coordinates || instance.format == heights_coordinates_depths) {
    layer.coordinates.emplace();
    for (int i = 0; i < count && data.remaining() >= 4; ++i)
      (*layer.coordinates)[vertex(i)] = data.read<glm::u16vec2>();
  }
  if (instance.format == heights_coordinates) return layer;
  for (int i = 0; i < count && !data.at_end(); ++i) layer.depths[vertex(i)] = data.u8();
  return layer;
}

Mh2oInstance instance_for(const LiquidLayer& layer) {
  const auto [low, high] = std::ranges::minmax(layer.heights);
  Mh2oInstance instance{layer.variety, heights_depths, low, high, 0, 0, chunk_cells, chunk_cells, 0, 0};
  if (layer.variety == 0) instance.type = usual_type(layer.kind);
  if (layer.object != 0 && low == high) {
    instance.format = layer.object;
  } else if (layer.kind == LiquidKind::ocean && low == high) {
    instance.format = depths_only;
  } else if (is_thick(layer.kind)) {
    instance.format = heights_coordinates;
  } else if (layer.coordinates) {
    instance.format = heights_coordinates_depths;
  }
  return instance;
}

// Appends the layer's mask and vertices.
Mh2oInstance write_instance(Writer& out, const LiquidLayer& layer) {
  Mh2oInstance instance = instance_for(layer);
  if (layer.wet != UINT64_MAX) {
    instance.mask = static_cast<uint32_t>(out.size());
    out.write(layer.wet);
  }
  if (instance.format > heights_coordinates_depths) return instance;
  instance.vertices = static_cast<uint32_t>(out.size());
  if (instance.format != depths_only) out.array(layer.heights);
  if (instance.format == heights_coordinates || instance.format == heights_coordinates_depths) {
    for (int i = 0; i < liquid_vertices; ++i) out.write(coordinates_at(layer, i));
  }
  if (instance.format != heights_coordinates) out.array(layer.depths);
  return instance;
}

Mh2oChunk write_chunk_liquids(Writer& out, const LiquidLayers& layers) {
  if (layers.empty()) return {};
  Mh2oChunk header{static_cast<uint32_t>(out.size()), static_cast<uint32_t>(layers.size())};
  out.zeros(layers.size() * sizeof(Mh2oInstance));
  // The format has one set of attributes for all the layers.
  if (layers[0].attributes) {
    header.attributes = static_cast<uint32_t>(out.size());
    out.write(*layers[0].attributes);
  }
  for (size_t i = 0; i < layers.size(); ++i)
    out.patch(header.instances + i * sizeof(Mh2oInstance), write_instance(out, layers[i]));
  return header;
}

// Carries records over from an older payload. Each reaches to whatever starts next, so its format need not be known.
class Mh2oCopier {
 public:
  explicit Mh2oCopier(ByteView payload) : payload_(payload, "MH2O"), starts_{payload.size()} {
    for (int chunk = 0; chunk < chunks_per_tile; ++chunk) {
      const Mh2oChunk header = header_of(chunk);
      starts_.insert({header.instances, header.attributes});
      for (const Mh2oInstance& instance : instances_of(header)) starts_.insert({instance.mask, instance.vertices});
    }
  }

  Mh2oChunk copy(Writer& out, int chunk) const {
    constexpr std::array<size_t, 4> vertex_sizes{5, 8, 1, 9};  // By format.
    Mh2oChunk header = header_of(chunk);
    std::vector<Mh2oInstance> instances = instances_of(header);
    if (instances.empty()) return {};
    header.instances = static_cast<uint32_t>(out.size());
    out.array(instances);
    copy_record(out, header.attributes, sizeof(LiquidAttributes));
    for (size_t i = 0; i < instances.size(); ++i) {
      Mh2oInstance& instance = instances[i];
      const size_t vertices = (instance.width + 1) * (instance.height + 1);
      const size_t vertex_size = instance.format < vertex_sizes.size() ? vertex_sizes[instance.format] : 0;
      copy_record(out, instance.mask, (instance.width * instance.height + 7) / 8);
      copy_record(out, instance.vertices, vertices * vertex_size);
      out.patch(header.instances + i * sizeof(Mh2oInstance), instance);
    }
    return header;
  }

 private:
  [[nodiscard]] Mh2oChunk header_of(int chunk) const {
    if (payload_.size() < (chunk + 1) * sizeof(Mh2oChunk)) return {};
    return payload_.at(chunk * sizeof(Mh2oChunk), sizeof(Mh2oChunk)).read<Mh2oChunk>();
  }

  [[nodiscard]] std::vector<Mh2oInstance> instances_of(const Mh2oChunk& header) const {
    const bool fits =
        header.count <= most_layers && header.instances + header.count * sizeof(Mh2oInstance) <= payload_.size();
    if (header.instances == 0 || !fits) return {};
    return payload_.at(header.instances, header.count * sizeof(Mh2oInstance))
        .array<Mh2oInstance>(header.count, "layers");
  }

  void copy_record(Writer& out, uint32_t& offset, size_t least_size) const {
    constexpr size_t longest = liquid_vertices * 9;
    if (offset == 0) return;
    const size_t start = std::min<size_t>(offset, payload_.size());
    const size_t to_next = start < payload_.size() ? *starts_.upper_bound(start) - start : 0;
    offset = static_cast<uint32_t>(out.size());
    out.bytes(
        payload_.rest().subspan(start, std::min(std::clamp(to_next, least_size, longest), payload_.size() - start)));
  }

  Reader payload_;
  std::set<size_t> starts_;
};

// One record holds all the layers of a kind.
void write_mclq_record(Writer& out, const LiquidLayers& layers, const KindCodes& codes) {
  std::array<uint8_t, chunk_cells * chunk_cells> cells{};
  cells.fill(cell_dry);
  std::array<const LiquidLayer*, liquid_vertices> owners{};
  float low = infinity;
  float high = -infinity;
  for (const LiquidLayer& layer : layers) {
    if (layer.kind != codes.kind) continue;
    const LiquidAttributes attributes = layer.attributes.value_or(LiquidAttributes());
    for (size_t i = 0; i < cells.size(); ++i) {
      if ((layer.wet >> i & 1) == 0) continue;
      cells[i] = codes.cell;
      cells[i] |= (attributes.fishable >> i & 1) != 0 ? cell_fishable : 0;
      cells[i] |= (attributes.deep >> i & 1) != 0 ? cell_deep : 0;
    }
    for (int i = 0; i < liquid_vertices; ++i) {
      if ((layer.wet & cells_around({i % 9, i / 9})) == 0) continue;
      owners[i] = &layer;
      low = std::min(low, layer.heights[i]);
      high = std::max(high, layer.heights[i]);
    }
  }
  out.write(Vec2(low, high));
  for (int i = 0; i < liquid_vertices; ++i) {
    const LiquidLayer* owner = owners[i];
    if (owner != nullptr && is_thick(codes.kind)) {
      out.write(coordinates_at(*owner, i));
    } else {
      out.u32(owner != nullptr ? owner->depths[i] : 0);
    }
    out.f32(owner != nullptr ? owner->heights[i] : low);
  }
  out.array(cells);
  out.zeros(mclq_record_size - mclq_used_size);
}

}  // namespace

double LiquidLayer::height_at(const Footing& footing) const {
  const auto corner = [&](int east, int south) -> double {
    return heights[liquid_vertex(footing.cell.x + east, footing.cell.y + south)];
  };
  const DVec2 t = footing.within;
  const double middle = t.x > t.y ? corner(1, 0) : corner(0, 1);
  return corner(0, 0) + (middle - corner(0, 0)) * std::max(t.x, t.y) + (corner(1, 1) - middle) * std::min(t.x, t.y);
}

LiquidLayers read_mclq(Reader payload, uint32_t chunk_flags) {
  LiquidLayers layers;
  for (int record = 0; record < 4 && payload.remaining() >= mclq_used_size; ++record) {
    Reader data = payload.sub(std::min(mclq_record_size, payload.remaining()));
    const float min = data.f32();
    data.skip(4);
    LiquidLayer sheet{.attributes = LiquidAttributes{0, 0}};
    std::array<glm::u16vec2, liquid_vertices> coordinates{};
    for (int i = 0; i < liquid_vertices; ++i) {
      const auto vertex = data.read<MclqVertex>();
      sheet.heights[i] = sane_height(vertex.height, min);
      sheet.depths[i] = vertex.depth;
      coordinates[i] = {vertex.depth | vertex.flow[0] << 8, vertex.flow[1] | vertex.flow[2] << 8};
    }
    // Each cell names its own kind, so one record can make several layers.
    std::array<uint64_t, 5> cells_of_kind{};
    for (int i = 0; i < chunk_cells * chunk_cells; ++i) {
      const uint8_t cell = data.u8();
      const uint64_t bit = uint64_t{1} << i;
      cells_of_kind.at(static_cast<size_t>(kind_of_cell(cell, chunk_flags))) |= bit;
      sheet.attributes->fishable |= (cell & cell_fishable) != 0 ? bit : 0;
      sheet.attributes->deep |= (cell & cell_deep) != 0 ? bit : 0;
    }
    for (size_t kind = 1; kind < cells_of_kind.size(); ++kind) {
      if (cells_of_kind[kind] == 0) continue;
      LiquidLayer& layer = layers.emplace_back(sheet);
      layer.kind = static_cast<LiquidKind>(kind);
      layer.wet = cells_of_kind[kind];
      if (is_thick(layer.kind)) layer.coordinates = coordinates;
    }
  }
  return layers;
}

LiquidLayers read_mh2o(const Reader& payload, int chunk, std::vector<std::string>& damage) {
  const Reader entry = payload.at(chunk * sizeof(Mh2oChunk), sizeof(Mh2oChunk));
  const auto header = Reader(entry).read<Mh2oChunk>();
  if (header.instances == 0 || header.count == 0) return {};
  if (header.count > most_layers) entry.fail("MH2O declares {} layers of liquid", header.count);
  std::optional<LiquidAttributes> attributes;
  if (header.attributes != 0 && header.attributes + sizeof(LiquidAttributes) <= payload.size())
    attributes = payload.at(header.attributes, sizeof(LiquidAttributes)).read<LiquidAttributes>();
  LiquidLayers layers;
  for (Reader list = payload.at(header.instances, header.count * sizeof(Mh2oInstance)); !list.at_end();) {
    const auto instance = list.read<Mh2oInstance>();
    try {
      if (instance.column + instance.width > chunk_cells || instance.row + instance.height > chunk_cells)
        list.fail("its rectangle reaches outside its chunk");
      layers.push_back(read_instance(payload, instance));
      layers.back().attributes = attributes;
    } catch (const Error& error) {
      damage.emplace_back(error.what());
    }
  }
  return layers;
}

Bytes write_mh2o(std::span<const LiquidLayers* const> chunks, ByteView old) {
  const Mh2oCopier copier(old);
  Writer out;
  out.zeros(chunks_per_tile * sizeof(Mh2oChunk));
  for (int i = 0; i < chunks_per_tile; ++i)
    out.patch(i * sizeof(Mh2oChunk), chunks[i] != nullptr ? write_chunk_liquids(out, *chunks[i]) : copier.copy(out, i));
  return out.take();
}

Bytes write_mclq(const LiquidLayers& layers, uint32_t& chunk_flags) {
  Writer out;
  for (const KindCodes& codes : kind_codes) {
    chunk_flags &= ~codes.chunk_flag;
    if (std::ranges::count(layers, codes.kind, &LiquidLayer::kind) == 0) continue;
    chunk_flags |= codes.chunk_flag;
    write_mclq_record(out, layers, codes);
  }
  return out.take();
}

uint64_t cells_around(glm::ivec2 vertex) {
  uint64_t cells = 0;
  for (int row = std::max(vertex.y - 1, 0); row <= std::min(vertex.y, chunk_cells - 1); ++row) {
    for (int column = std::max(vertex.x - 1, 0); column <= std::min(vertex.x, chunk_cells - 1); ++column)
      cells |= cell_bit(column, row);
  }
  return cells;
}

const LiquidLayer* top_liquid(const LiquidLayers& layers, uint64_t cells, const Footing& footing) {
  const LiquidLayer* top = nullptr;
  for (const LiquidLayer& layer : layers) {
    if ((layer.wet & cells) != 0 && (top == nullptr || layer.height_at(footing) > top->height_at(footing)))
      top = &layer;
  }
  return top;
}

uint8_t depth_byte(double yards) {
  constexpr double opaque_depth = 28;  // Yards.
  return to_byte(static_cast<float>(yards / opaque_depth));
}

}  // namespace orogen::wow
