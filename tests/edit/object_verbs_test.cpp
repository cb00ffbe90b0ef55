// The verbs that concern objects, and those that copy or move everything.
#include "edit/on_plane.h"

namespace orogen {
namespace {

using test::HasSubstr;
using test::OnPlane;
using testing::ElementsAre;

double closest_pair(const std::vector<Object>& objects) {
  double closest = infinity;
  for (size_t i = 0; i < objects.size(); ++i) {
    for (size_t k = 0; k < i; ++k) closest = std::min(closest, glm::distance(objects[i].place(), objects[k].place()));
  }
  return closest;
}

TEST_F(OnPlane, AnObjectStandsOnTheGroundAndMovesWithIt) {
  start([](double x, double, double) { return x / 8; });
  run("place oak at=0,0 yaw=-90 scale=1.5");
  EXPECT_THAT(objects().at(0).position, ElementsAre(0, 0, 40));
  EXPECT_EQ(objects()[0].yaw, 270);
  run("raise 1\nmove 1 to=80,30");
  EXPECT_THAT(objects().at(0).position, ElementsAre(80, 30, 60));
  EXPECT_EQ(objects()[0].scale, 1.5);
  run("move oak yaw=10");
  EXPECT_EQ(objects()[0].yaw, 10);
}

TEST_F(OnPlane, TwinsArePlacedMovedAndRemovedTogether) {
  run("symmetry mirror-x\nplace oak at=100,50 yaw=30\nplace fir at=0,0");
  ASSERT_EQ(objects().size(), 3U);
  EXPECT_EQ(objects()[1].yaw, 150);
  run("move 1 to=200,-10");
  EXPECT_EQ(objects()[1].place(), DVec2(-200, -10));
  run("remove 2");
  EXPECT_EQ(objects().at(0).name, "fir");
  EXPECT_EQ(objects().size(), 1U);
}

TEST_F(OnPlane, RemovingGoesByNameKindAndWeight) {
  run("place oak at=-100,0\nplace fir at=100,0\nplace boulder at=100,100\nplace oak at=100,-100");
  run("remove trees where=\"wx > 0\"");
  ASSERT_EQ(objects().size(), 2U);
  run("remove OAK");
  EXPECT_EQ(objects().at(0).name, "boulder");
  run("remove unit\nremove fir");
  EXPECT_THAT(test::warnings_of(report, "no_effect"), testing::AllOf(HasSubstr("no 'unit'"), HasSubstr("no 'fir'")));
  EXPECT_THAT(error_in("remove bolder"), HasSubstr("column 8: the map has no object 'bolder'; did you mean boulder?"));
  run("remove doodads");
  EXPECT_TRUE(objects().empty());
}

TEST_F(OnPlane, AnUnknownObjectOrPlaceIsAMistake) {
  run("place oak at=0,0\nplace oak at=50,0");
  EXPECT_THAT(error_in("place tres at=0,0"), HasSubstr("did you mean trees?"));
  EXPECT_THAT(error_in("place oak at=999,0"), HasSubstr("no ground at 999,0; the map spans -320,-320,320,320"));
  EXPECT_THAT(error_in("move oak to=0,0"), HasSubstr("2 objects are named 'oak'; give an id"));
  EXPECT_THAT(error_in("move 1"), HasSubstr("to= is missing"));
}

TEST_F(OnPlane, ScatteringIsEvenButNotInRows) {
  run("scatter trees spacing=3");
  const std::vector<Object> trees = objects();
  EXPECT_GE(closest_pair(trees), 30 - 1e-6);
  EXPECT_GT(trees.size(), 64 * 64 / 9 / 2U);
  std::set<int> offsets;  // Rows would have few distances from the nearest multiple of the spacing.
  for (const Object& tree : trees) offsets.insert(static_cast<int>(tree.position[1] + 330) % 30);
  EXPECT_EQ(offsets.size(), 30U);
  EXPECT_NE(trees[0].scale, trees[1].scale);
  EXPECT_GT(std::ranges::count(trees, "fir", &Object::name), std::ssize(trees) / 3);
}

TEST_F(OnPlane, ScatteringKeepsOffWaterCliffsHolesAndOtherObjects) {
  start([](double x, double, double) { return x < 10 ? -1 : x < 50 ? 1 : 3 * (x - 50); });
  run("water 0\nhole on region=-320,200,320,320\nplace boulder at=0,0\nscatter oak spacing=1");
  const std::vector<Object> all = objects();
  ASSERT_GT(all.size(), 500U);
  for (const Object& tree : std::span(all).subspan(1)) {
    ASSERT_THAT(tree.position[0], testing::AllOf(testing::Gt(-226), testing::Lt(182)));
    ASSERT_LT(tree.position[1], 196);
    ASSERT_GE(glm::length(tree.place()), 45 - 1e-6);
  }
}

TEST_F(OnPlane, ScatteringFollowsTheSeedAndTheSymmetry) {
  const auto first_place = [&](const std::string& steps) {
    start([](double, double, double) { return 0; });
    run(steps);
    return objects().at(0).place();
  };
  EXPECT_EQ(first_place("scatter oak seed=5"), first_place("seed 5\nscatter oak"));
  EXPECT_NE(first_place("scatter oak seed=5"), first_place("scatter oak seed=6"));
  first_place("symmetry turn-2\nscatter oak spacing=4");
  const std::vector<Object> trees = objects();
  EXPECT_GE(closest_pair(trees), 40 - 1e-6);
  for (size_t i = 0; i < trees.size(); i += 2) ASSERT_EQ(trees[i].place(), -trees.at(i + 1).place());
}

TEST_F(OnPlane, APasteTurnsEveryLayerAndReplacesTheObjects) {
  start([](double x, double y, double) { return x + y / 64; });
  run("paint snow at=-180,-200 radius=0\nplace oak at=-180,-200\nplace fir at=200,200\nplace fir at=300,300");
  run("paste . from=-240,-240,-160,-160 to=200,200 turn=90 lift=1");
  EXPECT_EQ(height(200, 220), height(-180, -200) + 1);
  EXPECT_EQ(at(200, 220).surface, "snow");
  EXPECT_EQ(height(200, 250), 52 + 57 / 64.0);
  const std::vector<Object> all = objects();
  ASSERT_EQ(all.size(), 3U);
  EXPECT_THAT(all[2].position, ElementsAre(200, 220, 10 * height(200, 220)));
  EXPECT_EQ(all[2].yaw, 90);
  run("paste . from=-240,-240,-160,-160 to=0,0 mirror=x");
  EXPECT_EQ(at(-20, 0).surface, "snow");
}

TEST_F(OnPlane, APasteFromAnotherGameCarriesOnlyTheClassOfASurface) {
  run("paint Moss\nraise 3\ntint 0,0,0\nplace oak at=0,0");
  const Game other = test::toy_game();  // NOLINT(performance-unnecessary-copy-initialization): its address must differ.
  state.open_other = [&, source = map](const Path&, Report&) { return OtherMap{source, &other}; };
  start([](double, double, double) { return 0; });
  run("paint rock\npaste other from=-50,-50,50,50 to=0,0");
  EXPECT_EQ(height(0, 0), 3);
  EXPECT_EQ(at(0, 0).surface, "grass");
  EXPECT_EQ(map->field<Tint>(Layer::tint, report)->at({32, 32}), Tint(127));
  EXPECT_TRUE(objects().empty());
  EXPECT_THAT(test::warnings_of(report, "lost"), HasSubstr("1 objects"));
}

TEST_F(OnPlane, SymmetrizingLeavesEveryVertexEqualToItsTwins) {
  for (size_t mode = 1; mode < symmetry_names.size(); ++mode) {
    start([](double x, double y, double) { return x + y / 100; });
    run(fmt::format("place oak at=-200,-100\nplace fir at=200,100\nplace boulder at=0,0\nsymmetrize {}",
                    symmetry_names[mode]));
    const Terrain terrain = map->sample_all(report);
    const std::span<const Orientation> copies = copies_of(static_cast<Symmetry>(mode));
    for (const Orientation& copy : copies) {
      for (int i = 0; i < 65 * 65; ++i) {
        const glm::ivec2 twin = copy.index({i % 65, i / 65}, {64, 64});
        ASSERT_EQ(terrain.heights[i], terrain.heights[terrain.index(twin.x, twin.y)])
            << symmetry_names[mode] << " " << i;
      }
    }
    EXPECT_EQ(std::ranges::count(objects(), "oak", &Object::name), std::ssize(copies)) << symmetry_names[mode];
    EXPECT_EQ(objects().size(), copies.size() + 1) << symmetry_names[mode];
  }
}

TEST_F(OnPlane, SymmetrizingTakesThePartThatIsNamedAndCanHideItsSeam) {
  start([](double x, double y, double) { return x / 8 + y; });
  const MapRef before = map;
  run("symmetrize mirror-x from=100,0");
  EXPECT_EQ(height(-160, 0), 38);
  map = before;
  run("symmetrize turn-2 fade=8");
  EXPECT_EQ(height(0, 200), 36);
  EXPECT_EQ(height(30, 200), height(-30, -200));
  EXPECT_LT(std::abs(height(10, 200) - height(0, 200)), 5);
  EXPECT_EQ(height(-160, 200), 54);
}

TEST_F(OnPlane, TheWholeMapTurnsAndGrowsWithItsObjects) {
  start([](double x, double, double) { return x; }, {40, 20});
  run("place oak at=150,50\npaint snow at=150,50 radius=0\nturn 90");
  EXPECT_EQ(map->cells(), (GridSize{20, 40}));
  EXPECT_EQ(at(-50, 150).surface, "snow");
  EXPECT_THAT(objects().at(0).position, ElementsAre(-50, 150, 350));
  run("resize 4,-10,0,6");
  EXPECT_EQ(map->cells(), (GridSize{24, 36}));
  EXPECT_EQ(at(-50, 150).surface, "snow");
  EXPECT_EQ(height(-140, 260), 40);
  run("resize 0,0,0,-20");
  EXPECT_TRUE(objects().empty());
  EXPECT_THAT(error_in("turn 45"), HasSubstr("90, 180 or 270"));
  EXPECT_THAT(error_in("resize -12,0,-12,0"), HasSubstr("leaves nothing"));
}

TEST_F(OnPlane, ANewWorldsSeaAndPaintAreDecidedLast) {
  map = make_plane({source_of(test::terrain_of({64, 64}, [](double, double, double) { return 1; })),
                    &test::toy_game(),
                    {},
                    {1, 1, 0},
                    true});
  run("raise -3 at=-150,0 radius=8\nraise 30 at=150,0 radius=16\npaint lava at=150,0 radius=1");
  EXPECT_EQ(at(-150, 0).liquid.value().kind, LiquidKind::ocean);
  EXPECT_EQ(at(150, 0).surface, "lava");
  EXPECT_EQ(at(150, 40).surface, "snow");
}

}  // namespace
}  // namespace orogen
