#include "image/webp.h"

#include <webp/decode.h>

namespace orogen {

bool is_webp(ByteView bytes) {
  return bytes.size() >= 12 && as_text(bytes).starts_with("RIFF") && as_text(bytes).substr(8, 4) == "WEBP";
}

Image decode_webp(ByteView bytes, std::string_view name) {
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(bytes.data(), bytes.size(), &features) != VP8_STATUS_OK)
    fail(ErrorCode::bad_file, "{}: damaged WebP: its header cannot be read", name);
  if (features.has_animation != 0) fail(ErrorCode::unsupported, "{}: an animated WebP is not read", name);
  check_image_size(features.width, features.height, name);
  Image image(features.width, features.height);
  if (WebPDecodeRGBAInto(bytes.data(), bytes.size(), &image.pixels[0].r, image.pixels.size() * sizeof(Rgba),
                         image.width * static_cast<int>(sizeof(Rgba))) == nullptr)
    fail(ErrorCode::bad_file, "{}: damaged WebP: its pixels are cut short or cannot be read", name);
  return image;
}

}  // namespace orogen
