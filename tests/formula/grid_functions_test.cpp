// Functions that look at more than one vertex, as formulas see them. What they compute is tested in landscape/.
#include "core/parallel.h"
#include "formula/machine.h"
#include "orogen/formula.h"
#include "support/support.h"

namespace orogen::formula {
namespace {

using test::HasSubstr;

std::vector<double> over_grid(std::string_view text, GridSize grid, const FormulaOptions& options = {}) {
  Report report;
  std::vector<double> values(grid.vertex_count());
  Formula::parse(text, report, options).evaluate(grid, {0, 0, grid}, values);
  return values;
}

TEST(NoiseLattice, HasNoCliffWhereItsCellsWrap) {
  // Across cell -1, and across the end of the period far from the origin.
  for (const std::string_view text : {"noise(2*xt, 2*yt)", "noise(2*xt + 846827276, 2*yt - 226914548)"}) {
    const std::vector<double> values = over_grid(text, {512, 512});
    double largest_step = 0;
    for (size_t i = 0; i + 513 < values.size(); ++i) {
      if (i % 513 != 512) largest_step = std::max(largest_step, std::abs(values[i + 1] - values[i]));
      largest_step = std::max(largest_step, std::abs(values[i + 513] - values[i]));
    }
    EXPECT_LT(largest_step, 0.07) << text;
    EXPECT_GT(largest_step, 0.01) << text;
  }
}

TEST(WorldPosition, FollowsThePlacement) {
  Report report;
  const FormulaOptions turned{.placement = GridPlacement{{100, 200}, {0, -4}, {4, 0}, 4}};
  EXPECT_EQ(std::get<double>(Formula::parse("wx", report, turned).at({8, 8}, 2, 3)), 112);
  EXPECT_EQ(std::get<double>(Formula::parse("wy", report, turned).at({8, 8}, 2, 3)), 192);
  EXPECT_EQ(std::get<double>(Formula::parse("wx + 10*wy", report).at({7, 8}, 2, 3)), -11.5);
}

TEST(GroundVariables, AreKnownOnlyOverAGroundAndGiveWayToOwnNames) {
  Report report;
  EXPECT_THAT(test::error_of([&] { Formula::parse("depth", report); }), HasSubstr("only where there is ground"));
  EXPECT_EQ(std::get<int64_t>(Formula::parse("level = 3; blur = 4; level*blur", report).at({1, 1}, 0, 0)), 12);
  const std::array<double, 1> one{1};
  const std::array<double, 1> two{2};
  std::array<double, 1> result{};
  Formula::parse("10*depth + level", report, {.has_slope = true})
      .evaluate_points({1, 1}, one, one, result, {.depth = one, .level = two});
  EXPECT_EQ(result[0], 12);
}

TEST(GridFunctions, NestWithEverythingElse) {
  const GridSize grid{40, 30};
  const std::vector<double> ring = over_grid("d = distance(xn == 20 && yn == 15); 2*distance(d >= 5) + x", grid);
  EXPECT_EQ(ring[15 * 41 + 20], 10);
  EXPECT_EQ(ring[15 * 41 + 22], 8);
  const std::vector<double> deep = over_grid("blur(blur(blur(blur(blur(7.0, 2), 2), 2), 2), 40)", grid);
  EXPECT_THAT(deep, testing::Each(testing::DoubleNear(7, 1e-5)));
}

TEST(GridFunctions, GiveAVertexTheSameValueInEveryWindow) {
  Report report;
  const GridSize grid{300, 40};
  const Formula formula = Formula::parse("blur(noise(x/3.0, y/3.0), 5) + flow(noise(x/9.0, y/9.0))", report);
  std::vector<double> whole(grid.vertex_count());
  formula.evaluate(grid, {0, 0, grid}, whole);
  std::vector<double> part(4 * 3);
  formula.evaluate(grid, {254, 20, {3, 2}}, part);
  for (size_t i = 0; i < part.size(); ++i) EXPECT_EQ(part[i], whole[(20 + i / 4) * 301 + 254 + i % 4]);
  EXPECT_EQ(std::get<double>(formula.at(grid, 17, 9)), whole[9 * 301 + 17]);
}

TEST(GridFunctions, AreTheSameBitsOnEveryInstructionSetAndThreadCount) {
  const std::string text =
      "h = 9*fbm(2*xt, 2*yt, 5); erode(mountains(h) + h, 0.7) + lake(h) + flow(h) + blur(h, 3) + distance(h > 2)";
  const std::vector<double> best = over_grid(text, {150, 90}, {.seed = 3});
  set_thread_limit(1);
  for (const int64_t set : instruction_sets()) {
    use_instruction_set(set);
    EXPECT_TRUE(over_grid(text, {150, 90}, {.seed = 3}) == best) << set;
  }
  use_instruction_set(0);
  set_thread_limit(0);
}

TEST(GridFunctions, ReadZOnlyIfItIsGivenForTheWholeGrid) {
  Report report;
  const Formula formula = Formula::parse("lake(z)", report);
  const std::vector<double> bowl{5, 5, 5, 5, 1, 3, 5, 5, 5};
  std::vector<double> depths(9);
  formula.evaluate({2, 2}, {0, 0, {2, 2}}, depths, {bowl});
  EXPECT_EQ(depths[4], 2);
  EXPECT_THAT(test::error_of([&] { formula.evaluate({4, 4}, {0, 0, {2, 2}}, depths, {bowl}); }),
              HasSubstr("whole grid"));
}

TEST(GridFunctions, GiveFiniteLandForOddInput) {
  for (const std::string_view input : {"0.0", "-3.0", "1.0/x", "1e300*xt", "-1.0/0"}) {
    for (const std::string_view call : {"mountains({})", "flow({})", "lake({})", "distance({})"}) {
      for (const GridSize grid : {GridSize{1, 1}, {1, 70}, {2, 2}, {50, 3}}) {
        const std::string text = fmt::format(fmt::runtime(call), input);
        EXPECT_TRUE(
            std::ranges::all_of(over_grid(text, grid), [](double value) { return std::isfinite(value) && value >= 0; }))
            << text << " on " << grid.width << "x" << grid.height;
      }
    }
  }
  EXPECT_THAT(over_grid("erode(4.0, 1)", {60, 60}), testing::Each(4));
  EXPECT_EQ(over_grid("erode(xt*yt, 0)", {60, 60}), over_grid("xt*yt", {60, 60}));
  EXPECT_EQ(over_grid("erode(xt, 1)", {1, 1}), over_grid("xt", {1, 1}));
}

TEST(GridFunctions, RefuseWhatTheyCannotDo) {
  Report report;
  EXPECT_THAT(test::error_of([&] { Formula::parse("blur(xt, 3 + yt)", report); }), HasSubstr("same everywhere"));
  EXPECT_THAT(test::error_of([&] { Formula::parse("blur(flow(xt), 2)", report).prepare({8193, 8193}, report); }),
              HasSubstr("flow looks at the whole grid, and 8193x8193 cells are past its limit of 8192"));
  EXPECT_NEAR(std::get<double>(Formula::parse("blur(xn, 4)", report).at({16384, 16384}, 9000, 5)), 9000, 1e-3);
}

TEST(GridFunctions, ShowProgressAndCanBeCancelled) {
  Report report;
  std::vector<double> shares;
  report.on_progress = [&](std::string_view task, double done) {
    if (task == "Raising mountains") shares.push_back(done);
    if (shares.size() == 7) report.cancel();
  };
  const Formula formula = Formula::parse("mountains(9)", report);
  EXPECT_THROW(formula.prepare({256, 256}, report), Error);
  EXPECT_EQ(shares.size(), 7U);
  EXPECT_TRUE(std::ranges::is_sorted(shares));
}

}  // namespace
}  // namespace orogen::formula
