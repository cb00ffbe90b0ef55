#include "image/decode.h"

#include "image/blp.h"
#include "image/bmp.h"
#include "image/dds.h"
#include "image/jpeg.h"
#include "image/ktx.h"
#include "image/pcx.h"
#include "image/png.h"
#include "image/tga.h"
#include "image/webp.h"

namespace orogen {

ImageFormat image_format(ByteView bytes) {
  const std::string_view head = as_text(bytes);
  if (head.starts_with("\x89PNG")) return ImageFormat::png;
  if (head.starts_with("\xFF\xD8\xFF")) return ImageFormat::jpeg;
  if (head.starts_with("\xABKTX 11")) return ImageFormat::ktx;
  if (head.starts_with("BLP1") || head.starts_with("BLP2")) return ImageFormat::blp;
  if (head.starts_with("DDS ")) return ImageFormat::dds;
  if (head.starts_with("BM")) return ImageFormat::bmp;
  if (is_webp(bytes)) return ImageFormat::webp;
  if (is_tga(bytes)) return ImageFormat::tga;
  if (is_pcx(bytes)) return ImageFormat::pcx;
  return ImageFormat::unknown;
}

Image decode_image(ByteView bytes, std::string_view name) {
  switch (image_format(bytes)) {
    case ImageFormat::png: return decode_png(bytes, name);
    case ImageFormat::jpeg: return decode_jpeg(bytes, name);
    case ImageFormat::tga: return decode_tga(bytes, name);
    case ImageFormat::bmp: return decode_bmp(bytes, name);
    case ImageFormat::pcx: return decode_pcx(bytes, name);
    case ImageFormat::ktx: return decode_ktx(bytes, name);
    case ImageFormat::blp: return decode_blp(bytes, name);
    case ImageFormat::dds: return decode_dds(bytes, name);
    case ImageFormat::webp: return decode_webp(bytes, name);
    case ImageFormat::unknown: break;
  }
  if (as_text(bytes).starts_with("version https://git-lfs"))
    fail(ErrorCode::bad_file, "{}: a Git LFS pointer was packed in place of the image", name);
  fail(ErrorCode::bad_file, "{}: not a PNG, JPEG, TGA, BMP, PCX, KTX, BLP, DDS or WebP image", name);
}

GreyImage decode_grey(ByteView bytes, std::string_view name) {
  return image_format(bytes) == ImageFormat::png ? decode_grey_png(bytes, name) : to_grey(decode_image(bytes, name));
}

}  // namespace orogen
