#include "exchange/companion.h"

#include <atomic>
#include <charconv>

#include "core/parallel.h"
#include "terrain/blocks.h"

namespace orogen {
namespace {

constexpr int sketch_side = 8;

// FNV-1a, a word at a time.
constexpr uint64_t digest_start = 0xCBF29CE484222325;
uint64_t digested(uint64_t digest, uint32_t word) { return std::rotl((digest ^ word) * 0x100000001B3, 23); }

// The sample that stands for a column or row of the sketch.
int sketched(int index, int cells) { return (2 * index + 1) * cells / (2 * sketch_side); }

// Paint changes parts of a picture, and a change of levels keeps its shape.
bool resembles(const Elevation& file, const HeightScale& scale) {
  constexpr int count = sketch_side * sketch_side;
  if (scale.sketch.size() != size_t{2} * count || scale.white == scale.black) return true;
  int unchanged = 0;
  DVec2 sums(0);
  DVec2 squares(0);
  double products = 0;
  for (int i = 0; i < count; ++i) {
    int old = 0;
    std::from_chars(&scale.sketch[2 * i], &scale.sketch[2 * i] + 2, old, 16);
    const size_t row = sketched(i / sketch_side, file.height - 1);
    const double sample = file.samples[row * file.width + sketched(i % sketch_side, file.width - 1)];
    const double share =
        file.unit == "levels" ? sample / UINT16_MAX : (sample - scale.black) / (scale.white - scale.black);
    const DVec2 pair(old, 255 * share);
    unchanged += std::abs(pair.x - pair.y) <= 2 ? 1 : 0;
    sums += pair;
    squares += pair * pair;
    products += pair.x * pair.y;
  }
  const DVec2 spread = squares - sums * sums / double{count};
  const bool was_level = spread.x < 1;
  return was_level || unchanged >= count / 4 ||
         products - sums.x * sums.y / count > 0.9 * std::sqrt(spread.x * spread.y);
}

}  // namespace

std::string height_digest(const TerrainSource& source, const GridWindow& window, Report& report) {
  const std::vector<GridWindow> blocks = blocks_of(window);
  std::atomic<uint64_t> sum = 0;
  std::atomic<size_t> done = 0;
  parallel_for(blocks.size(), [&](size_t i) {
    uint64_t digest = digested(digest_start, static_cast<uint32_t>(i));
    for (const float height : source.sample(blocks[i], report).heights)
      digest = digested(digest, std::bit_cast<uint32_t>(height + 0.0F));  // Adding 0 makes -0 into 0.
    sum += digest;
    report.progress("Reading heights", static_cast<double>(++done) / static_cast<double>(blocks.size()));
  });
  return fmt::format("{:016x}", sum.load());
}

std::string text_digest(std::string_view text) {
  uint64_t digest = digest_start;
  for (const uint8_t byte : as_bytes(text)) digest = digested(digest, byte);
  return fmt::format("{:016x}", digest);
}

void Sketch::add_row(std::span<const float> heights) {
  for (int i = 0; i < sketch_side * sketch_side; ++i) {
    if (sketched(i / sketch_side, scale_.cells.height) != row_) continue;
    const double share =
        (heights[sketched(i % sketch_side, scale_.cells.width)] - scale_.black) / (scale_.white - scale_.black);
    text_ += fmt::format("{:02x}", floor_within(255 * share + 0.5, 0, 255));
  }
  ++row_;
}

std::optional<HeightScale> trusted_scale(const Elevation& file, const HeightScale& companion, const std::string& name,
                                         Report& report) {
  const auto doubt = [&](const std::string& cause) {
    warn(report, "stale_scale", "{}: {}", scale_path(name).string(), cause);
  };
  if (const std::optional<HeightScale>& own = file.scale) {
    if (own->id != companion.id || own->cells != companion.cells) {
      doubt(fmt::format("it belongs to another picture, so the scale inside {} is used", name));
      return own;
    }
    if (own->id.empty() && (own->black != companion.black || own->white != companion.white))
      doubt(fmt::format("it is used, though {} has another scale inside it; delete it if it is of another picture",
                        name));
  }
  if (companion.cells != file.cells()) {
    const DVec2 growth = DVec2(file.width, file.height) / DVec2(companion.cells.width + 1, companion.cells.height + 1);
    const bool keeps_shape =
        std::abs(growth.x - growth.y) <= growth.x * (0.02 + 1.0 / std::min(file.width, file.height));
    doubt(fmt::format(
        "it is for {}x{} samples, and {} has {}x{}, so {}", companion.cells.width + 1, companion.cells.height + 1, name,
        file.width, file.height,
        keeps_shape ? "that is taken to be resized; delete it if it is of another picture" : "it is not used"));
    return keeps_shape ? std::optional(companion) : std::nullopt;
  }
  if (!file.scale && !resembles(file, companion))
    doubt(fmt::format(
        "it is used, though it was written for a picture that looks nothing like {}; delete it if this is another",
        name));
  return companion;
}

}  // namespace orogen
