#include "exchange/repair.h"

#include "core/parallel.h"

namespace orogen {
namespace {

bool is_void(float sample) { return !(std::abs(sample) < 1e30F); }

float sample_at(const Elevation& grid, int x, int y) {
  return grid
      .samples[static_cast<size_t>(std::clamp(y, 0, grid.height - 1)) * grid.width + std::clamp(x, 0, grid.width - 1)];
}

// Averages of what is known in each 2x2 block.
Elevation known_averages(const Elevation& fine) {
  Elevation coarse{(fine.width + 1) / 2, (fine.height + 1) / 2};
  for (int y = 0; y < coarse.height; ++y) {
    for (int x = 0; x < coarse.width; ++x) {
      float sum = 0;
      float count = 0;
      for (int corner = 0; corner < 4; ++corner) {
        const float sample = sample_at(fine, 2 * x + corner % 2, 2 * y + corner / 2);
        sum += is_void(sample) ? 0 : sample;
        count += is_void(sample) ? 0 : 1;
      }
      coarse.samples.push_back(count > 0 ? sum / count : infinity);
    }
  }
  return coarse;
}

}  // namespace

// Multigrid: a void starts from the next coarser level and then relaxes towards a membrane over its rim.
size_t fill_voids(Elevation& elevation) {
  const auto voids = static_cast<size_t>(std::ranges::count_if(elevation.samples, is_void));
  if (voids == 0 || voids == elevation.samples.size()) return voids;
  Elevation coarse = known_averages(elevation);
  fill_voids(coarse);
  std::vector<bool> filled(elevation.samples.size());
  for (size_t i = 0; i < filled.size(); ++i) filled[i] = is_void(elevation.samples[i]);
  for (int round = 0; round <= 12; ++round) {
    size_t i = 0;
    for (int y = 0; y < elevation.height; ++y) {
      for (int x = 0; x < elevation.width; ++x, ++i) {
        if (!filled[i]) continue;
        elevation.samples[i] = round == 0 ? sample_at(coarse, x / 2, y / 2)
                                          : (sample_at(elevation, x - 1, y) + sample_at(elevation, x + 1, y) +
                                             sample_at(elevation, x, y - 1) + sample_at(elevation, x, y + 1)) /
                                                4;
      }
    }
  }
  return voids;
}

void smooth_terraces(Elevation& elevation) {
  const std::vector<float> stored = elevation.samples;
  std::vector<float> next(stored.size());
  for (const int reach : {8, 4, 4, 2, 2, 1, 1, 1}) {  // Wide first, for the wide terraces of gentle land.
    parallel_for(elevation.height, [&](size_t row) {
      const auto y = static_cast<int>(row);
      const int dy = std::min({reach, y, elevation.height - 1 - y});
      for (int x = 0; x < elevation.width; ++x) {
        const size_t i = row * elevation.width + x;
        const int dx = std::min({reach, x, elevation.width - 1 - x});
        const float here = elevation.samples[i];
        float pull = 0;
        for (const auto& [a, b] : {std::pair(sample_at(elevation, x - dx, y), sample_at(elevation, x + dx, y)),
                                   std::pair(sample_at(elevation, x, y - dy), sample_at(elevation, x, y + dy))}) {
          const float bend = a + b - 2 * here;
          pull += std::abs(bend) <= 2 * elevation.step ? bend : 0;  // A greater one is the land's own shape.
        }
        next[i] = std::clamp(here + pull / 6, stored[i] - elevation.step / 2, stored[i] + elevation.step / 2);
      }
    });
    elevation.samples.swap(next);
  }
}

}  // namespace orogen
