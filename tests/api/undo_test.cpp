// Seeded properties of editing, in every game that can be edited.
#include <random>

#include "orogen/world.h"
#include "support/support.h"

namespace orogen {
namespace {

class Undo : public testing::TestWithParam<const char*> {};

TEST_P(Undo, TheOlderWorldIsUntouchedAndTheOppositeEditRestoresItsHeights) {
  std::mt19937 random(7);
  const auto some = [&] { return static_cast<double>(random() % 2000) / 1000 + 0.25; };
  for (uint64_t seed = 0; seed < 3; ++seed) {
    const test::ScratchFolder folder;
    const Path path = folder / "a" / GetParam();
    Report report;
    generate(fmt::format("{}*fbm(2*xt, 2*yt, 3)", some()), path, {.cells = GridSize{32, 32}, .seed = seed}, report);
    const World before = World::open(path, {}, report);
    const GridWindow all{0, 0, before.cells()};
    const std::vector<float> heights = before.terrain(all, report).heights;

    const std::string change = fmt::format("({} + {}*sin({}*xt)*yt)", some(), some(), some());
    const World after = before.with_formula("z + " + change, {}, report);
    EXPECT_NE(after.terrain(all, report).heights, heights);
    EXPECT_THAT(after.with_formula("z - " + change, {}, report).terrain(all, report).heights,
                testing::Pointwise(testing::FloatNear(0.005F), heights))
        << change;
    before.save(folder / "b" / GetParam(), report);
    EXPECT_TRUE(read_file(folder / "b" / GetParam()) == read_file(path)) << change;
  }
}

INSTANTIATE_TEST_SUITE_P(Games, Undo, testing::Values("map.w3x", "World/Maps/m/m.wdt", "map.txt"));

}  // namespace
}  // namespace orogen
