// One island in each game's built-in art, against pictures that were looked at and found right.
// After a change that is meant, run with OROGEN_UPDATE_PICTURES=1 and look at tests/pictures again.
#include "image/png.h"
#include "orogen/world.h"
#include "support/support.h"

namespace orogen {
namespace {

constexpr std::string_view reference_island = "9*smooth01(1.1 - hypot(xt, yt))*(1 + 0.4*sin(7*xt)*cos(5*yt)) - 3";

struct PictureError {
  double mean = 0;       // Of a channel, in levels of 255.
  double far_share = 0;  // Of the pixels that are off by more than 24 levels.
};

PictureError error_between(const Picture& picture, const Image& reference) {
  PictureError error;
  const auto pixels = static_cast<double>(reference.pixels.size());
  for (size_t i = 0; i < reference.pixels.size(); ++i) {
    int worst = 0;
    for (int channel = 0; channel < 3; ++channel) {
      const int difference = std::abs(picture.rgba.at(4 * i + channel) - reference.pixels[i][channel]);
      error.mean += difference / (3 * pixels);
      worst = std::max(worst, difference);
    }
    error.far_share += worst > 24 ? 1 / pixels : 0;
  }
  return error;
}

void expect_like_reference(const Picture& picture, const std::string& name) {
  const Path file = Path("tests/pictures") / (name + ".png");
  if (std::getenv("OROGEN_UPDATE_PICTURES") != nullptr) picture.save(file);
  // Room for another version of the software rasteriser, but not for one misplaced block of ground.
  const PictureError error = error_between(picture, decode_png(read_file(file), file.string()));
  EXPECT_LT(error.mean, 0.5) << name;
  EXPECT_LT(error.far_share, 0.002) << name;
}

class ReferencePictures : public testing::TestWithParam<std::pair<const char*, const char*>> {};

TEST_P(ReferencePictures, AreMatched) {
  const auto [game, file] = GetParam();
  const test::ScratchFolder folder;
  Report report;
  generate(reference_island, folder / file, {.cells = GridSize{64, 64}, .sea_level = 0}, report);
  const World world = World::open(folder / file, {}, report);
  expect_like_reference(world.render({.width = 384, .height = 216}, report), game);
  expect_like_reference(world.render({.width = 216, .height = 216, .view = {.top = true}}, report),
                        std::string(game) + "-top");
}

INSTANTIATE_TEST_SUITE_P(Games, ReferencePictures,
                         testing::Values(std::pair("wc3", "land.w3x"), std::pair("wow", "land/land.wdt"),
                                         std::pair("mb", "map.txt"), std::pair("q3", "land.pk3")),
                         [](const auto& row) { return row.param.first; });

}  // namespace
}  // namespace orogen
