#include "art/art.h"

#include "support/support.h"

namespace orogen::art {
namespace {

// The mean difference between a column, or a row, and the next.
double step_at(const Image& image, int line, bool columns) {
  double sum = 0;
  for (int i = 0; i < image.height; ++i) {
    const int next = (line + 1) % image.width;
    sum += std::abs(columns ? image.at(line, i).g - image.at(next, i).g : image.at(i, line).g - image.at(i, next).g);
  }
  return sum / image.height;
}

void expect_seamless(const Texture& texture) {
  for (const bool columns : {false, true}) {
    double inside = 0;
    for (int line = 15; line < texture.image.width - 1; line += 16) {
      inside = std::max(inside, step_at(texture.image, line, columns));
    }
    EXPECT_LT(step_at(texture.image, texture.image.width - 1, columns), inside * 1.5) << texture.name;
  }
}

TEST(Ground, EveryPatternIsSeamlessDetailedAndEvenFromAfar) {
  for (size_t pattern = 0; pattern < pattern_count; ++pattern) {
    const Texture& texture = *painting({static_cast<Pattern>(pattern), 0x807060, 0x506040}).texture;
    expect_seamless(texture);
    const auto spread = [](const Image& image) {
      const auto [low, high] = std::ranges::minmax(image.pixels, {}, [](Rgba pixel) { return pixel.g; });
      return high.g - low.g;
    };
    EXPECT_GT(spread(texture.image), 20) << texture.name;
    EXPECT_LE(spread(resized(texture.image, 2, 2)), 3) << texture.name;
  }
}

TEST(Ground, EachClassReadsAsItself) {
  const auto mean = [](SurfaceClass kind) { return mean_color(ground_texture(kind)->image); };
  EXPECT_GT(mean(SurfaceClass::grass).g, mean(SurfaceClass::grass).r * 1.2);
  EXPECT_GT(mean(SurfaceClass::snow).r, 0.8);
  EXPECT_GT(mean(SurfaceClass::sand).r, mean(SurfaceClass::sand).b * 1.3);
  EXPECT_EQ(mean(SurfaceClass::grass).a, 0);
  EXPECT_GT(mean(SurfaceClass::ice).a, 0.7);
  EXPECT_EQ(ground_texture(SurfaceClass::rock), ground_texture(SurfaceClass::rock));
}

TEST(Ground, NamesChoosePatternAndColour) {
  const auto redness = [](std::string_view name) {
    return rgb(look_named(name).color).r / rgb(look_named(name).color).b;
  };
  EXPECT_EQ(look_named("Tileset\\Barrens\\BarrensRedRock01.blp").pattern, Pattern::rock);
  EXPECT_EQ(look_named("DesolaceCrackedDirt.blp").pattern, Pattern::cracked);
  EXPECT_GT(redness("OldRedRock.blp"), 1.6);
  EXPECT_LT(redness("SacredRock.blp"), 1.3);
}

TEST(Liquids, LoopWithoutAJump) {
  const std::vector<TextureRef> frames = liquid_frames(LiquidKind::water, 30);
  ASSERT_EQ(frames.size(), 30U);
  expect_seamless(*frames[0]);
  const auto change = [&](size_t a, size_t b) {
    double sum = 0;
    for (size_t i = 0; i < frames[a]->image.pixels.size(); ++i) {
      sum += std::abs(frames[a]->image.pixels[i].g - frames[b]->image.pixels[i].g);
    }
    return sum;
  };
  EXPECT_GT(change(0, 1), 0);
  EXPECT_LT(change(29, 0), change(0, 1) * 1.3);
}

TEST(Trees, AreLightOneUnitTallAndShareAMaterial) {
  for (const Tree kind : {Tree::broadleaf, Tree::conifer, Tree::snowy_conifer, Tree::palm, Tree::dead, Tree::shrub}) {
    const ModelRef tree = tree_model(kind, -1);
    EXPECT_FLOAT_EQ(tree->bounds.max.z, 1);
    EXPECT_LE(tree->bounds.min.z, 0);
    EXPECT_LE(tree->mesh.indices.size(), 300U);
    EXPECT_NE(tree->mesh.positions, tree_model(kind, 0)->mesh.positions);
    EXPECT_EQ(tree->parts.at(0).material, tree_model(kind, 0)->parts.at(0).material);
  }
  EXPECT_FLOAT_EQ(boulder_model(0)->bounds.max.z, 1);
}

}  // namespace
}  // namespace orogen::art
