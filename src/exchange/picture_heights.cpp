#include "exchange/picture_heights.h"

#include "exchange/repair.h"
#include "exchange/sample_types.h"
#include "image/decode.h"

namespace orogen {
namespace {

// Red is the highest byte.
double number_spelt(Rgba pixel) { return pixel.r * 65536.0 + pixel.g * 256.0 + pixel.b; }

Elevation decode_colors(const Image& image, SampleType code) {
  Elevation result{image.width, image.height};
  result.unit = code == SampleType::guess ? "levels" : "metres";
  result.samples.reserve(image.pixels.size());
  for (const Rgba pixel : image.pixels) {
    const double number = number_spelt(pixel);
    const double height = code == SampleType::terrarium ? number / 256 - 32768
                          : code == SampleType::mapbox  ? number / 10 - 10000
                                                        : number / 256;
    result.samples.push_back(pixel.a == 0 ? infinity : static_cast<float>(height));
  }
  return result;
}

// The code under which every pixel lies between the deepest sea and the highest peak, or `guess`.
SampleType code_of_earth(const Image& image) {
  const auto reds_within = [&](int low, int high) {
    return std::ranges::all_of(image.pixels,
                               [&](Rgba pixel) { return pixel.a == 0 || (pixel.r >= low && pixel.r <= high); });
  };
  return reds_within(0, 2) ? SampleType::mapbox : reds_within(84, 162) ? SampleType::terrarium : SampleType::guess;
}

Elevation heights_of_grey(const GreyImage& image, const std::string& name, Report& report) {
  if (image.was_color) {
    warn(report, "color_heights",
         "{} is a colour picture; its brightness (Rec. 601 luma) was read as height. A tile of a web map needs "
         "--input-type terrarium or mapbox",
         name);
  }
  Elevation result{image.width, image.height, {image.samples.begin(), image.samples.end()}};
  result.step = image.bit_depth <= 8 ? 257 : 1;
  result.unit = "levels";
  if (const auto text = image.text.find("orogen-height-scale"); text != image.text.end())
    result.scale = decode_scale(text->second, name);
  return result;
}

// The low bytes of a number wrap round again and again, which makes its brightness noise.
std::optional<Elevation> as_guessed_code(const Image& image, const GreyImage& grey, const std::string& name,
                                         Report& report) {
  if (!grey.was_color) return std::nullopt;
  const double as_number =
      roughness(image.width, image.height, [&](size_t i) { return number_spelt(image.pixels[i]); });
  const double as_brightness = roughness(image.width, image.height, [&](size_t i) { return grey.samples[i]; });
  if (as_number * 3 >= as_brightness) return std::nullopt;
  const SampleType code = code_of_earth(image);
  warn(report, "guessed_type", "{}: its colours spell numbers, so it was read as {}; --input-type says for certain",
       name, code == SampleType::guess ? "levels with red as their high byte" : to_string(code));
  return decode_colors(image, code);
}

}  // namespace

Elevation heights_of_image(const Image& image, const std::string& name, SampleType type, Report& report) {
  if (is_color_code(type)) return decode_colors(image, type);
  const GreyImage grey = to_grey(image);
  std::optional<Elevation> coded = as_guessed_code(image, grey, name, report);
  return coded ? std::move(*coded) : heights_of_grey(grey, name, report);
}

Elevation decode_picture(ByteView bytes, const std::string& name, SampleType type, Report& report) {
  if (is_color_code(type)) return decode_colors(decode_image(bytes, name), type);
  const GreyImage grey = decode_grey(bytes, name);
  std::optional<Elevation> coded;
  if (grey.was_color && grey.bit_depth <= 8) coded = as_guessed_code(decode_image(bytes, name), grey, name, report);
  return coded ? std::move(*coded) : heights_of_grey(grey, name, report);
}

}  // namespace orogen
