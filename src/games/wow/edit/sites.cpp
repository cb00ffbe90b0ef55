#include "games/wow/edit/sites.h"

namespace orogen::wow {
namespace {

// The chunk that a site's number names, if the point does lie in it.
std::optional<ChunkId> chunk_named(const Points& points, size_t index, Layer layer, Cells at) {
  if (points.sites.empty()) return std::nullopt;
  const auto name = std::bit_cast<SiteName>(points.sites[index]);
  const ChunkId chunk(name.column, name.row);
  const bool fits = name.kind == SiteName(layer, chunk).kind && extent_of(chunk).grown(1e-6).contains(at);
  return fits ? std::optional(chunk) : std::nullopt;
}

// value_at(holder, blocks, is_named) gives the value at one point.
template <class T, class Block, class ValueAt>
FieldRefOf<T> chunk_field(const Continent& continent, const Aspect<Block>& aspect, Report& report, ValueAt value_at) {
  return make_field<T>([continent, aspect, &report, value_at](const Points& points, std::span<T> out) {
    BlockReader<Block> blocks(continent, aspect);
    const GridPlacing placing = continent.placing();
    TileId last_gap{-1, -1};
    for (size_t i = 0; i < points.size(); ++i) {
      const Cells at = placing.to_map(points[i]);
      const std::optional<ChunkId> named = chunk_named(points, i, aspect.layer, at);
      const Holder<Block> holder =
          named ? Holder<Block>{blocks(*named), *named, at - corner_of(*named)} : holder_of(blocks, at);
      out[i] = holder.block != nullptr ? value_at(holder, blocks, named.has_value()) : no_value<T>();
      if (holder.block != nullptr || tile_at(at) == last_gap) continue;
      last_gap = tile_at(at);
      (void)continent.stored_tile(last_gap, aspect.detail, report);  // It tells of damage.
    }
  });
}

// The same, for a value that takes nothing but the block and the point in it.
template <class T, class Block>
FieldRefOf<T> plain_field(const Continent& continent, const Aspect<Block>& aspect, Report& report,
                          T (*value_at)(const Block&, Cells)) {
  return chunk_field<T>(continent, aspect, report, [value_at](const Holder<Block>& holder, auto&, bool) {
    return value_at(*holder.block, holder.at);
  });
}

Footing exact_footing(Cells in_chunk) { return footing_in_chunk(on_lattice(in_chunk * 2.0) / 2.0); }

double height_in_cells(const Heights& heights, Cells at) { return height_at(heights, exact_footing(at)) / cell_size; }

SurfaceMix surfaces_at(const Paint& paint, Cells at) { return paint.mix_at(at); }

Tint tint_at(const Colors& colors, Cells at) {
  if (colors.empty()) return Tint(neutral_color);
  return exact_footing(at).blend([&](int vertex) { return Tint(colors[vertex]); });
}

double hole_at(const uint64_t& holes, Cells at) {
  const glm::ivec2 cell = exact_footing(at).cell;
  return (holes & cell_bit(cell.x, cell.y)) != 0 ? 1 : 0;
}

double area_at(const uint32_t& area, Cells /*at*/) { return area; }

// On the edge of a dry chunk, the sheet of its neighbour still counts.
LiquidFill liquid_near(const Holder<LiquidLayers>& holder, BlockReader<LiquidLayers>& blocks, bool is_named) {
  LiquidFill fill = liquid_at(*holder.block, holder.at);
  for (const ChunkId step : {ChunkId(-1, 0), ChunkId(0, -1), ChunkId(-1, -1)}) {
    const Cells at = on_lattice(holder.at - corner_of(step));
    if (is_named || fill.kind != LiquidKind::none || std::max(at.x, at.y) > chunk_cells) continue;
    if (const LiquidLayers* layers = blocks(holder.chunk + step)) fill = liquid_at(*layers, at);
  }
  return fill;
}

}  // namespace

LiquidFill liquid_at(const LiquidLayers& layers, Cells in_chunk) {
  if (layers.empty()) return LiquidFill::dry();
  const Footing footing = exact_footing(in_chunk);
  uint64_t cells = cell_bit(footing.cell.x, footing.cell.y);
  if (footing.within.x == 0 && footing.cell.x > 0) cells |= cells >> 1;
  if (footing.within.y == 0) cells |= cells >> chunk_cells;
  const LiquidLayer* top = top_liquid(layers, cells, footing);
  return top != nullptr ? LiquidFill{true, top->kind, top->height_at(footing) / cell_size, top->variety}
                        : LiquidFill::dry();
}

LayerField read_layer(const Continent& continent, Layer layer, Report& report) {
  switch (layer) {
    case Layer::height: return plain_field(continent, aspect::heights, report, height_in_cells);
    case Layer::surface: return plain_field(continent, aspect::paint, report, surfaces_at);
    case Layer::liquid: return chunk_field<LiquidFill>(continent, aspect::liquids, report, liquid_near);
    case Layer::hole: return plain_field(continent, aspect::holes, report, hole_at);
    case Layer::tint: return plain_field(continent, aspect::colors, report, tint_at);
    case Layer::area: return plain_field(continent, aspect::area, report, area_at);
    default: fail(ErrorCode::unsupported, "World of Warcraft has no {}", to_string(layer));
  }
}

}  // namespace orogen::wow
