// Turns, resizes, merges, drafts, and scenes from one version to the next.
#include "games/wc3/edit/pathing.h"
#include "games/wc3/fixtures.h"
#include "games/wc3/formats/regions.h"
#include "games/wc3/map.h"

namespace orogen::wc3 {
namespace {

class WholeMap : public MapTest {
 protected:
  static const W3i& info_of(const MapRef& map) { return *version_of(*map)->info; }

  MapRef varied(GridSize cells = {64, 32}) {
    const std::array edits{reshaping([](double x, double y, double) { return std::sin(x / 5) + y / 16; }),
                           setting(Layer::cliff, 3, box({10, 10}, {14, 14})),
                           setting(Layer::ramp, 1, box({14, 11}, {16, 12})), flooding(1, box({20, 5}, {30, 15})),
                           setting(Layer::boundary, 1, box({40, 20}, {41, 21}))};
    return reopened(with_placed(meadow(cells)->edited(edits, report), "trees", {100.25, 64}));
  }

  // As the whole merge does it, for changes that only one side made.
  MapRef merged(const MapRef& base, const MapRef& ours, const MapRef& theirs) {
    MapRef result = ours->merged_rest(*base, *theirs, conflicts, report);
    ObjectChanges changes;
    for (const Object& object : theirs->objects(report)) {
      const std::optional<Object> old = base->find_object(object.id, report);
      if (!old) changes.added.push_back(object);
      if (old && (old->place() != object.place() || old->name != object.name)) changes.changed.push_back(object);
    }
    return result->with_objects(changes, report);
  }

  MapRef draft_of(SurfaceClass kind, const ShapeOptions& options = {}) {
    Terrain terrain = test::terrain_of({64, 64}, [](double, double, double) { return 1; });
    std::ranges::fill(terrain.surfaces, terrain.surface_index({kind}));
    return game().draft(
        *make_plane({source_of(std::move(terrain)), &game(), options, {1, 1}, kind == SurfaceClass::grass}), options,
        report);
  }
  MapRef created(const MapRef& land, const ShapeOptions& options = {.name = "Meadow"}) {
    const Path path = fresh();
    game().create(*land, path, options, report);
    return open_map(path, report);
  }

  // Checks that a scene which is brought up to date shows what a new one does, and returns how many regions changed.
  size_t reloaded_regions(const MapRef& before, const MapRef& after) {
    const SceneRef old = before->scene(report);
    const SceneRef next = after->scene_after(*old, report);
    const SceneRef whole = after->scene(report);
    const std::vector<RegionId> changed = next->changed_regions(*old).value();
    EXPECT_EQ(next->info().bounds.min, whole->info().bounds.min);
    EXPECT_EQ(next->info().bounds.max, whole->info().bounds.max);
    for (RegionId id = 0; id < whole->info().regions.size(); ++id) {
      const Region kept = (std::ranges::binary_search(changed, id) ? next : old)->load(id, report);
      const Region wanted = whole->load(id, report);
      EXPECT_EQ(kept.instances.size(), wanted.instances.size()) << id;
      for (size_t i = 0; i < std::min(kept.instances.size(), wanted.instances.size()); ++i) {
        const Mesh& one = kept.instances[i].model->mesh;
        const Mesh& other = wanted.instances[i].model->mesh;
        EXPECT_TRUE(
            std::tie(one.positions, one.normals, one.uv_sets, one.colors, kept.instances[i].transform) ==
            std::tie(other.positions, other.normals, other.uv_sets, other.colors, wanted.instances[i].transform))
            << id;
      }
    }
    return changed.size();
  }

  std::vector<Conflict> conflicts;
};

TEST_F(WholeMap, ATurnCarriesCliffsRampsMarginsPathingAndStarts) {
  const MapRef map = varied();
  const MapRef turned = reopened(map->reoriented(quarter_turn, report));
  EXPECT_EQ(turned->cells(), (GridSize{32, 64}));
  for_each_cell({64 * 4, 32 * 4}, [&](glm::ivec2 sample) {
    const DVec2 place = map->frame().to_world(Samples::point(sample));
    const Probe was = map->probe(place, {}, report);
    const Probe now = turned->probe({-place.y, place.x}, {}, report);
    ASSERT_NEAR(now.height.value(), was.height.value(), 0.01);
    ASSERT_EQ(std::tie(now.walkable, now.level, now.surface), std::tie(was.walkable, was.level, was.surface));
  });
  const Ground& ground = version_of(*turned)->ground;
  EXPECT_EQ(write_pathing(bake_pathing(ground)), saved(turned).at(member::pathing));
  EXPECT_EQ(bake_shadows(ground.land).bytes, saved(turned).at(member::shadows));
  EXPECT_EQ(info_of(turned).margins, (Margins{8, 4, 6, 6}));
  EXPECT_EQ(info_of(turned).playable, glm::ivec2(20, 52));
  EXPECT_EQ(info_of(turned).camera_bounds[0], Vec2(-1024, -3328) + camera_inset);
  EXPECT_EQ(info_of(turned).players[1].start, Vec2(named(turned, "sloc").at(1).place()));
}

TEST_F(WholeMap, FourTurnsOrTwoMirrorsLeaveEveryByte) {
  const MapRef map = reopened(varied()->resized({.east = 32}, report));  // Its middle is off the origin.
  MapRef turned = map;
  for (int i = 0; i < 4; ++i) turned = turned->reoriented(quarter_turn, report);
  EXPECT_EQ(differing(map, turned), "");
  EXPECT_EQ(differing(map, map->reoriented(mirror_x, report)->reoriented(mirror_x, report)), "");
}

TEST_F(WholeMap, AResizeKeepsCoordinatesAndMovesTheMargins) {
  const MapRef map = varied();
  const MapRef grown = reopened(map->resized({.west = 32, .north = 32}, report));
  EXPECT_EQ(grown->probe({100, 50}, {}, report).height, map->probe({100, 50}, {}, report).height);
  EXPECT_EQ(grown->probe({-7000, 0}, {}, report).height, map->probe({-4096, 0}, {}, report).height);
  EXPECT_EQ(grown->probe({-4000, 0}, {}, report).walkable, true);
  EXPECT_EQ(write_pathing(bake_pathing(version_of(*grown)->ground)), saved(grown).at(member::pathing));
  EXPECT_EQ(info_of(grown).playable, glm::ivec2(84, 52));
  EXPECT_THAT(saved_text(grown, "war3map.j"), HasSubstr("SetCameraBounds(-6912.0, -1280.0, 2816.0, 4864.0, "));
  EXPECT_EQ(warnings_of(report, "odd_size"), "");
}

TEST_F(WholeMap, ACropDropsObjectsButKeepsEveryPlayerOnTheMap) {
  const MapRef cropped = reopened(meadow()->resized({.east = -32}, report));
  EXPECT_EQ(named(cropped, "ngol").size(), 1U);
  EXPECT_EQ(named(cropped, "sloc").size(), 2U);
  EXPECT_THAT(warnings_of(report, "start_moved"), HasSubstr("player 2"));
  EXPECT_THAT(test::codes_of(cropped->check(report)), testing::Each("unfair_start"));  // One has lost its mine.
  EXPECT_THAT(error_of([&] { (void)cropped->resized({.west = -32}, report); }), HasSubstr("all of the 32x64"));
  EXPECT_THAT(error_of([&] { (void)cropped->resized({.west = 480}, report); }), HasSubstr("480 a side"));
}

TEST_F(WholeMap, RegionsAndCamerasTurnInEitherLayout) {
  for (const size_t extra : {0, 12}) {
    Writer cameras;
    cameras.array(std::array{0, 1});
    cameras.array(std::array{10.0F, 20.0F, 5.0F, 300.0F});
    cameras.zeros(24 + extra);
    cameras.c_string("A");
    const Bytes turned = moved_cameras(cameras.take(), "c", quarter_turn.motion());
    EXPECT_EQ(Reader(ByteView(turned).subspan(8), "").read<Vec4>(), Vec4(-20, 10, 5, 30));
  }
  Writer regions;
  regions.array(std::array{5, 1});
  regions.write(Vec4(1, 2, 3, 4));
  regions.zeros(14);
  const MapRef map = with_members(meadow(), {{"war3map.w3r", regions.take()}, {"war3map.w3c", {1, 2}}});
  const MemberBytes mirrored = saved(map->reoriented(mirror_x, report));
  EXPECT_EQ(Reader(ByteView(mirrored.at(member::regions)).subspan(8), "").read<Vec4>(), Vec4(-3, 2, -1, 4));
  EXPECT_THAT(warnings_of(report, "bad_side_file"), HasSubstr("war3map.w3c"));
}

TEST_F(WholeMap, AMergeTakesTheirMembersAndNamesThoseThatBothChanged) {
  const MapRef base = with_members(meadow(), {{"a.txt", {1}}, {"b.txt", {1}}, {"gone.txt", {1}}});
  W3i our_info = info_of(base);
  W3i their_info = our_info;
  our_info.author = "We";
  their_info.description = "Theirs";
  const MapRef ours = with_members(base, {{"a.txt", {2}}, {"war3map.w3i", write_w3i(our_info)}});
  const MapRef theirs =
      with_members(base, {{"a.txt", {3}}, {"b.txt", {3}}, {"art/new.txt", {3}}, {"war3map.w3i", write_w3i(their_info)}},
                   {"gone.txt"});
  const MemberBytes before = saved(ours);
  merged(base, ours, theirs)->save(ours->files().at(0), report);
  const MapRef result = open_map(ours->files().at(0), report);
  const MemberBytes members = members_of(result->container());
  EXPECT_EQ(std::tuple(members.at("a.txt"), members.at("b.txt"), members.at("art/new.txt")),
            std::tuple(Bytes{2}, Bytes{3}, Bytes{3}));
  EXPECT_FALSE(members.contains("gone.txt"));
  EXPECT_EQ(info_of(result).author + info_of(result).description, "WeTheirs");
  ASSERT_EQ(conflicts.size(), 1U);
  EXPECT_EQ(conflicts[0].message, "both changed a.txt");
  EXPECT_TRUE(saved(ours) == before);
}

TEST_F(WholeMap, UnitsThatBothMovedMakeNoConflictInTheScript) {
  const MapRef base = meadow();
  const auto our_edit = [&](const MapRef& map) {
    return with_moved(with_moved(map, "unit-0", {0, 0}), "unit-2", {0, 768});
  };
  const MapRef ours = reopened(our_edit(base));
  const MapRef their_units =
      with_placed(with_moved(with_moved(base, "unit-1", {640, 0}), "unit-3", {0, -768}), "ntav", {64, 64});
  const MapRef theirs = with_members(
      their_units, {{"war3map.j", to_bytes(saved_text(their_units, "war3map.j") +
                                           "function Theirs takes nothing returns nothing\r\nendfunction\r\n")}});
  const std::string script = saved_text(merged(base, ours, theirs), "war3map.j");
  EXPECT_TRUE(conflicts.empty());
  EXPECT_EQ(script, saved_text(our_edit(theirs), "war3map.j"));
  EXPECT_EQ(saved_text(merged(base, theirs, ours), "war3map.j"), script);
  EXPECT_EQ(differing(merged(base, base, theirs), theirs), "");

  const MapRef rival = with_members(ours, {{"war3map.j", to_bytes(saved_text(ours, "war3map.j") + "function Ours")}});
  merged(base, rival, theirs);
  EXPECT_EQ(conflicts.size(), 1U);
}

TEST_F(WholeMap, ADraftWithNoStepsGivesWhatThePlaneDoes) {
  EXPECT_EQ(
      differing(
          created(draft_of(SurfaceClass::grass)->with(painting({SurfaceClass::grass}, constant_field(1.0)), report)),
          meadow()),
      "");
}

TEST_F(WholeMap, OnlyAClassThatIsAskedForIsBorrowed) {
  const MapRef draft = draft_of(SurfaceClass::grass, {.tileset = "D"});
  EXPECT_EQ(
      tile_at(draft->with(painting({SurfaceClass::grass}, draft->field(Layer::undecided, report)), report), {9, 9}),
      "Ddrt");
  EXPECT_EQ(tile_at(draft->with(painting({SurfaceClass::grass}, constant_field(1.0)), report), {9, 9}), "Lgrs");
}

TEST_F(WholeMap, ADraftKnowsWhatIsUndecidedThroughTurnsAndFloodsWhatIsDug) {
  const MapRef painted = draft_of(SurfaceClass::grass, {.sea_level = 0})
                             ->with(painting({SurfaceClass::grass}, box({5, 9}, {5, 9})), report);
  const MapRef mirrored = painted->reoriented(mirror_x, report);
  EXPECT_EQ(value_at(mirrored, Layer::undecided, {59, 9}), 0);
  EXPECT_EQ(value_at(mirrored, Layer::undecided, {5, 9}), 1);
  EXPECT_TRUE(
      mirrored->with(setting(Layer::height, -1, constant_field(1.0)), report)->probe({0, 0}, {}, report).liquid);
}

TEST_F(WholeMap, DefaultsComeLastAndRespectWhatStepsPlaced) {
  MapRef draft = draft_of(SurfaceClass::forest)->with(painting({SurfaceClass::dirt}, box({0, 48}, {64, 64})), report);
  draft = with_placed(with_placed(draft, "start", {2048, -2048}), "ntav", {2048, 1024});
  const MapRef map = created(draft, {.name = "A \"b\"", .author = "C"});
  EXPECT_EQ(info_of(map).name + info_of(map).author, "A \"b\"C");
  ASSERT_EQ(info_of(map).players.size(), 2U);
  EXPECT_EQ(info_of(map).players[0].start, Vec2(2048, -2048));
  EXPECT_EQ(named(map, "ngol").size(), 2U);
  EXPECT_GT(named(map, "LTlt").size(), 500U);
  for (const Object& tree : named(map, "LTlt")) {
    EXPECT_GT(glm::distance(tree.place(), DVec2(2048, 1024)), 256);
    EXPECT_LT(tree.position[1], 2048);
  }
  EXPECT_THAT(saved_text(map, "war3map.j"),
              HasSubstr("CreateUnit(Player(PLAYER_NEUTRAL_PASSIVE), 'ntav', 2048.0, 1024.0, 270.000)"));
  EXPECT_TRUE(map->check(report).empty());
}

TEST_F(WholeMap, ASceneReloadsOnlyWhatADabReached) {
  const MapRef map = varied({64, 64});
  EXPECT_EQ(reloaded_regions(map, map->with(setting(Layer::height, 2, box({38, 38}, {42, 42})), report)), 1U);
  EXPECT_EQ(reloaded_regions(map, map->with(setting(Layer::height, 2, box({35, 44}, {35, 44})), report)), 2U);
  EXPECT_EQ(reloaded_regions(map, map->with(painting({SurfaceClass::snow}, box({38, 38}, {42, 42})), report)), 1U);
  EXPECT_EQ(reloaded_regions(map, with_moved(map, "doodad-0", {-3000, -3000})), 2U);
  EXPECT_LE(reloaded_regions(map, map->with(setting(Layer::cliff, 4, box({15, 13}, {17, 13})), report)), 4U);
}

TEST_F(WholeMap, TheRimAndTheSeaReloadWithTheGroundBesideThem) {
  const MapRef island = meadow({64, 32})->with(flooding(2, constant_field(1.0)), report);
  EXPECT_EQ(reloaded_regions(island, island->with(setting(Layer::height, 1.5, box({24, 0}, {24, 1})), report)), 3U);
  EXPECT_EQ(reloaded_regions(island, island->with(setting(Layer::height, -3, box({24, 8}, {24, 8})), report)), 1U + 8);
  reloaded_regions(island, island->with(flooding(3, box({0, 0}, {9, 9})), report));
  EXPECT_FALSE(island->resized({.west = 32}, report)->scene(report)->changed_regions(*island->scene(report)));
}

}  // namespace
}  // namespace orogen::wc3
