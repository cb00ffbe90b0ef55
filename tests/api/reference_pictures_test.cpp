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

// Each shows one thing that once was a blemish.
struct Showpiece {
  const char* name;
  const char* file;
  int cells;
  const char* steps;
  ViewOptions view;
};

class ReferencePicturesOfDetails : public testing::TestWithParam<Showpiece> {};

TEST_P(ReferencePicturesOfDetails, AreMatched) {
  const Showpiece& piece = GetParam();
  const test::ScratchFolder folder;
  Report report;
  generate("0", folder / piece.file, {.cells = GridSize{piece.cells, piece.cells}, .scripts = {{.text = piece.steps}}},
           report);
  const World world = World::open(folder / piece.file, {}, report);
  expect_like_reference(world.render({.width = 320, .height = 180, .view = piece.view}, report), piece.name);
}

INSTANTIATE_TEST_SUITE_P(
    Art, ReferencePicturesOfDetails,
    testing::Values(Showpiece{"kerbs",
                              "a.w3x",
                              32,
                              "paint grass\npaint Xwmb at=0,0 radius=4\npaint Dbrk at=-900,-500,900,600 radius=1.5",
                              {.eye = Point{0, -1000, 900}, .yaw = 90, .pitch = 45}},
                    Showpiece{"cliffs",
                              "a.w3x",
                              32,
                              "paint grass\ncliff 4 at=300,300 radius=6\ncliff 3 at=-500,0 radius=5",
                              {.eye = Point{-300, -1500, 700}, .yaw = 80, .pitch = 25}},
                    Showpiece{"gorge",
                              "a/a.wdt",
                              128,
                              "height \"14*smooth01(abs(y + 3*sin(x/5.0))/7.0 - 0.5)\"\npaint rock\nwater 0.5",
                              {.eye = Point{-266, -200, 14}, .yaw = -80, .pitch = 4}},
                    Showpiece{"lava",
                              "a/a.wdt",
                              128,
                              "height \"9*hypot(xt, yt) - 4\"\npaint rock\nwater 0 kind=lava",
                              {.eye = Point{-380, -266, 40}, .yaw = 0, .pitch = 28}},
                    Showpiece{"sea_floor",
                              "a.w3x",
                              32,
                              "height \"max(3 - 7*hypot(xt, yt), -1.5)\"\npaint grass\nwater 0",
                              {.eye = Point{0, -5000, 4500}, .yaw = 90, .pitch = 42}},
                    Showpiece{
                        "river_banks", "map.txt", 32, "paint grass\npaint river where=\"abs(x - 0.6*y) < 1.3\"", {}}),
    [](const auto& row) { return row.param.name; });

TEST(ReferencePicturesOfNothing, ComeWithAWarning) {
  const test::ScratchFolder folder;
  Report report;
  generate("0", folder / "a.w3x", {.cells = GridSize{32, 32}, .paint = {"grass: 1"}}, report);
  const World world = World::open(folder / "a.w3x", {}, report);
  const auto warning_from = [&](double height, double pitch) {
    report.clear();
    std::ignore =
        world.render({.width = 16, .height = 16, .view = {.eye = Point{0, 0, height}, .pitch = pitch}}, report);
    return test::warnings_of(report, "out_of_sight");
  };
  EXPECT_EQ(warning_from(3000, 80), "");
  EXPECT_THAT(warning_from(3000, -60), test::HasSubstr("none of it is in view"));
  EXPECT_THAT(warning_from(90000, 90), test::HasSubstr("90000 units from the ground, which the fog hides"));
}

}  // namespace
}  // namespace orogen
