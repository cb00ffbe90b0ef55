// The installed API for editing: fields, histories, merges, meshes, rays and the kept renderer.
#include <ranges>
#include <thread>

#include "orogen/renderer.h"
#include "orogen/steps.h"
#include "support/support.h"

namespace orogen {
namespace {

using test::HasSubstr;

class EditedWorld : public testing::Test {
 protected:
  World made(std::string_view formula, const std::string& file = "land.w3x", int cells = 32) {
    generate(formula, folder / file, {.cells = GridSize{cells, cells}, .paint = {"grass: 1"}}, report);
    return World::open(folder / file, {}, report);
  }
  // In Warcraft III's cells.
  double height(const World& world, double x, double y) {
    return world.probe(x, y, std::nullopt, report).height.value() / 128;
  }

  test::ScratchFolder folder;
  Report report;
};

TEST_F(EditedWorld, FieldsSetALayerUnderAWeight) {
  const World flat = made("1");
  const Field east = Field::function([](auto x, auto, std::span<double> out) {
    std::ranges::transform(x, out.begin(), [](double value) { return value > 0 ? 1 : 0; });
  });
  const World hill =
      flat.with_layer(Layer::height, Field::formula("z") + 4, Field::brush({{0, 0}}, 6) * east * 0.5, report);
  EXPECT_EQ(height(hill, 128, 0), 3);
  EXPECT_EQ(height(hill, -128, 0), 1);
  EXPECT_EQ(height(hill, 768, 0), 1);

  const GridWindow window{16, 16, {1, 1}};
  const World patched = flat.with_layer(Layer::height, Field::samples(window, {2, 3, NAN, 5}), 1, report);
  EXPECT_THAT(patched.read(Layer::height, window, report), testing::ElementsAre(2, 3, 1, 5));
  const World painted = flat.with_surface("rock", Field::rectangle({0, 0, 0, 128}), report)
                            .with_layer(Layer::liquid, 2, Field::rectangle({128, 0, 128, 0}), report);
  const auto rock = static_cast<double>(SurfaceClass::rock);
  EXPECT_THAT(painted.read(Layer::surface, window, report), testing::ElementsAre(rock, 0, rock, 0));
  EXPECT_NEAR(painted.read(Layer::liquid, window, report)[1], 2, 0.01);
}

TEST_F(EditedWorld, RemovingTreesTakesEverySortAndNothingElse) {
  const auto doodads_after = [&](const World& world, const std::string& steps) {
    std::set<std::string> names;
    for (const MapObject& object : world.with_steps(steps + "\nremove trees", report).objects(report)) {
      if (object.kind == ObjectKind::doodad) names.insert(object.name);
    }
    return names;
  };
  EXPECT_THAT(doodads_after(made("1"), "place LTlt at=0,0\nplace ATtr at=512,0\nplace LRrk at=0,512"),
              testing::ElementsAre("LRrk"));
  std::string wood = "place w\\Rock.m2 at=50%,50%";
  for (int sort = 0; sort < 8; ++sort) wood += fmt::format("\nplace w\\Tree{0}.m2 at={0}5%,20%", sort);
  EXPECT_THAT(doodads_after(made("1", "m/m.wdt"), wood), testing::ElementsAre("w\\Rock.m2"));
}

TEST_F(EditedWorld, ALayerThatTheGameLacksIsRefused) {
  const World world = made("1");
  EXPECT_THAT(world.layers(),
              testing::AllOf(testing::Contains(Layer::blight), testing::Not(testing::Contains(Layer::hole))));
  EXPECT_EQ(test::error_of([&] { std::ignore = world.with_layer(Layer::hole, 1, 1, report); }),
            "Warcraft III has no hole");
  EXPECT_THAT(test::error_of([&] { Field::samples({0, 0, {1, 1}}, {1}); }), HasSubstr("does not have 1 vertices"));
  const World tinted = made("1", "m/m.wdt").with_tint({255, Field::formula("100"), 0}, 1, report);
  EXPECT_THAT(tinted.read(Layer::tint, {5, 5, {0, 0}}, report), testing::ElementsAre(255, 100, 0));
}

TEST_F(EditedWorld, WithHeightsWarnsOfTheLayersThatItLeaves) {
  const World world = made("1");
  Terrain terrain = world.terrain({2, 2, {4, 4}}, report);
  terrain.heights[0] = 2;
  std::ignore = world.with_heights(terrain, 2, 2, report);
  EXPECT_EQ(test::warnings_of(report, "ignored_layers"), "");
  terrain.surfaces[3] = terrain.surface_index({SurfaceClass::lava});
  terrain.holes[3] = 1;
  std::ignore = world.with_heights(terrain, 2, 2, report);
  EXPECT_THAT(test::warnings_of(report, "ignored_layers"), HasSubstr("holes and surfaces"));
}

TEST_F(EditedWorld, AHistoryGoesBackAndForthAndIsAScript) {
  History history(made("1"), 7);
  EXPECT_FALSE(history.undo());
  history.run("symmetry mirror-x  # a comment\nraise 1 at=512,0 radius=2", report);
  history.run("raise 5", report);
  EXPECT_TRUE(history.undo());
  EXPECT_EQ(height(history.world(), -512, 0), 2);
  EXPECT_TRUE(history.redo());
  EXPECT_FALSE(history.redo());
  history.undo();
  EXPECT_THROW(history.run("raise 1\nraise oops", report), Error);
  EXPECT_EQ(history.size(), 2U);
  history.run("raise 2", report);
  EXPECT_EQ(history.script(), "# orogen script 1\nseed 7\nsymmetry mirror-x\nraise 1 at=512,0 radius=2\nraise 2\n");
  EXPECT_EQ(history.symmetry(), "mirror-x");
  history.go_to(0);
  EXPECT_EQ(history.symmetry(), "none");
}

TEST_F(EditedWorld, AMergeKeepsOursWhereBothChangedAndSaysWhere) {
  const World base = made("1").with_steps("place rocks at=1024,1024\nplace rocks at=-1024,1024", report);
  const auto rocks = [&](const World& world) {
    std::vector<MapObject> all = world.objects(report);
    std::erase_if(all, [](const MapObject& object) { return object.kind != ObjectKind::doodad; });
    return all;
  };
  const std::string first = rocks(base).at(0).id;
  const std::string second = rocks(base).at(1).id;
  const World ours = base.with_steps(
      fmt::format(
          "raise 2 at=0,0 radius=2 fade=0\nraise 1 at=-1024,1024 radius=3\nmove {} to=1024,0\nplace trees at=0,-1024",
          first),
      report);
  const World theirs = base.with_steps(
      fmt::format("raise -1 at=256,0 radius=2 fade=0\nremove {}\nmove {} yaw=33\nplace trees at=512,-1024", first,
                  second),
      report);
  const MergedWorld merged = merge(base, ours, theirs, report);
  EXPECT_EQ(height(merged.world, 128, 0), 3);
  EXPECT_EQ(height(merged.world, 384, 0), 0);
  ASSERT_EQ(merged.conflicts.size(), 2U);
  EXPECT_EQ(merged.conflicts[0].kind, "height");
  EXPECT_EQ(std::pair(merged.conflicts[0].where->min[0], merged.conflicts[0].where->max[0]), std::pair(0.0, 256.0));
  EXPECT_THAT(merged.conflicts[1].message, HasSubstr(first));
  const std::vector<MapObject> objects = rocks(merged.world);
  ASSERT_EQ(objects.size(), 4U);
  EXPECT_NEAR(objects[1].yaw, 33, 1e-3);
  EXPECT_NEAR(objects[1].position[2], 256, 1e-3);
}

TEST_F(EditedWorld, AMergeTakesTheSizeThatOneSideGave) {
  const World base = made("1", "land.w3x", 64);
  const MergedWorld merged = merge(base, base.with_steps("raise 1 at=0,0 radius=3", report),
                                   base.with_steps("resize 32,0,0,0\nraise 2 at=-6000,0 radius=4", report), report);
  EXPECT_TRUE(merged.conflicts.empty());
  EXPECT_EQ(height(merged.world, 0, 0), 2);
  EXPECT_EQ(height(merged.world, -6016, 0), 3);
}

TEST_F(EditedWorld, ARayMeetsTheGroundThatAMeshHolds) {
  for (const std::string file : {"land.w3x", "m/m.wdt", "map.txt", "land.pk3"}) {
    const World world = made("3 + 2*xt", file);
    const auto [low, high] = world.info(report).bounds;
    const double span = high[0] - low[0];
    const Point eye{low[0] + 0.3 * span, low[1] + 0.4 * span,
                    high[2] - 0.01 * span + (file == "land.pk3" ? 0 : 0.1 * span)};
    const RayHit hit = world.cast_ray(eye, {1, 1, -4}, report).value();
    EXPECT_NEAR(hit.position[2], world.probe(hit.position[0], hit.position[1], std::nullopt, report).height.value(),
                1e-3 * span)
        << file;
    EXPECT_GT(hit.normal[2], 0.9) << file;
    EXPECT_FALSE(world.cast_ray(eye, {0, 0, 1}, report)) << file;

    double area = 0;
    for (const TriangleMesh& mesh : world.meshes(std::nullopt, report)) {
      ASSERT_EQ(mesh.normals.size(), mesh.positions.size());
      for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto &a = mesh.positions.at(mesh.indices[i]), &b = mesh.positions.at(mesh.indices[i + 1]),
                   &c = mesh.positions.at(mesh.indices[i + 2]);
        area += std::max((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]), 0.0F) / 2;
      }
    }
    EXPECT_NEAR(area / (span * span), 1, 0.1) << file;
  }
}

TEST_F(EditedWorld, AKeptRendererDrawsEachVersionAsAFreshOneDoes) {
  WorldRenderer renderer;
  for (const std::string file : {"land.w3x", "m/m.wdt", "map.txt"}) {
    const World before = made("1 + 3*xt*yt", file);
    const World after = before.with_steps(
        "raise -1.5 at=50%,50% radius=9\nwater 0.5 at=50%,50% radius=9 fade=0\npaint sand at=40%,60% radius=5", report);
    const RenderOptions options{.width = 96, .height = 96, .view = {.top = true}};
    const Picture first = renderer.render(before, options, report);
    const Picture fresh = after.render(options, report);
    EXPECT_TRUE(renderer.render(after, options, report).rgba == fresh.rgba) << file;
    EXPECT_FALSE(fresh.rgba == first.rgba) << file;
    EXPECT_TRUE(renderer.render(before, options, report).rgba == first.rgba) << file;
  }
}

TEST_F(EditedWorld, ThreadsMayEditReadAndSaveOneWorldAtOnce) {
  for (const std::string file : {"land.w3x", "m/m.wdt", "map.txt"}) {
    const World shared = made("2*xt", file).with_steps("raise 1 at=50%,50% radius=8", report);
    const std::string steps = "raise 1 at=45%,50% radius=8\npaint rock where=\"slope > 0.2\"\nwater 0\nsmooth";
    const std::vector<double> wanted =
        shared.with_steps(steps, report).read(Layer::height, {0, 0, shared.cells()}, report);
    std::vector<std::jthread> threads;
    threads.reserve(4);
    for (int number = 0; number < 4; ++number) {
      threads.emplace_back([&, number] {
        const World own = shared.with_steps(steps, report);
        EXPECT_TRUE(own.read(Layer::height, {0, 0, own.cells()}, report) == wanted);
        EXPECT_TRUE(shared.cast_ray({-9, -9, 9999}, {0, 0, -1}, report));
        own.save(folder / std::to_string(number) / file, report);
      });
    }
  }
}

TEST_F(EditedWorld, EveryScriptOfTheGalleryMakesASoundMapInEveryGame) {
  ASSERT_GE(gallery().size(), 8U);
  for (const GalleryScript& entry : gallery()) {
    for (const std::string file : {"a.w3x", "m/m.wdt", "map.txt", "a.pk3"}) {
      const Path path = folder / entry.name / file;
      const int cells = file == "a.pk3" ? 96 : gallery_cells;
      const Value result = generate("0", path, {.cells = GridSize{cells, cells}, .scripts = {entry.script}}, report);
      EXPECT_GT(result["max_height"].number() - result["min_height"].number(), 8) << path;
      for (const Finding& finding : World::open(path, {}, report).check(report))
        EXPECT_NE(finding.severity, Severity::error) << path << ": " << finding.message;
    }
  }
  EXPECT_EQ(test::warnings_of(report, "no_effect") + test::warnings_of(report, "clamped"), "");
  EXPECT_THAT(test::error_of([] { gallery_script("fiord"); }), HasSubstr("did you mean fjord?"));
}

// A tile of 3x3 samples that rises to the east from `west` metres, by 100 a sample.
void write_tile(const Path& path, int west) {
  Bytes bytes;
  for (int i = 0; i < 9; ++i) {
    const int metres = west + 100 * (i % 3);
    bytes.insert(bytes.end(), {static_cast<uint8_t>(metres >> 8), static_cast<uint8_t>(metres)});
  }
  write_file(path, bytes);
}

TEST_F(EditedWorld, AWindowInDegreesSpansTiles) {
  const std::array files{folder / "S01W001.hgt", folder / "S01E000.hgt"};
  write_tile(files[0], 100);
  write_tile(files[1], 300);
  const auto metres_of = [&](const std::optional<Area>& window) {
    const Value result = convert_earth(files, window, folder / "out.r32", {}, report);
    const double per_cell = result["vertical_scale"]["per_cell"].number();
    const double zero = result["vertical_scale"]["zero"].number();
    return std::array{result["cells"][size_t{0}].number(), std::round(zero + per_cell * result["min_height"].number()),
                      std::round(zero + per_cell * result["max_height"].number())};
  };
  EXPECT_THAT(metres_of(Area{-0.5, -1, 0.5, 0}), testing::ElementsAre(2, 200, 400));
  EXPECT_THAT(metres_of(std::nullopt), testing::ElementsAre(4, 100, 500));
  EXPECT_THAT(metres_of(Area{0, -1, 2, 0}), testing::ElementsAre(4, -1, 500));
  EXPECT_THAT(test::warnings_of(report, "uncovered"), HasSubstr("40%"));
  EXPECT_THAT(test::error_of([&] { metres_of(Area{20, 20, 21, 21}); }),
              HasSubstr("spans latitude -1 to 0 and longitude -1 to 1"));
  EXPECT_THAT(test::error_of([&] { metres_of(Area{0, 1, 1, 0}); }), HasSubstr("south comes before north"));
}

TEST_F(EditedWorld, EuropeIsNoDesert) {
  SKIP_WITHOUT_CORPUS();
  const Path earth = test::corpus() / "dem/etopo1-1deg.tif";
  convert_earth({&earth, 1}, Area{-11, 35, 32, 62}, folder / "map.txt", {.cells = GridSize{144, 128}, .sea_level = 0},
                report);
  const Value details = World::open(folder / "map.txt", {}, report).info(report).details;
  const Value& faces = details["faces_by_code"];
  const double land = details["faces"].number() - faces["0"].number();
  EXPECT_GT(land, 0.4 * details["faces"].number());
  EXPECT_LT(faces["5"].number(), 0.1 * land);
  EXPECT_GT(faces["3"].number() + faces["11"].number(), 0.6 * land);
}

TEST_F(EditedWorld, ANewCampaignMapHasSmoothRiversThatARoadBridges) {
  const std::string steps = "paint grass\nwater 0\nroad from=50%,5% to=50%,95%";
  // A straight channel at a slant, 3 cells wide.
  generate("min(0.4*abs(y - 0.3*x)/hypot(1, 0.3) - 0.6, 0.5)", folder / "map.txt",
           {.cells = GridSize{40, 40}, .cell_size = 1, .scripts = {{steps}}}, report);
  const World world = World::open(folder / "map.txt", {}, report);
  const auto across = [&](double x, double off) {
    return world.probe(x, 0.3 * x + off * std::hypot(1, 0.3), std::nullopt, report);
  };
  for (int tenths = 80; tenths < 180; tenths += 3) {
    for (const double side : {-1, 1}) {
      ASSERT_EQ(across(tenths / 10.0, 1.3 * side).surface, "river") << tenths;
      ASSERT_EQ(across(tenths / 10.0, 1.7 * side).surface, "plain") << tenths;
    }
  }
  const auto is_crossed_at = [&](double x) {
    return std::ranges::all_of(std::views::iota(-30, 30),
                               [&](int tenths) { return across(x, tenths / 10.0).walkable.value(); });
  };
  EXPECT_TRUE(std::ranges::any_of(std::views::iota(-5, 6), is_crossed_at));
  for (const Finding& finding : world.check(report)) EXPECT_NE(finding.severity, Severity::error) << finding.message;
}

}  // namespace
}  // namespace orogen
