#include "image/decode.h"
#include "image/jpeg.h"
#include "image/png.h"
#include "image/tga.h"
#include "support/support.h"

namespace orogen::test {
namespace {

Image gradient_picture() {
  Image image(13, 7);
  for (int y = 0; y < 7; ++y) {
    for (int x = 0; x < 13; ++x) image.at(x, y) = Rgba(x * 9, y * 11, 200, x + y);
  }
  return image;
}

}  // namespace

TEST(ImageFormats, LosslessOnesReadBack) {
  const Image image = gradient_picture();
  EXPECT_EQ(decode_image(encode_png(image, true), "a").pixels, image.pixels);
  EXPECT_EQ(decode_image(encode_tga(image, true), "a").pixels, image.pixels);
  EXPECT_EQ(decode_image(encode_png(image, false), "a").at(2, 1), Rgba(18, 11, 200, 255));
  EXPECT_EQ(decode_image(encode_tga(image, false), "a").at(2, 1), Rgba(18, 11, 200, 255));
  EXPECT_NEAR(decode_image(encode_jpeg(image, 95), "a").at(10, 1).r, 90, 3);
}

TEST(ImageFormats, GreyKeepsSixteenBitsAndText) {
  const GreyImage grey{3, 2, {0, 1, 258, 40000, 65534, 65535}, 16, false, {{"scale", "1 2"}}};
  const GreyImage back = decode_grey(encode_grey_png(grey), "a");
  EXPECT_EQ(back.samples, grey.samples);
  EXPECT_EQ(back.text, grey.text);
  EXPECT_FALSE(back.was_color);
  const GreyImage color = decode_grey(encode_png(gradient_picture(), false), "a");
  EXPECT_TRUE(color.was_color);
  EXPECT_EQ(color.bit_depth, 8);
}

TEST(ImageFormats, RunLengthTgaFromTheTop) {
  const Bytes file{0, 0, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 8, 0x20, 0x82, 50, 0, 90};
  EXPECT_TRUE(tga_is_top_down(file));
  EXPECT_EQ(decode_image(file, "a").at(0, 1), Rgba(50, 50, 50, 255));
  EXPECT_EQ(decode_image(file, "a").at(1, 1), Rgba(90, 90, 90, 255));
}

TEST(ImageFormats, PalettedPcx) {
  Bytes file{0x0A, 5, 1, 8, 0, 0, 0, 0, 2, 0, 0, 0};
  file.resize(128);
  file[65] = 1;
  file[66] = 4;
  file.insert(file.end(), {0xC2, 0, 1, 0, 12, 1, 2, 3, 4, 5, 6});
  file.resize(file.size() + 762);
  EXPECT_EQ(decode_image(file, "a").pixels, (std::vector<Rgba>{{1, 2, 3, 255}, {1, 2, 3, 255}, {4, 5, 6, 255}}));
}

TEST(ImageFormats, BmpFromTheBottom) {
  Writer file;
  file.tag("BM");
  file.array(std::array<uint32_t, 15>{62, 0, 54, 40, 1, 2, 0x180001, 0, 8, 0, 0, 0, 0, 0x010203, 0x040506});
  EXPECT_EQ(decode_image(file.take(), "a").pixels, (std::vector<Rgba>{{4, 5, 6, 255}, {1, 2, 3, 255}}));
}

TEST(ImageFormats, Etc1InKtx) {
  Writer file;
  file.tag("\xABKTX 11\xBB\r\n\x1A\n");
  file.array(std::array<uint32_t, 14>{0x04030201, 0, 1, 0, 0x8D64, 0x1907, 4, 4, 0, 0, 1, 1, 0, 8});
  file.array(Bytes{0x81, 0x42, 0x23, 0x04, 0, 1, 0, 1});
  const Image image = decode_image(file.take(), "a");
  EXPECT_EQ(image.at(0, 0), Rgba(128, 60, 26, 255));
  EXPECT_EQ(image.at(1, 0), Rgba(138, 70, 36, 255));
  EXPECT_EQ(image.at(3, 3), Rgba(22, 39, 56, 255));
}

TEST(ImageFormats, SizesAreCheckedFirst) {
  Bytes png = encode_png(gradient_picture(), false);
  png[17] = 1;
  EXPECT_THAT(error_of([&] { decode_image(png, "big.png"); }), HasSubstr("16384"));
  Bytes tga = encode_tga(gradient_picture(), false);
  tga[13] = tga[15] = 0x3F;
  EXPECT_THAT(error_of([&] { decode_image(tga, "cut.tga"); }), HasSubstr("cut.tga"));
}

}  // namespace orogen::test
