// The shaders and images of a new map. Each is added when it is first asked for.
#pragma once

#include <map>

#include "games/q3/create/sunlight.h"
#include "vfs/archive.h"

namespace orogen::q3 {

class Look {
 public:
  // A source's shaders also tell the editor and q3map2 what to do.
  enum class Use { compiled, source };

  // `shaders` is the BSP's list, which the methods below return places in.
  Look(std::string map_name, std::vector<BspShader>& shaders, Use use = Use::compiled)
      : map_name_(std::move(map_name)), shaders_(shaders), use_(use) {}

  // Vertex alpha blends `upper` over `lower`, unless they are the same.
  int32_t ground(SurfaceClass lower, SurfaceClass upper);
  // A third class where three meet in one triangle, blended over it by vertex alpha.
  int32_t patch_of(SurfaceClass kind);
  int32_t liquid(LiquidKind kind);
  int32_t sky();
  // It is not solid, so that nothing takes it for ground; `obstacle` is what its brush is made of.
  int32_t prop(const Prop& prop);
  int32_t obstacle();
  // For a source: the unseen sides of a liquid's brush, and a brush in which blended ground shows its lower surface.
  int32_t liquid_body(LiquidKind kind);
  int32_t fading_volume();

  // As a .map names it.
  [[nodiscard]] std::string short_name(int32_t shader) const;

  // The script and its images, and a level shot.
  [[nodiscard]] std::vector<NewMember> files(const Land& land, const Sunlight& sunlight) const;

 private:
  template <class Body>
  int32_t shader(std::string_view name, uint32_t surface_flags, uint32_t contents, const Body& body);
  std::string ground_image(SurfaceClass kind);
  // Nothing for a compiled map.
  [[nodiscard]] std::string for_tools(std::string_view image, std::string_view directives) const;
  std::string see_through_tool();

  std::string map_name_;
  std::vector<BspShader>& shaders_;
  Use use_;
  std::map<std::string, int32_t, std::less<>> known_;
  std::string script_;
  std::map<std::string, std::function<Image()>> images_;
};

}  // namespace orogen::q3
