#include "games/mb/scene/layout.h"

#include <numeric>

#include "games/mb/codes.h"

namespace orogen::mb {
namespace {

// Fewer make a dab cheaper, and more a frame.
constexpr size_t triangles_per_tile = 640;

// Into compact parts of equal counts, so that a fine coast gets small tiles and the open sea large ones.
void divide(std::span<uint32_t> triangles, size_t parts, std::span<const Vec2> middles,
            std::vector<Layout::Tile>& tiles) {
  if (parts == 1) {
    tidy(tiles.emplace_back(Layout::Tile{{triangles.begin(), triangles.end()}}).triangles);
    return;
  }
  Extent spread;
  for (const uint32_t triangle : triangles) spread.add(DVec2(middles[triangle]));
  const int axis = spread.size().x > spread.size().y ? 0 : 1;
  const size_t first_count = triangles.size() * (parts / 2) / parts;
  std::ranges::nth_element(triangles, triangles.begin() + static_cast<ptrdiff_t>(first_count), {},
                           [&](uint32_t triangle) { return std::pair(middles[triangle][axis], triangle); });
  divide(triangles.first(first_count), parts / 2, middles, tiles);
  divide(triangles.subspan(first_count), parts - parts / 2, middles, tiles);
}

// Each vertex looks at the edges that leave it: one that only one of its triangles has is on the outline.
std::vector<bool> find_rim(const Ground& ground) {
  std::vector<bool> on_rim(ground.triangle_count());
  Numbers fan;
  std::vector<std::pair<uint32_t, uint32_t>> spokes;  // The other end, and the triangle.
  for (uint32_t vertex = 0; vertex < ground.vertex_count(); ++vertex) {
    ground.triangles_around(vertex, fan);
    spokes.clear();
    for (const uint32_t triangle : fan) {
      for (const uint32_t corner : ground.corners(triangle)) {
        if (corner > vertex) spokes.emplace_back(corner, triangle);
      }
    }
    std::ranges::sort(spokes);
    for (size_t i = 0; i < spokes.size(); ++i) {
      const bool as_before = i > 0 && spokes[i - 1].first == spokes[i].first;
      const bool as_next = i + 1 < spokes.size() && spokes[i + 1].first == spokes[i].first;
      if (!as_before && !as_next) on_rim[spokes[i].second] = true;
    }
  }
  return on_rim;
}

}  // namespace

bool is_outline(const Ground& ground, uint32_t from, uint32_t to) {
  return from != to && ground.triangles_along(from, to).size() == 1;
}

double wooded_area(const Ground& ground, uint32_t triangle) {
  return has_trees(ground.code(triangle)) ? std::abs(ground.area(triangle)) : 0;
}

Layout::Layout(const Ground& original)
    : tile_of(original.triangle_count()), on_rim(find_rim(original)), cover(original) {
  const uint32_t count = original.triangle_count();
  std::vector<Vec2> middles(count);
  double wooded = 0;
  for (uint32_t i = 0; i < count; ++i) {
    middles[i] = original.middle(i);
    wooded += wooded_area(original, i);
    if (on_rim[i]) rim_triangles.push_back(i);
  }
  Numbers all(count);
  std::iota(all.begin(), all.end(), 0);
  divide(all, (count + triangles_per_tile - 1) / triangles_per_tile, middles, tiles);
  for (uint32_t tile = 0; tile < tiles.size(); ++tile) {
    for (const uint32_t triangle : tiles[tile].triangles) {
      tile_of[triangle] = tile;
      tiles[tile].extent.add(original.extent(triangle));
    }
  }

  // Vast forests get fewer and larger trees.
  area_per_tree = std::max(least_area_per_tree, wooded / most_trees);
  double trees = 0;
  for (uint32_t i = 0; i < count; ++i) {
    trees_before.push_back(has_trees(original.code(i)) ? trees : -1);
    trees += wooded_area(original, i) / area_per_tree;
  }
}

}  // namespace orogen::mb
