#include "scene/water/simulation.h"
#include "support/support.h"

namespace orogen::water {
namespace {

// Water at height 0 over a bed at `bed`, east of x = 0; dry ground at 10 to the west.
class Pond : public testing::Test {
 protected:
  void SetUp() override { fill(1); }
  void fill(float unit) {
    const auto probe = [this](const Vec3& at) {
      return at.x < 0 ? Probe{10} : Probe{.height = bed, .liquid = LiquidLevel{LiquidKind::water, 0}};
    };
    water.reset({unit, probe, [this](const Vec3&) { return keeps_own; }}, 0);
  }
  Impulse wake_at(float depth, float speed) {
    bed = -depth;
    fill(1);
    water.place_actor(1, {100, 0, 50});
    water.send_actor(1, {900, 0}, speed);
    water.advance_to(0.1);
    return water.impulses().at(0);
  }

  Simulation water;
  double bed = -100;
  bool keeps_own = false;
};

TEST_F(Pond, SplashRadiusRunsFrom48To112AndNoneLastsPastTwoSeconds) {
  water.ripple(Vec3(0), 0);
  water.ripple(Vec3(0), 1);
  const Impulse weak = water.impulses()[0];
  const Impulse strong = water.impulses()[1];
  EXPECT_EQ(weak.radius, 48);
  EXPECT_EQ(strong.radius, 112);
  EXPECT_GT(strong.radius / strong.life, weak.radius / weak.life);
  water.advance_to(1.9);
  EXPECT_EQ(water.impulses().size(), 1);
  water.advance_to(2.02);
  EXPECT_TRUE(water.is_still());
}

TEST_F(Pond, DistancesFollowTheWorldsUnits) {
  fill(0.25F);
  water.ripple(Vec3(0), 1);
  EXPECT_EQ(water.impulses()[0].radius, 28);
}

TEST_F(Pond, TheBudgetsAreTwelveImpulsesAnd220Droplets) {
  for (int i = 0; i < 15; ++i) water.splash(Vec3(0), 1, Crossing::entering);
  EXPECT_EQ(water.impulses().size(), 12);
  EXPECT_EQ(water.accepted(), 12);
  EXPECT_EQ(water.rejected(), 3);
  EXPECT_EQ(water.droplets().size(), 220);
}

TEST_F(Pond, LeavingThrows55PercentAndWeakCrossingsThrowFewerAndLower) {
  const auto spray = [&](float strength, Crossing crossing) {
    fill(1);
    water.splash(Vec3(0), strength, crossing);
    return std::pair(water.droplets().size(),
                     std::ranges::max(water.droplets(), {}, [](const Droplet& d) { return d.velocity.z; }).velocity.z);
  };
  EXPECT_EQ(spray(1, Crossing::entering).first, 100);
  EXPECT_EQ(spray(1, Crossing::leaving).first, 55);
  EXPECT_LT(spray(0.1F, Crossing::entering).first, 30);
  EXPECT_LT(spray(0.1F, Crossing::entering).second, spray(1, Crossing::entering).second / 2);
}

TEST_F(Pond, HardReentriesMake24UnitRipplesAtMostEvery120Milliseconds) {
  water.splash(Vec3(0), 1, Crossing::entering);
  water.advance_to(0.9);
  const std::vector<Impulse>& all = water.impulses();
  ASSERT_GE(all.size(), 3);
  for (size_t i = 1; i < all.size(); ++i) {
    EXPECT_EQ(all[i].radius, 24);
    EXPECT_GE(all[i - 1].age - all[i].age, 0.12F);
  }
}

TEST_F(Pond, WakesGrowWithSpeedAndAreSmallerWhenWading) {
  const Impulse swimming = wake_at(100, 200);
  EXPECT_EQ(swimming.heading, Vec2(1, 0));
  EXPECT_GT(swimming.radius, wake_at(100, 60).radius);
  EXPECT_GT(swimming.radius, wake_at(15, 200).radius);
}

TEST_F(Pond, ASubmergedBodyLeavesNoWake) {
  for (int step = 0; step < 20; ++step) water.carry_own_body({100 + 10 * step, 0, -80}, 0, 0.05F);
  EXPECT_EQ(water.accepted(), 0);
  water.carry_own_body({310, 0, -42}, 0, 0.05F);
  EXPECT_EQ(water.accepted(), 1);
}

TEST_F(Pond, WalkingInAndAThrownStoneBothSplash) {
  water.place_actor(1, {-20, 0, 50});
  EXPECT_EQ(water.actors()[0].feet.z, 10);
  water.send_actor(1, {5, 0}, 100);
  water.advance_to(0.3);
  EXPECT_FALSE(water.droplets().empty());

  fill(1);
  water.launch({100, 0, 50}, {0, 0, -500});
  water.advance_to(0.12);
  ASSERT_EQ(water.impulses().size(), 1);
  EXPECT_EQ(water.impulses()[0].position, Vec3(100, 0, 0));
}

TEST_F(Pond, OwnMaterialsGetADiscAndQualityOneNoSpray) {
  keeps_own = true;
  water.splash(Vec3(0), 1, Crossing::entering);
  EXPECT_TRUE(water.impulses()[0].on_own_material);
  keeps_own = false;
  water.sprays = false;
  water.splash(Vec3(0), 1, Crossing::entering);
  EXPECT_TRUE(water.droplets().empty());
}

TEST_F(Pond, TheStateDoesNotDependOnHowTimeIsCut) {
  const auto droplets_after = [&](int steps) {
    fill(1);
    water.splash(Vec3(0), 1, Crossing::entering);
    for (int i = 1; i <= steps; ++i) water.advance_to(0.4 * i / steps);
    std::vector<Vec3> positions;
    for (const Droplet& droplet : water.droplets()) positions.push_back(droplet.position);
    return positions;
  };
  EXPECT_FALSE(droplets_after(1).empty());
  EXPECT_EQ(droplets_after(1), droplets_after(37));
}

}  // namespace
}  // namespace orogen::water
