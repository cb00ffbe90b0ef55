#include "games/wow/formats/liquids.h"

#include <algorithm>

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

LiquidKind kind_of_cell(uint8_t cell, uint32_t chunk_flags) {
  switch (cell & 0xF) {
    case 1: return LiquidKind::ocean;
    case 3: return LiquidKind::slime;
    case 4: return LiquidKind::water;
    case 6: return LiquidKind::lava;
    default: break;
  }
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
  if (instance.format == heights_coordinates) return layer;
  if (instance.format == heights_coordinates_depths) data.skip(4 * count);
  for (int i = 0; i < count && !data.at_end(); ++i) layer.depths[vertex(i)] = data.u8();
  return layer;
}

// Appends the layer's mask and vertices.
Mh2oInstance write_instance(Writer& out, const LiquidLayer& layer) {
  Mh2oInstance instance{5, heights_depths, infinity, -infinity, 0, 0, chunk_cells, chunk_cells, 0, 0};
  for (const float height : layer.heights) {
    instance.min = std::min(instance.min, height);
    instance.max = std::max(instance.max, height);
  }
  if (layer.kind == LiquidKind::ocean && instance.min == 0 && instance.max == 0) {
    instance.type = 2;  // The game's ocean lies at 0 and nowhere else.
    instance.format = depths_only;
  } else if (layer.kind == LiquidKind::lava || layer.kind == LiquidKind::slime) {
    instance.type = layer.kind == LiquidKind::lava ? 7 : 4;
    instance.format = heights_coordinates;
  }
  if (layer.wet != UINT64_MAX) {
    instance.mask = static_cast<uint32_t>(out.size());
    out.write(layer.wet);
  }
  instance.vertices = static_cast<uint32_t>(out.size());
  if (instance.format != depths_only) out.array(layer.heights);
  if (instance.format != heights_coordinates) {
    out.array(layer.depths);
    return instance;
  }
  for (int i = 0; i < liquid_vertices; ++i) out.write(glm::u16vec2(i % 9 * 32, i / 9 * 32));  // Whole repeats a chunk.
  return instance;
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
  constexpr size_t record_size = 804;
  constexpr size_t used_size = 720;  // The rest describes flow.
  LiquidLayers layers;
  for (int record = 0; record < 4 && payload.remaining() >= used_size; ++record) {
    Reader data = payload.sub(std::min(record_size, payload.remaining()));
    const float min = data.f32();
    data.skip(4);
    LiquidLayer sheet;
    for (int i = 0; i < liquid_vertices; ++i) {
      const auto vertex = data.read<MclqVertex>();
      sheet.heights[i] = sane_height(vertex.height, min);
      sheet.depths[i] = vertex.depth;
    }
    // Each cell names its own kind, so one record can make several layers.
    std::array<uint64_t, 5> cells_of_kind{};
    for (int i = 0; i < chunk_cells * chunk_cells; ++i) {
      cells_of_kind.at(static_cast<size_t>(kind_of_cell(data.u8(), chunk_flags))) |= uint64_t{1} << i;
    }
    for (size_t kind = 1; kind < cells_of_kind.size(); ++kind) {
      if (cells_of_kind[kind] != 0)
        layers.push_back({static_cast<LiquidKind>(kind), cells_of_kind[kind], sheet.heights, sheet.depths});
    }
  }
  return layers;
}

LiquidLayers read_mh2o(const Reader& payload, int chunk) {
  const Reader entry = payload.at(chunk * sizeof(Mh2oChunk), sizeof(Mh2oChunk));
  const auto header = Reader(entry).read<Mh2oChunk>();
  if (header.instances == 0 || header.count == 0) return {};
  if (header.count > most_layers) entry.fail("MH2O declares {} layers of liquid", header.count);
  LiquidLayers layers;
  for (Reader list = payload.at(header.instances, header.count * sizeof(Mh2oInstance)); !list.at_end();) {
    const auto instance = list.read<Mh2oInstance>();
    if (instance.column + instance.width > chunk_cells || instance.row + instance.height > chunk_cells) {
      list.fail("a layer of MH2O reaches outside its chunk");
    }
    layers.push_back(read_instance(payload, instance));
  }
  return layers;
}

Bytes write_mh2o(std::span<const LiquidLayers* const> chunks) {
  Writer out;
  out.zeros(chunks.size() * sizeof(Mh2oChunk));
  for (size_t chunk = 0; chunk < chunks.size(); ++chunk) {
    const LiquidLayers& layers = *chunks[chunk];
    if (layers.empty()) continue;
    Mh2oChunk header{static_cast<uint32_t>(out.size()), static_cast<uint32_t>(layers.size())};
    out.zeros(layers.size() * sizeof(Mh2oInstance));
    header.attributes = static_cast<uint32_t>(out.size());
    out.write(std::array<uint64_t, 2>{UINT64_MAX, 0});  // Fishable everywhere, and never tiring.
    out.patch(chunk * sizeof(Mh2oChunk), header);
    for (size_t i = 0; i < layers.size(); ++i)
      out.patch(header.instances + i * sizeof(Mh2oInstance), write_instance(out, layers[i]));
  }
  return out.take();
}

}  // namespace orogen::wow
