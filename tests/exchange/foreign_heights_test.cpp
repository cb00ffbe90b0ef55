// Heights as other programs save them, and companions that no longer fit.
#include "exchange/elevation.h"
#include "exchange/sample_heights.h"
#include "exchange/write_heights.h"
#include "image/png.h"
#include "support/support.h"
#include "vfs/zip.h"

namespace orogen::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

class ForeignHeights : public testing::Test {
 protected:
  Elevation read(const Bytes& bytes, const std::string& name, SampleType type = SampleType::guess) {
    report.clear();
    return decode_elevation(bytes, name, std::nullopt, std::nullopt, report, type);
  }
  // Of 3x2 floats, which are stored as 1 to 6.
  Elevation read_tiff(std::map<uint16_t, std::vector<uint16_t>> shorts,
                      std::map<uint16_t, std::vector<double>> doubles = {}) {
    shorts.insert({{258, {32}}, {339, {3}}});
    return read(
        SampleTiff{3, 2, stored_as<float>(std::array<float, 6>{1, 2, 3, 4, 5, 6}), shorts, std::move(doubles)}.bytes(),
        "a.tif");
  }
  void write(const char* name, GridSize cells, float top, bool rises_east = true) {
    Terrain terrain(cells);
    for (size_t i = 0; i < terrain.heights.size(); ++i) {
      const float share = static_cast<float>(i % (cells.width + 1)) / static_cast<float>(cells.width);
      terrain.heights[i] = top * (rises_east ? share : 1 - share);
    }
    write_heights(*source_of(terrain), folder / name, {.black = 0, .white = top}, report);
  }
  // The highest point of `other`, once it lies under the name and beside the companion of `name`.
  float top_in_place_of(const char* name, const char* other) {
    write_file(folder / name, read_file(folder / other));
    report.clear();
    return std::ranges::max(read_elevation(folder / name, std::nullopt, report).samples);
  }

  ScratchFolder folder;
  Report report;
};

TEST_F(ForeignHeights, ARawFilesTypeIsFoundAndSaid) {
  const std::vector<float> land = sample_hills(32, 32, 300, 9000);
  const std::vector<float> coast = sample_hills(32, 32, -400, 900);
  EXPECT_EQ(read(stored_as<uint16_t>(land), "a.raw").samples, land);
  EXPECT_TRUE(report.warnings().empty());
  const auto expect = [&](const Bytes& bytes, const std::vector<float>& wanted, const std::string& type) {
    EXPECT_EQ(read(bytes, "a.raw").samples, wanted) << type;
    EXPECT_THAT(warnings_of(report, "guessed_type"), HasSubstr("as " + type + "; --input-type"));
  };
  expect(stored_as<uint16_t>(land, true), land, "u16be");
  expect(stored_as<int16_t>(coast), coast, "i16");
  expect(stored_as<int16_t>(coast, true), coast, "i16be");
  expect(stored_as<float>(coast), coast, "f32");
  expect(stored_as<float>(coast, true), coast, "f32be");
  EXPECT_EQ(read(stored_as<uint8_t>(sample_hills(32, 32, 0, 255)), "a.raw").width, 32);
  EXPECT_THAT(warnings_of(report, "guessed_type"), HasSubstr("as u8"));
}

TEST_F(ForeignHeights, ATypeThatIsGivenIsNotDoubted) {
  const Bytes bytes{1, 0, 2, 0, 3, 0, 0xFF, 0xFF};
  EXPECT_THAT(read(bytes, "a.bin", SampleType::i16be).samples, ElementsAre(256, 512, 768, -1));
  EXPECT_TRUE(report.warnings().empty());
  EXPECT_THAT(error_of([&] { read(bytes, "a.png", SampleType::u8); }), HasSubstr("is for a raw file"));
  EXPECT_THAT(error_of([&] { read(Bytes(size_t{3} * 81), "a.raw"); }), HasSubstr("colour channels"));
}

TEST_F(ForeignHeights, FloatsFromZeroToOneNameTheScaleFlag) {
  std::vector<float> land = sample_hills(16, 16, 0, 100);
  for (float& sample : land) sample /= 100;
  EXPECT_EQ(read(stored_as<float>(land), "a.r32").samples, land);
  EXPECT_THAT(warnings_of(report, "height_scale"), HasSubstr("--z-scale"));
}

TEST_F(ForeignHeights, AnUntaggedMarkIsAVoidButADeepSeaIsNot) {
  for (const float mark : {-9999.0F, -32767.0F, 32767.0F, -1e10F}) {
    std::vector<float> land = sample_hills(16, 16, 200, 900);
    const float lost = std::exchange(land[40], mark);
    EXPECT_NEAR(read(stored_as<float>(land), "a.r32").samples[40], lost, 30) << mark;
  }
  std::vector<float> sea = sample_hills(16, 16, -9990, 0);
  sea[40] = -9999;
  EXPECT_EQ(read(stored_as<float>(sea), "a.r32").samples, sea);
}

TEST_F(ForeignHeights, TilesOfWebMapsGiveMetres) {
  const std::vector<float> land = sample_hills(32, 32, -20, 1500);
  for (const SampleType code : {SampleType::terrarium, SampleType::mapbox}) {
    Image tile(32, 32);
    for (size_t i = 0; i < land.size(); ++i) {
      const auto number =
          static_cast<uint32_t>(code == SampleType::mapbox ? (land[i] + 10000) * 10 : (land[i] + 32768) * 256);
      tile.pixels[i] = Rgba(number >> 16, number >> 8 & 255, number & 255, 255);
    }
    for (const SampleType told : {code, SampleType::guess}) {
      EXPECT_THAT(read(encode_png(tile, false), "a.png", told).samples, Pointwise(FloatNear(0.01F), land));
      EXPECT_EQ(report.warnings().empty(), told == code);
    }
  }
}

TEST_F(ForeignHeights, AnEsriGridIsReadHoweverItWasSaved) {
  for (const char* text : {"ncols 3\nnrows 2\ncellsize 30\n1.5 2 3\n4 -5 6\n",
                           "\xEF\xBB\xBFNROWS\t2\r\nNCOLS\t3\r\nNODATA_value -1\r\n\r\n 1,5 2\r\n3 4 −5 6e0"})
    EXPECT_THAT(read(to_bytes(text), "a.asc").samples, ElementsAre(1.5, 2, 3, 4, -5, 6)) << text;
  const Elevation placed =
      read(to_bytes("ncols 2\nnrows 2\nxllcorner 10\nyllcorner 60\ncellsize 0.01\nnodata_value 7\n1 1\n1 7"), "a.asc");
  EXPECT_NEAR(placed.degrees.value().north_west.y, 60.015, 1e-9);
  EXPECT_NEAR(placed.aspect, 0.5, 1e-3);
  EXPECT_EQ(placed.samples[3], 1);
  for (const auto& [rows, fault] : {std::pair("1 2 3\n4 5", "ends after 5"),
                                    {"1 2 3\n4 x 6", "a.asc:4: 'x'"},
                                    {"1 2\n3 4\n5 6", "swapped"},
                                    {"1 2 3\n4 5 6 7", "more than"},
                                    {"1 2.5 1,000\n4 5 6", "comma"}})
    EXPECT_THAT(error_of([&] { read(to_bytes(std::string("ncols 3\nnrows 2\n") + rows), "a.asc"); }), HasSubstr(fault));
}

TEST_F(ForeignHeights, PackedTilesAndOpenExr) {
  const Elevation tile = read(sample_gzip(), "N44W072.hgt.gz");
  EXPECT_THAT(tile.samples, ElementsAre(1, 2, 3, 4));
  EXPECT_EQ(tile.degrees.value().north_west, DVec2(-72, 45));
  EXPECT_THAT(
      read(encode_zip(std::vector<NewMember>{{"N44W072.hgt", {0, 1, 0, 2, 0, 3, 0, 4}}}), "N44W072.hgt.zip").samples,
      ElementsAre(1, 2, 3, 4));
  const std::vector<float> land = sample_hills(5, 3, -10, 900);
  EXPECT_EQ(read(sample_exr(5, 3, land), "a.exr").samples, land);
}

TEST_F(ForeignHeights, EveryTiffEndsNorthUp) {
  const std::array<std::vector<float>, 8> by_orientation{{{1, 2, 3, 4, 5, 6},
                                                          {3, 2, 1, 6, 5, 4},
                                                          {6, 5, 4, 3, 2, 1},
                                                          {4, 5, 6, 1, 2, 3},
                                                          {1, 4, 2, 5, 3, 6},
                                                          {4, 1, 5, 2, 6, 3},
                                                          {6, 3, 5, 2, 4, 1},
                                                          {3, 6, 2, 5, 1, 4}}};
  for (uint16_t tag = 1; tag <= 8; ++tag)
    EXPECT_EQ(read_tiff({{274, {tag}}}).samples, by_orientation.at(tag - 1)) << tag;
  const Elevation south_up =
      read_tiff({{34735, {1, 1, 0, 1, 1024, 0, 1, 2}}}, {{33550, {1, -1, 0}}, {33922, {0, 0, 0, 10, 40, 0}}});
  EXPECT_EQ(south_up.samples, by_orientation[3]);
  EXPECT_EQ(south_up.degrees.value().north_west, DVec2(10.5, 41.5));
  EXPECT_EQ(read_tiff({}, {{34264, {0, 30, 0, 0, 30, 0, 0, 0}}}).samples, by_orientation[7]);
  read_tiff({}, {{34264, {30, 10, 0, 0, 10, -30, 0, 0}}});
  EXPECT_THAT(warnings_of(report, "turned_grid"), HasSubstr("18.4 degrees"));
}

TEST_F(ForeignHeights, TiffsOfUnusualSamples) {
  const auto samples_of = [&](const SampleTiff& tiff) { return read(tiff.bytes(), "a.tif").samples; };
  EXPECT_THAT(samples_of({2, 2, {0, 0, 1, 0, 2, 0, 255, 255}, {{258, {16}}, {262, {0}}}}),
              ElementsAre(65535, 65534, 65533, 0));
  EXPECT_THAT(samples_of({2, 2, {0, 0x3C, 0, 0x40, 0, 0xC2, 0, 0x38}, {{258, {16}}, {339, {3}}}}),
              ElementsAre(1, 2, -3, 0.5));
  std::vector<uint16_t> palette(768);
  for (size_t i = 0; i < palette.size(); ++i) palette[i] = static_cast<uint16_t>(257 * (255 - i % 256));
  EXPECT_THAT(samples_of({2, 2, {0, 255, 255, 0}, {{258, {8}}, {262, {3}}, {320, palette}}}),
              ElementsAre(65535, 0, 0, 65535));
  EXPECT_THAT(samples_of({2, 2, {9, 0, 9, 0}, {{258, {16}}, {339, {2}}, {278, {1}}, {273, {8, 0}}, {279, {4, 0}}}}),
              testing::Each(9));
  EXPECT_THAT(warnings_of(report, "voids_filled"), HasSubstr("2 of 4"));
}

TEST_F(ForeignHeights, APictureAtTheLimitComesBack) {
  write("wide.png", {max_grid_side, 1}, 1);
  EXPECT_EQ(read_elevation(folder / "wide.png", std::nullopt, report).width, max_grid_side + 1);
}

TEST_F(ForeignHeights, TheCompanionOfAnotherPictureIsNoticed) {
  write("a.png", {16, 16}, 2);
  write("b.png", {16, 16}, 40);
  EXPECT_EQ(top_in_place_of("a.png", "a.png"), 2);
  EXPECT_TRUE(report.warnings().empty());
  EXPECT_EQ(top_in_place_of("a.png", "b.png"), 40);
  EXPECT_THAT(warnings_of(report, "stale_scale"), HasSubstr("belongs to another picture"));
  write("a.r16", {16, 16}, 2);
  write("b.r16", {16, 16}, 40, false);
  top_in_place_of("a.r16", "a.r16");
  EXPECT_TRUE(report.warnings().empty());
  top_in_place_of("a.r16", "b.r16");
  EXPECT_THAT(warnings_of(report, "stale_scale"), HasSubstr("looks nothing like"));
  write_file(folder / "c.png", encode_png(Image(40, 10), false));
  top_in_place_of("a.png", "c.png");
  EXPECT_THAT(warnings_of(report, "stale_scale"), HasSubstr("it is not used"));
}

TEST_F(ForeignHeights, AScaleFileWithNoneOfTheLaterKeysOpens) {
  write_file(folder / "a.r16", Bytes{0, 0, 0, 0, 255, 255, 255, 255});
  write_file(folder / "a.r16.scale.json",
             R"({"format": "orogen-height-scale", "version": 1, "cells": [1, 1], "black": -1, "white": 3})");
  EXPECT_THAT(read_elevation(folder / "a.r16", std::nullopt, report).samples, ElementsAre(-1, -1, 3, 3));
  EXPECT_TRUE(report.warnings().empty());
}

}  // namespace
}  // namespace orogen::test
