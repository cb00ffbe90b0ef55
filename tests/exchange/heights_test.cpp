#include "exchange/elevation.h"
#include "exchange/write_heights.h"
#include "image/png.h"
#include "support/support.h"

namespace orogen {
namespace {

using test::HasSubstr;

template <class T>
Bytes raw_bytes(const std::vector<T>& samples) {
  Writer out;
  out.array(samples);
  return out.take();
}

// Big-endian and uncompressed, of signed 16-bit samples x + 100 * y in 16x16 tiles, with -9 at the first as no data.
Bytes tiled_geotiff() {
  Writer out;
  const auto u16 = [&](int value) {
    out.array(std::array{static_cast<uint8_t>(value >> 8), static_cast<uint8_t>(value)});
  };
  const auto field = [&](int tag, int count, int first, int second = 0, int type = 3) {
    for (const int word : {tag, type, 0, count, first, second}) u16(word);
  };
  for (const int word : {0x4D4D, 42, 0, 8 + 1024}) u16(word);
  for (int i = 0; i < 512; ++i) u16(i == 0 ? -9 : i / 256 * 16 + i % 16 + i % 256 / 16 * 100);
  u16(10);
  for (const auto& [tag, value] : {std::pair(256, 20), {257, 3}, {258, 16}, {262, 1}, {322, 16}, {323, 16}})
    field(tag, 1, value);
  field(324, 2, 8, 8 + 512);
  field(325, 2, 512, 512);
  field(339, 1, 2);
  field(42113, 3, '-' << 8 | '9', 0, 2);
  out.u32(0);
  return out.take();
}

class Heights : public testing::Test {
 protected:
  Elevation decode(const Bytes& bytes, const std::string& name, std::optional<SampleCount> size = std::nullopt) {
    return decode_elevation(bytes, name, size, std::nullopt, report);
  }

  test::ScratchFolder folder;
  Report report;
};

TEST_F(Heights, EveryFormatBringsTrueHeightsBackNorthFirst) {
  Terrain terrain({5, 130});
  for (size_t i = 0; i < terrain.heights.size(); ++i) terrain.heights[i] = static_cast<float>(i) / 16 - 7;
  for (const char* name : {"a.png", "a.r16", "a.r32", "a.tif"}) {
    write_heights(*source_of(terrain), folder / name, {.black = -7, .white = terrain.heights.back()}, report);
    const Elevation back = read_elevation(folder / name, std::nullopt, report);
    EXPECT_EQ(back.unit, "cells") << name;
    EXPECT_NEAR(back.samples[5], terrain.heights.back(), 1e-3) << name;
    EXPECT_THAT(source_of(back)->sample_all(report).heights,
                testing::Pointwise(testing::FloatNear(5e-4F), terrain.heights))
        << name;
  }
  for (const char* name : {"a.png", "a.tif"})
    EXPECT_EQ(decode(read_file(folder / name), name).unit, "cells") << "without the scale file";
}

TEST_F(Heights, SrtmIsBigEndianAndItsVoidsAreFilled) {
  const Elevation tile = decode({0, 10, 0, 20, 0, 30, 0, 10, 0x80, 0, 0, 30, 0, 10, 0, 20, 0, 30}, "N60E010.hgt");
  EXPECT_NEAR(tile.samples[4], 20, 0.01);
  EXPECT_NEAR(tile.aspect, 0.4924, 1e-3);
  EXPECT_THAT(test::warnings_of(report, "voids_filled"), HasSubstr("1 of 9"));
}

TEST_F(Heights, ReadsTiledIntegerTiffWithNoData) {
  const Elevation tile = decode(tiled_geotiff(), "a.tif");
  EXPECT_EQ(tile.samples.at(2 * 20 + 19), 219);
  EXPECT_GT(tile.samples[0], 0);
  EXPECT_THAT(test::warnings_of(report, "voids_filled"), HasSubstr("1 of 60"));
}

TEST_F(Heights, TerracesOfEightBitsBecomeASlope) {
  Image stairs(100, 4);
  for (int i = 0; i < 400; ++i) stairs.pixels[i] = Rgba(glm::ivec3(i % 100 / 10), 255);
  const Elevation smooth = decode(encode_png(stairs, false), "a.png");
  for (int x = 20; x < 80; ++x) EXPECT_NEAR((smooth.samples[x + 1] - smooth.samples[x]) / smooth.step, 0.1, 0.08) << x;
  stairs.pixels[0].r = 200;
  decode(encode_png(stairs, false), "a.png");
  EXPECT_THAT(test::warnings_of(report, "color_heights"), HasSubstr("brightness"));
}

TEST_F(Heights, UnclearOrOversizedInputIsRefused) {
  const Bytes six = raw_bytes(std::vector<float>(6));
  EXPECT_THAT(test::error_of([&] { decode(six, "a.r32"); }), HasSubstr("--input-size"));
  EXPECT_EQ(decode(six, "a.r32", SampleCount{3, 2}).width, 3);
  EXPECT_THAT(test::error_of([&] { decode(raw_bytes(std::vector<float>(4, NAN)), "a.r32"); }),
              HasSubstr("every sample"));
  Bytes huge = tiled_geotiff();
  huge.at(8 + 1024 + 2 + 8) = 0x7F;
  EXPECT_THAT(test::error_of([&] { decode(huge, "a.tif"); }), HasSubstr("16384"));
  EXPECT_THAT(test::error_of([] { decode_scale(R"({"format": "orogen-height-scale", "version": 2})", "a.json"); }),
              HasSubstr("later"));
}

}  // namespace
}  // namespace orogen
