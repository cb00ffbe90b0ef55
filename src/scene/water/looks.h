// Which surfaces the engine draws as water, and how each absorbs light.
#pragma once

#include <map>
#include <span>

#include "orogen/report.h"
#include "scene/material.h"

namespace orogen::water {

enum class Profile { usual, clear, deep };

struct Look {
  LiquidKind kind = LiquidKind::water;
  Vec3 color{0};       // Of a deep body, in full light.
  Vec3 absorption{0};  // For each Quake unit that light travels.
  TextureRef environment;
  // What keeps the look that a map's author gave it.
  Vec3 glow{0};      // Light that it adds however shallow it is.
  Vec3 tint{1};      // Multiplies what is seen through it.
  Vec3 bed_gain{0};  // The bed is brightened by this many times itself.
  float murk = 1;    // Multiplies the absorption.
};
Look with_own_look(Look look, const Liquid::OwnLook& own);
Look look_of(const Liquid& liquid, Profile profile);
// What a liquid of this kind is like when nothing more is known.
Liquid usual_liquid(LiquidKind kind);

// Exact names, in any case and with either slash; docs/water.md gives the file's format.
class Overrides {
 public:
  static constexpr int version = 1;

  Overrides() = default;
  // A bad line is a warning, and is skipped.
  Overrides(std::string_view text, std::string_view file_name, Report& report);

  // Empty for a surface that keeps its own material.
  [[nodiscard]] std::optional<Look> look(const Material& material) const;

  // `names` are those of the materials that there are.
  void warn_of_unmatched(std::span<const std::string> names, Report& report) const;

 private:
  struct Entry {
    std::string place;  // "file:line"
    bool include = true;
    std::optional<LiquidKind> kind;
    Profile profile = Profile::usual;
  };
  std::map<std::string, Entry> entries_;
};

}  // namespace orogen::water
