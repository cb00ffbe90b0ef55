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

// The marks that survey programs and GIS put where they have no height.
bool is_void_mark(float value) {
  constexpr std::array marks{999.0F,   999.9F,   8888.0F,  9999.0F,  9999.9F, 9999.99F,
                             32767.0F, 32768.0F, 65535.0F, 88888.0F, 99999.0F};
  const bool could_be_a_hill = value > 0 && value < 9999;
  return !could_be_a_hill && (std::abs(value) >= 999999 || std::ranges::count(marks, std::abs(value)) > 0);
}

// The lowest and the highest sample but for voids and `except`.
Vec2 known_range(const Elevation& elevation, float except) {
  Vec2 range(infinity, -infinity);
  for (const float sample : elevation.samples) {
    if (!is_void(sample) && sample != except) range = {std::min(range.x, sample), std::max(range.y, sample)};
  }
  return range;
}

}  // namespace

std::vector<float> void_stray_marks(Elevation& elevation) {
  std::vector<float> found;
  const auto take = [&](float extreme) {
    if (is_void(extreme) || !is_void_mark(extreme)) return false;
    const Vec2 rest = known_range(elevation, extreme);
    if (rest.x > rest.y) return false;
    // Land that truly reaches such a value comes near it too. Only -9999 and lower may lie close under a deep sea.
    const float gap = std::max(rest.x - extreme, extreme - rest.y);
    const float share = extreme <= -9999 && extreme > -999999 ? 0.05F : 0.5F;
    if (gap < std::max(100.0F, share * (rest.y - rest.x))) return false;
    std::ranges::replace(elevation.samples, extreme, infinity);
    found.push_back(extreme);
    return true;
  };
  constexpr size_t most_marks = 4;
  while (found.size() < most_marks) {
    const Vec2 range = known_range(elevation, infinity);
    if (!take(range.x) && !take(range.y)) break;
  }
  return found;
}

double roughness(int width, int height, const std::function<double(size_t index)>& sample) {
  constexpr double noise = 2.5;
  constexpr int most_rows = 128;
  double bends = 0;
  double count = 0;
  double mean = 0;
  double spread = 0;
  for (int y = 1; y + 1 < height; y += height / most_rows + 1) {
    for (int x = 1; x + 1 < width; ++x) {
      const size_t i = static_cast<size_t>(y) * width + x;
      const double here = sample(i);
      const DVec2 bend = DVec2(sample(i - 1) + sample(i + 1), sample(i - width) + sample(i + width)) - 2 * here;
      if (!(glm::length(bend) + std::abs(here) < 1e30)) continue;
      bends += glm::dot(bend, bend) / 2;
      const double offset = here - mean;
      mean += offset / ++count;
      spread += offset * (here - mean);
    }
  }
  return count == 0 ? noise : spread == 0 ? 0 : std::sqrt(bends / spread);
}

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
