// The formats behind decode_image and decode_grey.
#include "image/decode.h"
#include "image/jpeg.h"
#include "image/png.h"
#include "image/tga.h"
#include "target.h"

namespace orogen::fuzz {
namespace {

std::vector<Bytes> classic_image_seeds() {
  const Image image(5, 3, {10, 200, 30, 99});
  Writer ktx;
  ktx.tag("\xABKTX 11\xBB\r\n\x1A\n");
  ktx.array(std::array<uint32_t, 16>{0x04030201, 0, 1, 0, 0x8D64, 0x1907, 3, 4, 0, 0, 1, 1, 0, 8, 0x02234281, 77});
  Writer bmp;
  bmp.tag("BM");
  bmp.array(std::array<uint32_t, 14>{58, 0, 54, 40, 1, 1, 0x180001, 0, 4, 0, 0, 0, 0, 0x010203});
  Bytes pcx{0x0A, 5, 1, 8};
  pcx.resize(131, 0);
  pcx[65] = 3;
  pcx[66] = 1;
  const Bytes runs{0, 0, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 8, 0x20, 0x82, 50, 0, 90};
  return {encode_png(image, true),
          encode_grey_png({2, 1, {1, 999}}),
          encode_jpeg(image, 50),
          encode_tga(image, true),
          runs,
          ktx.take(),
          bmp.take(),
          pcx,
          {82, 73, 70, 70, 30, 0, 0, 0,  87,  69, 66, 80,  86,  80,  56,  76,  17,  0, 0,
           0,  47, 1,  64, 0,  0, 7, 80, 178, 34, 23, 165, 255, 129, 136, 232, 127, 0, 0}};
}

const Registration classic_image_target({"image", [](ByteView bytes) { decode_grey(bytes, "image"); },
                                         classic_image_seeds});

}  // namespace
}  // namespace orogen::fuzz
