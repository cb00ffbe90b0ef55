#include "games/q3/scene/textures.h"

#include <bit>

#include "core/parallel.h"
#include "core/text.h"
#include "games/q3/cube.h"
#include "games/q3/scene/substitutes.h"
#include "image/decode.h"
#include "image/tga.h"

namespace orogen::q3 {
namespace {

// Quake 3 rounds each side down, and averages four point samples for each new pixel.
Image at_power_of_two(Image image) {
  const int width = static_cast<int>(std::bit_floor<unsigned>(image.width));
  const int height = static_cast<int>(std::bit_floor<unsigned>(image.height));
  if (width == image.width && height == image.height) return image;
  Image result(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      glm::ivec4 sum(0);
      for (const int down : {1, 3}) {
        for (const int across : {1, 3}) {
          sum += glm::ivec4(
              image.at((4 * x + across) * image.width / (4 * width), (4 * y + down) * image.height / (4 * height)));
        }
      }
      result.at(x, y) = Rgba(sum / 4);
    }
  }
  return result;
}

void turn_upside_down(Image& image) {
  for (int y = 0; y < image.height / 2; ++y) {
    std::swap_ranges(&image.at(0, y), &image.at(0, y) + image.width, &image.at(0, image.height - 1 - y));
  }
}

TextureRef plain_texture(std::string name, Rgba color) {
  return make_texture({.name = std::move(name), .image = Image(1, 1, color)});
}

}  // namespace

TextureRef Textures::image(const ImageUse& use, Sampling sampling) {
  if (!use.file) return stand_in_texture();
  // Quake 3 keeps one copy under each spelling of a name, so the first shader to ask decides how it is sampled.
  if (!rules_.qfusion) sampling = first_sampling_.try_emplace(use.name, sampling).first->second;
  TextureRef& known = images_[{*use.file, sampling}];
  if (!known) {
    const Wrap wrap = sampling.clamp ? Wrap::clamp : Wrap::repeat;
    auto texture = std::make_shared<Texture>(
        Texture{use.file->text(), data_.holder(*use.file)->name(), {}, wrap, wrap, sampling.mipmaps});
    pending_.push_back({texture, {*use.file}});
    known = texture;
  }
  return known;
}

TextureRef Textures::cube(std::span<const ImageUse* const> faces) {
  Request request;
  for (const ImageUse* face : faces) {
    if (face->file) request.files.push_back(*face->file);
  }
  if (request.files.size() != 6) return nullptr;
  TextureRef& known = cubes_[request.files[0]];
  if (!known) {
    request.sky_layout = &sides_named(faces[0]->name) == &sky_sides;
    request.texture = std::make_shared<Texture>(Texture{.name = request.files[0].text(),
                                                        .source = data_.holder(request.files[0])->name(),
                                                        .wrap_u = Wrap::clamp,
                                                        .wrap_v = Wrap::clamp,
                                                        .cube = true});
    known = request.texture;
    pending_.push_back(std::move(request));
  }
  return known;
}

Image Textures::load(const GamePath& file) const {
  const File found = data_.find(file).value_or(File{{}, file.text()});
  Image image = decode_image(found.bytes, found.name);
  if (rules_.qfusion) return image;
  // Quake 3 takes every TGA to start with its bottom row.
  if (image_format(found.bytes) == ImageFormat::tga && tga_is_top_down(found.bytes)) turn_upside_down(image);
  return at_power_of_two(std::move(image));
}

Image Textures::load_cube(const Request& request) const {
  constexpr int largest_side = 2048;
  Image strip;
  for (int i = 0; i < 6; ++i) {
    const Image loaded = load(request.files[i]);
    if (i == 0) strip = Image(std::min(loaded.width, largest_side), 6 * std::min(loaded.width, largest_side));
    const int side = strip.width;
    const Image face = resized(loaded, side, side);
    const CubeSide& from = (request.sky_layout ? sky_sides : axis_sides)[i];
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const Vec2 at = from.uv(axis_sides[i].direction((Vec2(x, y) + 0.5F) / Vec2(side))) * Vec2(side);
        strip.at(x, i * side + y) = face.at(floor_within(at.x, 0, side - 1), floor_within(at.y, 0, side - 1));
      }
    }
  }
  return strip;
}

void Textures::decode(Report& report) {
  std::vector<std::string> failures(pending_.size());
  std::atomic<size_t> done = 0;
  parallel_for(pending_.size(), [&](size_t i) {
    Texture& texture = *pending_[i].texture;
    try {
      texture.image = texture.cube ? load_cube(pending_[i]) : load(pending_[i].files[0]);
    } catch (const Error& error) {
      failures[i] = error.what();
      texture.image = texture.cube ? Image(1, 6) : stand_in_texture()->image;
    }
    report.progress("Reading textures", static_cast<double>(++done) / static_cast<double>(pending_.size()));
  });
  for (const std::string& failure : failures) {
    if (!failure.empty()) warn(report, "bad_texture", "{}; the stand-in is drawn", failure);
  }
  pending_.clear();
}

TextureRef stand_in_texture() {
  static const TextureRef texture = [] {
    Image image(16, 16, Rgba(255));
    paste(image, Image(14, 14, Rgba(32)), 1, 1);
    return make_texture({.name = "built-in/stand-in", .image = image});
  }();
  return texture;
}

TextureRef built_in_texture(std::string_view name) {
  static const TextureRef black = plain_texture("built-in/black", {0, 0, 0, 255});
  static const TextureRef grey = plain_texture("built-in/grey", {127, 127, 127, 255});
  static const TextureRef flat = plain_texture("built-in/flat-normal", {128, 128, 255, 255});
  if (name.empty()) return nullptr;
  const std::string word = to_lower(name.substr(1));
  if (word.starts_with("black")) return black;
  if (word.starts_with("grey")) return grey;
  return word.starts_with("blankbump") ? flat : substitute_texture(name);
}

}  // namespace orogen::q3
