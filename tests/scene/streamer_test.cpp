#include "scene/streamer.h"

#include "support/support.h"

namespace orogen {
namespace {

// 16x16 tiles of 100 units that counts its loads.
class CountingScene final : public Scene {
 public:
  CountingScene() {
    info_.streaming_tile_size = 100;
    for (int y = 0; y < 16; ++y) {
      for (int x = 0; x < 16; ++x) info_.regions.push_back({Vec3(x, y, 0) * 100.0F, Vec3(x + 1, y + 1, 0) * 100.0F});
    }
  }
  [[nodiscard]] const SceneInfo& info() const override { return info_; }
  [[nodiscard]] Region load(RegionId id, Report& /*report*/) const override {
    ++loads[id];
    ++total;
    if (std::this_thread::get_id() != driver) ++on_other_threads;
    if (id == broken) throw Error(ErrorCode::bad_file, "tile is damaged");
    return {};
  }

  mutable std::array<std::atomic<int>, 256> loads{};
  mutable std::atomic<int> total = 0;
  mutable std::atomic<int> on_other_threads = 0;
  std::thread::id driver = std::this_thread::get_id();
  RegionId broken = SIZE_MAX;

 private:
  SceneInfo info_;
};

class Streaming : public testing::Test {
 protected:
  void stand(float x, float y) {
    streamer.follow({x, y, 0}, settings);
    streamer.settle();
  }
  void poll_until_settled() {
    for (streamer.poll(); !streamer.settled(); streamer.poll()) std::this_thread::yield();
  }

  Report report;
  StreamingSettings settings;
  std::shared_ptr<CountingScene> scene = std::make_shared<CountingScene>();
  Streamer streamer{scene, report};
};

TEST_F(Streaming, KeepsTheNineTilesAroundTheCamera) {
  stand(550, 550);
  EXPECT_EQ(streamer.regions().size(), 9);
  for (const int id : {68, 69, 70, 84, 85, 86, 100, 101, 102}) EXPECT_EQ(scene->loads[id], 1) << id;
  settings.radius = 2;
  stand(550, 550);
  EXPECT_EQ(streamer.regions().size(), 25);
  EXPECT_EQ(scene->total, 25);
}

TEST_F(Streaming, CrossingABorderAndComingBackLoadsNothingTwice) {
  for (const float x : {550.0F, 650.0F, 550.0F, 750.0F, 550.0F}) stand(x, 550);
  EXPECT_EQ(scene->total, 15);
  EXPECT_EQ(streamer.cached(), 6);
}

TEST_F(Streaming, TheCacheHoldsSixteenAndDropsTheLongestUnused) {
  for (int x = 1; x <= 12; ++x) stand(static_cast<float>(x) * 100 + 50, 550);
  EXPECT_EQ(streamer.cached(), 16);
  const int before = scene->total;
  stand(850, 550);
  EXPECT_EQ(scene->total, before);
  stand(150, 550);
  EXPECT_EQ(scene->total, before + 9);
}

TEST_F(Streaming, OffTheMapTheNearestTilesAreKept) {
  stand(-5000, -5000);
  EXPECT_EQ(streamer.regions().size(), 9);
  EXPECT_EQ(scene->loads[0], 1);
}

TEST_F(Streaming, PollingLoadsOnWorkersAndSurvivesADamagedTile) {
  scene->broken = 85;
  streamer.follow({550, 550, 0}, settings);
  poll_until_settled();
  EXPECT_EQ(scene->on_other_threads, 9);
  EXPECT_EQ(streamer.regions().size(), 9);
  EXPECT_THAT(test::warnings_of(report, "streaming_failed"), test::HasSubstr("damaged"));
}

TEST_F(Streaming, SettlingInTheMiddleOfPollingLoadsNothingTwice) {
  streamer.follow({550, 550, 0}, settings);
  streamer.poll();
  streamer.settle();
  EXPECT_EQ(scene->total, 9);
  EXPECT_TRUE(streamer.settled());
}

TEST_F(Streaming, AnAreaWantsTheTilesThatItTouches) {
  streamer.cover({{90, 10, 0}, {210, 20, 0}}, settings);
  streamer.settle();
  EXPECT_EQ(scene->total, 3);
}

}  // namespace
}  // namespace orogen
