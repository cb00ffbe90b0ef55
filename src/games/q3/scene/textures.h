// Textures as the engine would upload them. They are handed out empty and filled all at once, in parallel.
#pragma once

#include <map>

#include "games/q3/shader.h"
#include "scene/texture.h"

namespace orogen::q3 {

struct Sampling {
  bool clamp = false;
  bool mipmaps = true;
  auto operator<=>(const Sampling&) const = default;
};

class Textures {
 public:
  Textures(const Vfs& data, const Rules& rules) : data_(data), rules_(rules) {}

  // The stand-in, if the image is missing.
  TextureRef image(const ImageUse& use, Sampling sampling);
  // Null unless all six faces exist.
  TextureRef cube(std::span<const ImageUse* const> faces);
  // Fills every texture handed out so far. An image that cannot be read is a warning, and looks like the stand-in.
  void decode(Report& report);

 private:
  struct Request {
    std::shared_ptr<Texture> texture;
    std::vector<GamePath> files;
    bool sky_layout = false;
  };
  [[nodiscard]] Image load(const GamePath& file) const;
  [[nodiscard]] Image load_cube(const Request& request) const;

  const Vfs& data_;
  Rules rules_;
  std::map<std::string, Sampling> first_sampling_;
  std::map<std::pair<GamePath, Sampling>, TextureRef> images_;
  std::map<GamePath, TextureRef> cubes_;
  std::vector<Request> pending_;
};

// A dark square with a white border.
TextureRef stand_in_texture();
// `$blackimage` and the like. Null for white.
TextureRef built_in_texture(std::string_view name);

}  // namespace orogen::q3
