#include "games/wow/create/paint.h"

#include <map>

namespace orogen::wow {
namespace {

constexpr int wander_chunks = 4;
constexpr int wander_side = wander_chunks * texel_steps;

// Value noise that repeats after `period` features.
float looping_noise(Vec2 at, int period, uint32_t seed) {
  const glm::ivec2 cell(at);
  const Vec2 t = glm::smoothstep(0.0F, 1.0F, at - Vec2(cell));
  const auto corner = [&](int east, int south) {
    return hash01((cell.x + east) % period, (cell.y + south) % period, seed) * 2 - 1;
  };
  return glm::mix(glm::mix(corner(0, 0), corner(1, 0), t.x), glm::mix(corner(0, 1), corner(1, 1), t.x), t.y);
}

// How far, in cells, each texel looks aside for its surface.
const std::vector<Vec2>& wander() {
  static const std::vector<Vec2> offsets = [] {
    std::vector<Vec2> made(wander_side * wander_side);
    for (int i = 0; i < wander_side * wander_side; ++i) {
      const Vec2 at = Vec2(glm::ivec2(i % wander_side, i / wander_side)) / float{wander_side};
      for (const auto& [period, reach] : {std::pair(19, 0.36F), std::pair(47, 0.26F), std::pair(109, 0.16F)}) {
        const Vec2 scaled = at * static_cast<float>(period);
        made[i] += reach * Vec2(looping_noise(scaled, period, period), looping_noise(scaled, period, period + 1));
      }
    }
    return made;
  }();
  return offsets;
}

// The commonest first. Vertices of the chunk itself outweigh all those around it.
std::vector<uint32_t> ranked_textures(const PaintGrid& textures, size_t& own_count) {
  constexpr int own_weight = 100;
  std::map<uint32_t, int> votes;
  for (int i = 0; i < paint_side * paint_side; ++i) {
    const bool own = i % paint_side % (paint_side - 1) != 0 && i / paint_side % (paint_side - 1) != 0;
    votes[textures[i]] += own ? own_weight : 1;
  }
  std::vector<uint32_t> ranked;
  for (const auto& [texture, count] : votes) {
    ranked.push_back(texture);
    own_count += count >= own_weight ? 1 : 0;
  }
  std::ranges::stable_sort(ranked, std::greater(), [&](uint32_t texture) { return votes[texture]; });
  return ranked;
}

// A vertex whose texture got no layer takes that of the nearest vertex that did.
std::array<Vec4, paint_side * paint_side> layer_shares(const PaintGrid& textures, const std::vector<uint32_t>& layers) {
  const auto layer_at = [&](int i) {
    return static_cast<int>(std::ranges::find(layers, textures[i]) - layers.begin());
  };
  std::array<Vec4, paint_side * paint_side> shares{};
  for (int i = 0; i < paint_side * paint_side; ++i) {
    int source = i;
    int nearest = layer_at(i) < static_cast<int>(layers.size()) ? 0 : INT_MAX;
    for (int other = 0; other < paint_side * paint_side && nearest > 0; ++other) {
      const int distance =
          std::abs(other % paint_side - i % paint_side) + std::abs(other / paint_side - i / paint_side);
      if (distance >= nearest || layer_at(other) == static_cast<int>(layers.size())) continue;
      nearest = distance;
      source = other;
    }
    shares[i][layer_at(source)] = 1;
  }
  return shares;
}

}  // namespace

bool paint_chunk(const PaintGrid& textures, glm::ivec2 place, Paint& paint) {
  size_t needed = 0;
  std::vector<uint32_t> ranked = ranked_textures(textures, needed);
  ranked.resize(std::min(ranked.size(), game_layers));
  for (const uint32_t texture : ranked) paint.layers.push_back({.texture = texture});
  paint.weights.resize(ranked.size() - 1);
  if (paint.weights.empty()) return true;

  const auto shares = layer_shares(textures, ranked);
  const std::vector<Vec2>& offsets = wander();
  const glm::ivec2 first = place % wander_chunks * texel_steps;
  for (int i = 0; i < alpha_texels; ++i) {
    const glm::ivec2 texel(i % alpha_side, i / alpha_side);
    const glm::ivec2 looped = (first + texel) % wander_side;
    const Vec2 at =
        Vec2(texel) * (float{chunk_cells} / texel_steps) + offsets[looped.y * wander_side + looped.x] + 1.0F;
    const glm::ivec2 cell(at);
    const Vec2 t = at - Vec2(cell);
    const Vec4* corner = &shares[cell.y * paint_side + cell.x];
    const Vec4 share =
        glm::mix(glm::mix(corner[0], corner[1], t.x), glm::mix(corner[paint_side], corner[paint_side + 1], t.x), t.y);
    // Rounding down keeps the sum within 255.
    for (size_t layer = 1; layer < paint.layers.size(); ++layer) {
      paint.weights[layer - 1][i] = static_cast<uint8_t>(share[static_cast<int>(layer)] * 255.01F);
    }
  }
  for (size_t i = paint.weights.size(); i-- > 0;) {
    if (std::ranges::max(paint.weights[i]) > 0) continue;
    paint.weights.erase(paint.weights.begin() + static_cast<ptrdiff_t>(i));
    paint.layers.erase(paint.layers.begin() + static_cast<ptrdiff_t>(i) + 1);
  }
  return needed <= game_layers;
}

}  // namespace orogen::wow
