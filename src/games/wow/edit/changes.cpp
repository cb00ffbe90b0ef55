#include "games/wow/edit/changes.h"

#include "games/wow/edit/objects.h"
#include "games/wow/edit/relief.h"

namespace orogen::wow {
namespace {

// In the chunk's cells; empty if the two are the same.
template <class T>
Extent difference(const T& a, const T& b) {
  return a == b ? Extent() : Extent::of({chunk_cells, chunk_cells});
}

// A vertex shapes the cells around it.
Extent difference(const Heights& a, const Heights& b) {
  Extent extent;
  for (int vertex = 0; vertex < chunk_vertices; ++vertex) {
    if (a[vertex] != b[vertex]) extent.add(cells_of(0, vertex));
  }
  return extent.empty() ? extent : extent.grown(1);
}

Extent on_map(const Extent& in_chunk, ChunkId id) {
  return {in_chunk.low + corner_of(id), in_chunk.high + corner_of(id)};
}

bool have_same_files(const Continent& a, const Continent& b, TileId id) {
  if (a.has_ground_edits(id) || b.has_ground_edits(id)) return false;
  if (&a.edition() == &b.edition()) return true;
  const auto same = [](const std::optional<File>& x, const std::optional<File>& y) {
    return x && y ? x->bytes == y->bytes : !x && !y;
  };
  const TileFiles own = a.files().read(id);
  const TileFiles other = b.files().read(id);
  return own.root.bytes == other.root.bytes && same(own.textures, other.textures);
}

// Calls visit(id, tile of a, tile of b), on several threads, for each tile whose ground may differ. One may be null.
void for_each_unlike_tile(const Continent& a, const Continent& b, Report& report,
                          const std::function<void(TileId, const Tile*, const Tile*)>& visit) {
  std::vector<TileId> tiles;
  std::ranges::set_union(a.files().tiles(), b.files().tiles(), std::back_inserter(tiles));
  for_each_tile(tiles, "Comparing", report, [&](size_t, TileId id) {
    if (a.files().has(id) && b.files().has(id) && have_same_files(a, b, id)) return;
    visit(id, a.tile(id, Detail::all, report).get(), b.tile(id, Detail::all, report).get());
  });
}

Extents ground_changed_apart(const Continent& continent, const Continent& other, Report& report) {
  std::mutex mutex;
  std::map<TileId, Extents> by_tile;
  for_each_unlike_tile(continent, other, report, [&](TileId id, const Tile* own, const Tile* old) {
    Extents extents;
    if ((own == nullptr) != (old == nullptr)) extents.push_back(extent_of(id));
    for (int i = 0; i < chunks_per_tile && own != nullptr && old != nullptr; ++i) {
      Extent changed;
      aspect::for_each([&](const auto& aspect) {
        changed.add(difference(own->chunks[i].*aspect.member, old->chunks[i].*aspect.member));
      });
      if (!changed.empty()) extents.push_back(on_map(changed, chunk_of(id, i)));
    }
    const std::lock_guard lock(mutex);
    by_tile[id] = extents.size() == chunks_per_tile ? Extents{hull_of(extents)} : std::move(extents);
  });
  Extents all;
  for (const auto& [id, extents] : by_tile) all.insert(all.end(), extents.begin(), extents.end());
  return all;
}

// The places of the objects that one of the two has and the other lacks, or has otherwise.
Extents objects_changed_apart(const Continent& continent, const Continent& other, Report& report) {
  Extents places;
  const auto listing = [&](const Continent& map, TileId id) {
    const TileRef tile = map.stored_tile(id, Detail::inventory, report);
    std::multimap<uint32_t, Placement> found;
    for (Listed& entry : tile ? listing_of(map, id, tile->placements) : std::vector<Listed>())
      found.emplace(entry.placement.unique_id, std::move(entry.placement));
    return found;
  };
  const auto add_unmatched = [&](const auto& own, const auto& old) {
    for (const auto& entry : own) {
      const auto [first, last] = old.equal_range(entry.first);
      if (std::none_of(first, last, [&](const auto& twin) { return twin.second.same_record(entry.second); }))
        places.push_back(Extent::around(to_cells(entry.second.position()), 1e-6));
    }
  };
  for (const TileId id : continent.files().tiles()) {
    const auto own = listing(continent, id);
    const auto old = listing(other, id);
    add_unmatched(own, old);
    add_unmatched(old, own);
  }
  return places;
}

bool paint_differs(const Paint& was, const Paint& now, glm::ivec2 cell) {
  constexpr int texels = alpha_side / chunk_cells;
  for (int i = 0; i < texels * texels; ++i) {
    const int texel = (cell.y * texels + i / texels) * alpha_side + cell.x * texels + i % texels;
    if (differ(was.mix_at_texel(texel), now.mix_at_texel(texel), share_precision)) return true;
  }
  return false;
}

void find_in_chunk(const Chunk& was, const Chunk& now, ChunkId id, const FineChangeSink& found) {
  const bool repainted = was.paint != now.paint;
  const auto color = [](const Chunk& chunk, int vertex) {
    return chunk.colors.empty() ? neutral_color : chunk.colors[vertex];
  };
  for (int vertex = 0; vertex < chunk_vertices; ++vertex) {
    const glm::ivec2 at = half_cells_of(0, vertex);
    const bool is_centre = at.x % 2 != 0;
    const DVec3 position(to_world(corner_of(id) + cells_of(0, vertex)), now.heights[vertex]);
    const double rise = position.z - was.heights[vertex];
    if (is_centre && std::abs(rise) > height_precision) found({position, rise});
    if (color(was, vertex) != color(now, vertex) ||
        (is_centre && (was.area != now.area || (repainted && paint_differs(was.paint, now.paint, at / 2)))))
      found({position, 0});
  }
}

}  // namespace

std::vector<ChunkChange> changed_chunks(const Continent& continent, const Continent& other, const Extent& near) {
  std::vector<ChunkChange> changes;
  aspect::for_each([&](const auto& aspect) {
    continent.for_each_unshared(aspect, other, [&](ChunkId id) {
      if (!extent_of(id).overlaps(near)) return;
      // What a large edit left is not fetched just to look at it.
      const auto is_paged_out = [&](const Continent& map) {
        const KeptBlock* kept = map.edited(aspect, id);
        return kept != nullptr && kept->is_paged_out();
      };
      const Extent extent = is_paged_out(continent) || is_paged_out(other)
                                ? Extent::of({chunk_cells, chunk_cells}).grown(1)
                                : difference(*continent.block(aspect, id), *other.block(aspect, id));
      if (!extent.empty()) changes.push_back({id, aspect.layer, on_map(extent, id)});
    });
  });
  return changes;
}

Extents changed_since(const Continent& continent, const Continent& other, Report& report) {
  if (continent.first_tile() != other.first_tile() || continent.cells() != other.cells()) return {Extent::everywhere()};
  const bool related = &continent.edition() == &other.edition();
  Extents extents = related ? changed_objects(continent, other) : objects_changed_apart(continent, other, report);
  if (related) {
    for (const ChunkChange& change : changed_chunks(continent, other, Extent::everywhere()))
      extents.push_back(change.extent);
  } else {
    std::ranges::copy(ground_changed_apart(continent, other, report), std::back_inserter(extents));
  }
  for (Extent& extent : extents) extent = continent.placing().to_grid(extent);
  return extents;
}

void find_fine_changes(const Continent& before, const Continent& after, const FineChangeSink& found, Report& report) {
  std::mutex mutex;
  for_each_unlike_tile(before, after, report, [&](TileId id, const Tile* was, const Tile* now) {
    if (was == nullptr || now == nullptr) return;
    const std::lock_guard lock(mutex);
    for (int i = 0; i < chunks_per_tile; ++i) find_in_chunk(was->chunks[i], now->chunks[i], chunk_of(id, i), found);
  });
}

}  // namespace orogen::wow
