#include "image/blp.h"

#include "image/dds.h"
#include "orogen/value.h"
#include "support/support.h"

namespace orogen::test {
namespace {

Image blp_gradient(int width, int height) {
  Image image(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) image.at(x, y) = {x * 4, 200 - x * 2, 30, 255 - y * 4};
  }
  return image;
}

int worst_channel_error(const Image& a, const Image& b, int channels) {
  int worst = 0;
  for (size_t i = 0; i < a.pixels.size(); ++i) {
    for (int c = 0; c < channels; ++c) worst = std::max(worst, std::abs(a.pixels[i][c] - b.pixels.at(i)[c]));
  }
  return worst;
}

TEST(Blp, BothVersionsReadBackCloseToWhatWasWritten) {
  const Image image = blp_gradient(37, 22);
  EXPECT_LE(worst_channel_error(image, decode_blp(encode_blp1(image, 95), "a"), 4), 3);
  EXPECT_LE(worst_channel_error(image, decode_blp(encode_blp2(image, true), "a"), 4), 8);
  const Image opaque = decode_blp(encode_blp2(image, false), "a");
  EXPECT_LE(worst_channel_error(image, opaque, 3), 8);
  EXPECT_EQ(opaque.at(5, 21).a, 255);
}

TEST(Blp, ChecksSizesBeforeAllocating) {
  Bytes bytes = encode_blp2(blp_gradient(4, 4), false);
  bytes[13] = bytes[17] = 0x3F;
  EXPECT_THAT(error_of([&] { decode_blp(bytes, "huge.blp"); }), HasSubstr("huge.blp"));
}

TEST(Blp, RealFilesOfBothGamesHaveTheirKnownMeanColours) {
  SKIP_WITHOUT_CORPUS();
  for (const char* game : {"wc3", "wow"}) {
    const Value expected = Value::from_json(read_text_file(corpus() / game / "expected.json"), game);
    EXPECT_FALSE(expected["blp"].members().empty());
    for (const auto& [name, want] : expected["blp"].members()) {
      const Image image = decode_blp(read_file(corpus() / game / name), name);
      EXPECT_EQ(image.width, want["width"].number()) << name;
      const Vec4 mean = mean_color(image) * 255.0F;
      for (int c = 0; c < 4; ++c) EXPECT_NEAR(mean[c], want["mean_rgba"][c].number(), 2) << name;
    }
  }
}

TEST(Dds, ReadsUncompressedPixelsByTheirMasks) {
  Writer writer;
  writer.tag("DDS ");
  writer.array(std::array{124, 0, 1, 2});
  writer.zeros(60);
  writer.array(std::array{0x40, 0, 16, 0xF800, 0x07E0, 0x001F, 0});
  writer.zeros(20);
  writer.array(std::array<uint16_t, 2>{0xF800, 0x07FF});
  const Image image = decode_dds(writer.take(), "a.dds");
  EXPECT_EQ(image.at(0, 0), Rgba(255, 0, 0, 255));
  EXPECT_EQ(image.at(1, 0), Rgba(0, 255, 255, 255));
}

TEST(Dds, ReadsRealCompressedFiles) {
  SKIP_WITHOUT_CORPUS();
  EXPECT_EQ(decode_dds(read_file(corpus() / "wc3/dds/dxt1.dds"), "dxt1").width, 64);
  EXPECT_EQ(decode_dds(read_file(corpus() / "wc3/dds/dxt5.dds"), "dxt5").height, 40);
}

}  // namespace
}  // namespace orogen::test
