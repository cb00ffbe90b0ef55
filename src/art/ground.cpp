// Turns a Look into a texture.
#include <fmt/format.h>

#include "art/art.h"
#include "art/patterns.h"
#include "core/once.h"

namespace orogen::art {
namespace {

struct Painter {
  std::string_view name;
  std::add_pointer_t<Finish(Canvas&)> paint;
};

// In the order of Pattern.
constexpr std::array<Painter, pattern_count> painters{{
    {"grass", paint_grass},
    {"tufts", paint_tufts},
    {"leaves", paint_leaves},
    {"vines", paint_vines},
    {"crops", paint_crops},
    {"dirt", paint_dirt},
    {"stony", paint_stony},
    {"cracked", paint_cracked},
    {"mud", paint_mud},
    {"sand", paint_sand},
    {"gravel", paint_gravel},
    {"rock", paint_rock},
    {"cliff", paint_cliff},
    {"snow", paint_snow},
    {"ice", paint_ice},
    {"cobbles", paint_cobbles},
    {"flagstones", paint_flagstones},
    {"bricks", paint_bricks},
    {"blocks", paint_blocks},
    {"tiles", paint_tiles},
    {"marble", paint_marble},
    {"lava", paint_lava},
    {"blight", paint_blight},
}};

std::vector<uint8_t> relief_bytes(const Field& height) {
  double sum = 0;
  double squares = 0;
  constexpr size_t stride = 17;
  for (size_t i = 0; i < area; i += stride) {
    sum += height[i];
    squares += height[i] * height[i];
  }
  const double count = static_cast<double>(area) / stride;
  const auto mean = static_cast<float>(sum / count);
  const auto scale = static_cast<float>(56 / std::sqrt(std::max(squares / count - mean * mean, 1e-6)));
  std::vector<uint8_t> bytes(area);
  for (size_t i = 0; i < area; ++i) {
    bytes[i] = static_cast<uint8_t>(std::clamp(128 + (height[i] - mean) * scale, 0.0F, 255.0F));
  }
  return bytes;
}

}  // namespace

const Painting& painting(const Look& look) {
  static Once<Look, Painting> paintings;
  return paintings.get(look, [&] {
    const Painter& painter = painters.at(static_cast<size_t>(look.pattern));
    Canvas canvas(look, hash(look.color, look.accent));
    const Finish finish = painter.paint(canvas);
    return Painting{
        make_texture({.name = fmt::format("built-in/{}-{:06x}-{:06x}", painter.name, look.color, look.accent),
                      .image = canvas.finish(finish)}),
        relief_bytes(canvas.height)};
  });
}

TextureRef ground_texture(SurfaceClass kind) { return painting(look_of(kind)).texture; }

TextureRef ground_texture_named(std::string_view name) { return painting(look_named(name)).texture; }

Vec3 ground_variation(Vec2 metres) {
  // Each octave is turned, so that the noise's lattice does not show.
  const glm::mat2 turn(0.8F, 0.6F, -0.6F, 0.8F);
  const Vec2 once = turn * metres;
  const Vec2 twice = turn * once;
  const float light = 0.07F * value_noise(once / 47.0F, 1) + 0.06F * value_noise(twice / 13.0F, 2) +
                      0.045F * value_noise(once / 4.3F, 3);
  const float warmth = 0.075F * value_noise(twice / 61.0F, 4) + 0.05F * value_noise(once / 11.0F, 5);
  return warmed(Vec3(1 + light), warmth);
}

}  // namespace orogen::art
