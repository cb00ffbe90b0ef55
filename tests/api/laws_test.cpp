// The laws of editing, on seeded random maps and steps, in every game that can be edited.
#include <random>

#include "api/access.h"
#include "compare/merge_parts.h"
#include "core/parallel.h"
#include "orogen/steps.h"
#include "scene/streamer.h"
#include "support/support.h"

namespace orogen {
namespace {

struct LawfulGame {
  std::string name;
  std::string file;
  int cells = 64;
  std::vector<std::string> own_steps;  // That take a brush, besides those of every game.
};

void PrintTo(const LawfulGame& game, std::ostream* out) { *out << game.name; }

// All that a region would draw, in a form that can be compared.
std::vector<std::string> contents_of(const Region& region) {
  std::vector<std::string> contents;
  const auto digest = [](const auto& items) {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(items[0])});
  };
  for (const Instance& instance : region.instances) {
    const Mesh& mesh = instance.model->mesh;
    std::string& line =
        contents.emplace_back(fmt::format("{} at {},{},{}: {} {} {} {}", instance.model->name, instance.transform[3].x,
                                          instance.transform[3].y, instance.transform[3].z, digest(mesh.positions),
                                          digest(mesh.normals), digest(mesh.colors), digest(mesh.indices)));
    for (const Part& part : instance.model->parts) line += " " + part.material->name;
  }
  return contents;
}

class Laws : public testing::TestWithParam<std::tuple<LawfulGame, uint32_t>> {
 protected:
  void SetUp() override { base = new_world("base", "2 + 3*fbm(2*xt, 2*yt, 3)"); }

  World new_world(const std::string& name, const std::string& formula) {
    const Path path = folder / name / game.file;
    generate(formula, path, {.cells = GridSize{game.cells, game.cells}, .sea_level = 0, .seed = seed}, report);
    // Mount&Blade's parties are in a file of their own.
    if (game.name == "mb") write_file(path.parent_path() / "parties.txt", one_town);
    return World::open(path, {}, report);
  }

  double between(double low, double high) { return low + (high - low) * static_cast<double>(random() % 1000) / 1000; }

  // In the western or the eastern half, or anywhere.
  std::string random_step(double west = 10, double east = 90) {
    std::vector<std::string> verbs{fmt::format("raise {:.2f}", between(-2, 2)),
                                   "smooth",
                                   "paint snow",
                                   "paint sand",
                                   "height \"z + noise(x/3.0, y/3.0)\"",
                                   fmt::format("water {:.2f}", between(1, 4)),
                                   "water none",
                                   "erode 0.8"};
    verbs.insert(verbs.end(), game.own_steps.begin(), game.own_steps.end());
    const std::string& verb = verbs[random() % verbs.size()];
    const double x = between(west, east);
    const double y = between(10, 90);
    return fmt::format("{} at={:.2f}%,{:.2f}% radius={:.1f}", verb, x, y, between(3, 7));
  }

  World edited(World world, int count, double west = 10, double east = 90) {
    for (int i = 0; i < count; ++i) world = world.with_steps(random_step(west, east), report);
    return world;
  }

  Path save(const World& world) {
    Path path = folder / std::to_string(++saves) / game.file;
    world.save(path, report);
    return path;
  }
  World reopened(const World& world) { return World::open(save(world), {}, report); }

  static std::map<std::string, Bytes> files_beside(const Path& path) {
    std::map<std::string, Bytes> files;
    for (const auto& entry : std::filesystem::directory_iterator(path.parent_path()))
      files[entry.path().filename().string()] = read_file(entry);
    return files;
  }

  // What differs in ground, water or objects, and not only in the bytes.
  std::string differences(const World& a, const World& b) {
    std::string found = layers_differ(map_of(a), map_of(b), report) ? "a layer differs\n" : "";
    for (const Change& change : a.diff(b, report)) {
      if (change.kind != "member" && change.kind != "file") found += change.message + "\n";
    }
    return found;
  }

  static const Map& map_of(const World& world) { return *WorldAccess::open(world).map; }

  static constexpr std::string_view one_town =
      "partiesfile version 1\n1 1\n 1 0 0 p_town_1 Town 4195333 0 0 1 0 0 0 0 12.000000 -7.000000 12.000000 -7.000000 "
      "12.000000 -7.000000 0.0 0\n0.500000\n";

  const LawfulGame& game = std::get<0>(GetParam());
  uint32_t seed = std::get<1>(GetParam());
  std::mt19937 random{seed};
  test::ScratchFolder folder;
  Report report;
  std::optional<World> base;
  int saves = 0;
};

TEST_P(Laws, AnEditOfWeightZeroSavesTheSameBytes) {
  World world = *base;
  for (int i = 0; i < 20; ++i) world = world.with_steps(random_step() + " strength=0", report);
  EXPECT_TRUE(files_beside(save(world)) == files_beside(folder / "base" / game.file));
}

TEST_P(Laws, NothingChangesOutsideWhatIsSaidToHave) {
  World before = edited(*base, 3);
  const PointList vertices = PointList::of({0, 0, base->cells()});
  size_t changes = 0;
  for (int i = 0; i < 8; ++i) {
    const World after = edited(before, 1);
    const Extents changed = map_of(after).changed_since(map_of(before), report);
    EXPECT_LT(hull_of(changed).size().x, base->cells().width / 2);
    const auto is_told = [&](DVec2 at) {
      return std::ranges::any_of(changed, [&](const Extent& one) { return one.contains(at); });
    };
    for (const LayerInfo& info : map_of(after).layers()) {
      const auto compare = [&]<class T>(const FieldRefOf<T>& layer) {
        const std::vector<T> now = layer->values(vertices);
        const std::vector<T> old = map_of(before).field<T>(info.layer, report)->values(vertices);
        for (size_t k = 0; k < now.size(); ++k) {
          if (!differ(now[k], old[k], 1e-9)) continue;
          ++changes;
          ASSERT_TRUE(is_told(Points(vertices)[k]))
              << to_string(info.layer) << " at " << vertices.x[k] << "," << vertices.y[k];
        }
      };
      std::visit(compare, map_of(after).read(info.layer, report));
    }
    before = after;
  }
  EXPECT_GT(changes, 50U);
}

TEST_P(Laws, AReloadedSceneEqualsAFreshOne) {
  World world = *base;
  SceneRef scene = map_of(world).scene(report);
  Streamer reloading(scene, report);
  reloading.cover(scene->info().bounds, {});
  reloading.settle();
  for (int i = 0; i < 6; ++i) {
    world = edited(world, 1, 20, 80);
    scene = map_of(world).scene_after(*scene, report);
    ASSERT_TRUE(reloading.update(scene));
  }
  Streamer fresh(map_of(world).scene(report), report);
  fresh.cover(scene->info().bounds, {});
  fresh.settle();
  ASSERT_EQ(reloading.regions().size(), fresh.regions().size());
  for (size_t i = 0; i < fresh.regions().size(); ++i)
    EXPECT_EQ(contents_of(*reloading.regions()[i]), contents_of(*fresh.regions()[i])) << i;
}

TEST_P(Laws, PastingEveryLayerOntoABlankMapGivesTheSameGround) {
  const Path source = save(edited(*base, 8));
  const World original = World::open(source, {}, report);
  // A mesh has its layers at its own vertices and faces, so there the blank must be the same mesh, made bare.
  const World blank =
      game.name == "mb" ? original.with_steps("water none\nheight 1\npaint grass", report) : new_world("blank", "1");
  ASSERT_NE(differences(original, blank), "");
  EXPECT_EQ(
      differences(original, blank.with_steps(
                                fmt::format("paste \"{}\" from=0%,0%,100%,100% to=50%,50%", source.string()), report)),
      "");
}

TEST_P(Laws, FourTurnsOrTwoMirrorsChangeNothing) {
  const World world = reopened(edited(*base, 8));
  for (const std::string steps :
       {"turn 90\nturn 90\nturn 90\nturn 90", "mirror x\nmirror x", "mirror y\nmirror x\nturn 180"})
    EXPECT_EQ(differences(world, reopened(world.with_steps(steps, report))), "") << steps;
  EXPECT_NE(differences(world, world.with_steps("mirror x", report)), "");
}

TEST_P(Laws, MergingWithAnUnchangedSideGivesTheOther) {
  const World other = reopened(edited(*base, 8));
  for (const MergedWorld& merged :
       {merge(*base, reopened(*base), other, report), merge(*base, other, reopened(*base), report)}) {
    EXPECT_TRUE(merged.conflicts.empty());
    EXPECT_EQ(differences(other, reopened(merged.world)), "");
  }
}

TEST_P(Laws, MergingEditsThatLieApartGivesBoth) {
  std::array<std::string, 2> steps;
  for (int i = 0; i < 5; ++i) {
    steps[0] += random_step(10, 25) + "\n";
    steps[1] += random_step(75, 90) + "\n";
  }
  const MergedWorld merged =
      merge(*base, reopened(base->with_steps(steps[0], report)), reopened(base->with_steps(steps[1], report)), report);
  EXPECT_TRUE(merged.conflicts.empty());
  EXPECT_EQ(differences(reopened(base->with_steps(steps[0] + steps[1], report)), reopened(merged.world)), "");
}

TEST_P(Laws, AHistoryReplaysToTheSameBytesAlsoAcrossASave) {
  const Path own = save(*base);
  History history(World::open(own, {}, report), seed);
  history.run("symmetry turn-2", report);
  for (int i = 0; i < 12; ++i) {
    history.run(random_step(), report);
    if (i == 5) history.world().save(own, report);
    if (i == 6) history.go_to(3);
    if (i == 9) history.undo();
  }
  set_thread_limit(1);
  const World replayed = base->with_steps(history.script(), report);
  set_thread_limit(0);
  const Path by_history = save(history.world());
  const Path by_script = save(replayed);
  // An archive that was rewritten holds the same members in other places.
  EXPECT_TRUE(game.name == "wc3" || files_beside(by_history) == files_beside(by_script));
  EXPECT_THAT(World::open(by_history, {}, report).diff(World::open(by_script, {}, report), report), testing::IsEmpty());
  history.go_to(0);
  history.world().save(own, report);
  EXPECT_THAT(base->diff(World::open(own, {}, report), report), testing::IsEmpty());
}

// No test reads a clock. The work is counted: how many points the edit is asked about, and whether it is kept.
TEST_P(Laws, TheThousandthDabCostsWhatTheFirstDid) {
  MapRef map = WorldAccess::open(*base).map;
  const DVec2 middle = Extent::of(map->cells()).middle();
  const auto asked = std::make_shared<std::atomic<size_t>>();
  const auto dab = [&](DVec2 at, double rise) {
    const auto weight = [=](DVec2 point) {
      ++*asked;
      return glm::distance(point, at) < 4 ? 1.0 : 0.0;
    };
    const auto raised = [=](const Points& sites, std::span<double> out) {
      for (size_t i = 0; i < out.size(); ++i) out[i] = sites.z[i] + rise;
    };
    *asked = 0;
    map =
        map->with({Layer::height, make_field<double>(raised), field_by_point(weight, {Extent::around(at, 4)})}, report);
    std::ignore = map->probe(map->frame().to_world(at), std::nullopt, report);
    return asked->load();
  };
  const size_t first = dab(middle, 0.1);
  const std::weak_ptr<const Map> early = map;
  for (int i = 1; i < 999; ++i) dab(middle + DVec2(between(-20, 20), between(-20, 20)), i % 2 == 0 ? 0.1 : -0.1);
  EXPECT_EQ(dab(middle, 0.1), first);
  EXPECT_THAT(first, testing::AllOf(testing::Gt(0U), testing::Lt(1500U)));
  EXPECT_EQ(asked.use_count(), 1);
  EXPECT_TRUE(early.expired());
}

std::vector<LawfulGame> lawful_games() {
  return {{"wc3", "map.w3x", 64, {"blight on", "scatter trees", "remove trees"}},
          {"wow", "World/Maps/m/m.wdt", 128, {"hole on", "tint 200,90,40", "area 12", "scatter trees spacing=3"}},
          {"mb", "map.txt", 64, {}}};
}

INSTANTIATE_TEST_SUITE_P(Games, Laws, testing::Combine(testing::ValuesIn(lawful_games()), testing::Values(1, 2, 3)),
                         [](const auto& row) {
                           return fmt::format("{}_{}", std::get<0>(row.param).name, std::get<1>(row.param));
                         });

}  // namespace
}  // namespace orogen
