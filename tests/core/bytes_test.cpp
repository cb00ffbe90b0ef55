#include "core/bytes.h"

#include "support/support.h"

namespace orogen::test {

TEST(Bytes, WhatIsWrittenReadsBack) {
  Writer writer;
  writer.tag("W3E!");
  writer.u32(0);
  writer.c_string("name");
  writer.padded_string("too long", 4);
  writer.f32(1.5F);
  writer.patch<uint32_t>(4, 11);
  const Bytes bytes = writer.take();

  Reader reader(bytes, "file");
  EXPECT_EQ(reader.tag(), "W3E!");
  EXPECT_EQ(reader.u32(), 11U);
  EXPECT_EQ(reader.c_string(), "name");
  EXPECT_EQ(reader.padded_string(4), "too");
  EXPECT_EQ(reader.f32(), 1.5F);
  EXPECT_TRUE(reader.at_end());
}

TEST(Bytes, ErrorsOfANarrowedReaderGiveFileOffsets) {
  const Bytes bytes(64);
  Reader chunk = Reader(bytes, "war3map.w3e").at(0x2d, 12);
  EXPECT_EQ(error_of([&] { chunk.array<uint8_t>(4225, "corners"); }),
            "war3map.w3e at 0x2d: 4225 corners declared, 12 present");
  EXPECT_THAT(error_of([&] { chunk.array<uint8_t>(-1, "corners"); }), HasSubstr("-1 corners"));
  EXPECT_THAT(error_of([&] { chunk.skip(13); }), HasSubstr("13 bytes needed, 12 left"));
}

}  // namespace orogen::test
