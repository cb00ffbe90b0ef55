#include "render/stage_source.h"

#include <fmt/format.h>

#include "render/meshes.h"

namespace orogen {
namespace {

template <class T>
T channel_scale(const Channel<T>& channel, double seconds) {
  return channel.scale * (channel.wave ? saturate(channel.wave->at(seconds)) : 1.0F);
}

template <class T>
bool is_plain(const Channel<T>& channel) {
  return !channel.wave && channel.scale == T(1);
}

// Some whole turns are kept, since the sign of the sum with a vertex's own phase decides how it is rounded.
float wave_turns(const Wave& wave, double seconds) {
  return static_cast<float>(std::fmod(wave.phase + seconds * wave.frequency, 256));
}

std::string_view factor_text(BlendFactor factor) {
  constexpr std::array texts{"0.0", "1.0", "s.rgb", "(1.0 - s.rgb)", "s.a", "(1.0 - s.a)", "c.rgb", "(1.0 - c.rgb)"};
  return texts[static_cast<size_t>(factor)];
}

// Maps of plain walls are common, and sampling is most of what a software rasteriser does.
std::optional<Vec4> sole_color(const TextureRef& texture) {
  if (!texture || texture->image.pixels.empty()) return Vec4(1);
  const std::vector<Rgba>& pixels = texture->image.pixels;
  return std::ranges::adjacent_find(pixels, std::not_equal_to()) == pixels.end() ? std::optional(to_color(pixels[0]))
                                                                                 : std::nullopt;
}

// In the fragment code, `s` is the stage's colour and `c` the pass's so far.
class PassWriter {
 public:
  explicit PassWriter(const FoldedStages& fold) : fold_(fold) {}

  Pass write() && {
    for (const Deform& deform : fold_.material.deforms) write_deform(deform);
    if (fold_.material.fog && !fold_.variant.depth_only) write_fog_ray(*fold_.material.fog);
    const bool sunlit = !fold_.variant.depth_only && std::ranges::any_of(fold_.stages, &Stage::sunlit);
    if (sunlit) fragment_ += "Sunlight sun = sunlight();\n";
    for (const Stage& stage : fold_.stages) write_stage(stage);
    write_ending();
    pass_.source = fmt::format(
        "{}#include \"stage.glsl\"\nuniform vec4 u_parameters[{}];\n{}#ifdef VERTEX\nvoid main() {{\n"
        "Vertex v = fetch_vertex();\n{}emit_vertex(v);\n}}\n#else\nvoid main() {{\nvec4 s, c;\n{}out_color = "
        "c;\n}}\n#endif\n",
        fold_.variant.defines(), std::max<size_t>(pass_.parameters.size(), 1), declarations_, vertex_, fragment_);
    return std::move(pass_);
  }

 private:
  std::string constant(const Vec4& value) {
    pass_.parameters.push_back(value);
    return fmt::format("u_parameters[{}]", pass_.parameters.size() - 1);
  }

  template <class ValueAt>
  std::string animated(ValueAt value_at) {
    pass_.motions.push_back({pass_.parameters.size(), [=](double seconds, Vec4* slot) { *slot = value_at(seconds); }});
    return constant(Vec4(0));
  }

  std::string varying(std::string_view type, std::string_view value) {
    for (const auto& [known, name] : varyings_) {
      if (known == value) return name;
    }
    std::string name = fmt::format("v_{}", varyings_.size());
    varyings_.emplace_back(value, name);
    declarations_ += fmt::format("VARYING {} {};\n", type, name);
    vertex_ += fmt::format("{} = {};\n", name, value);
    return name;
  }

  // The GLSL that samples a texture at coordinates which the vertex stage works out.
  std::string sample(const TextureRef& texture, const std::string& coords, const Stage* animation = nullptr) {
    if (animation == nullptr || animation->frames.size() == 1) {
      if (const std::optional<Vec4> color = sole_color(texture)) return constant(*color);
    }
    const std::string name = fmt::format("u_texture{}", pass_.samplers.size());
    pass_.samplers.push_back({name, &texture, animation});
    const bool cube = texture && texture->cube;
    const bool atlas = texture && texture->is_atlas();
    declarations_ += fmt::format("uniform sampler{} {};\n", cube ? "Cube" : atlas ? "2DArray" : "2D", name);
    const std::string at = atlas ? varying("vec3", fmt::format("atlas_cell({}, {}.xy)", coords,
                                                               constant({texture->columns, texture->rows, 0, 0})))
                                 : varying(cube ? "vec3" : "vec2", coords);
    return fmt::format("texture({}, {})", name, at);
  }

  void write_deform(const Deform& deform) {
    using Kind = Deform::Kind;
    const Wave wave = deform.wave;
    const float spread = deform.spread;
    const auto packed = [&](auto phase_at) {
      return animated([=](double t) { return Vec4(wave.base, wave.amplitude, phase_at(t), spread); });
    };
    switch (deform.kind) {
      case Kind::wave:
        vertex_ += fmt::format("deform_wave(v, {}, {});\n", static_cast<int>(wave.shape),
                               packed([=](double t) { return wave_turns(wave, t); }));
        break;
      case Kind::bulge:
        vertex_ += fmt::format("deform_bulge(v, {});\n",
                               packed([=](double t) { return std::fmod(t * wave.frequency, 2.0 * pi); }));
        break;
      case Kind::move:
        vertex_ += fmt::format("v.position += {}.xyz;\n",
                               animated([deform](double t) { return Vec4(deform.direction * deform.wave.at(t), 0); }));
        break;
      case Kind::normal:
        vertex_ += fmt::format("deform_normal(v, {});\n",
                               packed([=](double t) { return std::fmod(t * wave.frequency, 256); }));
        break;
      case Kind::billboard: vertex_ += "deform_billboard(v);\n"; break;
      case Kind::axial_billboard: vertex_ += "deform_axial_billboard(v);\n"; break;
    }
  }

  std::string source_coords(const CoordSource& coords, bool cube) {
    using Kind = CoordSource::Kind;
    if (cube) {
      return coords.kind == Kind::normal ? "v.normal"
             : coords.kind == Kind::view ? "v.position - v.eye"
                                         : "mirrored_view(v)";
    }
    if (coords.kind == Kind::uv_set) return fmt::format("a_uv{}", std::clamp(coords.uv_set, 0, max_uv_sets - 1));
    if (coords.kind != Kind::planar) return "environment_coords(v)";
    const std::string s_axis = constant(Vec4(coords.s_axis, 0));
    return fmt::format("vec2(dot(v.position, {}.xyz), dot(v.position, {}.xyz))", s_axis,
                       constant(Vec4(coords.t_axis, 0)));
  }

  // Each run of affine motions becomes one matrix.
  std::string moved_coords(std::string coords, std::span<const CoordMotion> motions) {
    const auto is_turbulence = [](const CoordMotion& motion) { return motion.kind == CoordMotion::Kind::turbulence; };
    while (!motions.empty()) {
      const std::span run = motions.first(std::ranges::find_if(motions, is_turbulence) - motions.begin());
      if (run.empty()) {
        const Wave wave = motions[0].wave;
        coords = fmt::format("turbulence({}, v, {})", coords,
                             animated([=](double t) { return Vec4(wave.amplitude, wave_turns(wave, t), 0, 0); }));
      } else {
        pass_.motions.push_back({pass_.parameters.size(), [run](double seconds, Vec4* rows) {
                                   glm::mat3 all(1);
                                   for (const CoordMotion& motion : run)
                                     all = glm::mat3(motion_matrix(motion, seconds)) * all;
                                   for (int i = 0; i < 2; ++i) rows[i] = Vec4(all[0][i], all[1][i], all[2][i], 0);
                                 }});
        const std::string first_row = constant(Vec4(0));
        coords = fmt::format("affine({}, {}, {})", coords, first_row, constant(Vec4(0)));
      }
      motions = motions.subspan(std::max<size_t>(run.size(), 1));
    }
    return coords;
  }

  template <class T>
  std::string channel_text(const Channel<T>& channel, std::string_view components) {
    using Kind = typename Channel<T>::Kind;
    switch (channel.kind) {
      case Kind::vertex: return fmt::format("a_color.{}", components);
      case Kind::one_minus_vertex: return fmt::format("1.0 - a_color.{}", components);
      case Kind::specular: return fmt::format("specular(v, {}.xyz)", constant(Vec4(channel.light_position, 0)));
      case Kind::distance:
        return fmt::format("ramp(v, {})",
                           constant({channel.ramp.near, 1 / std::max(channel.ramp.far - channel.ramp.near, 1e-3F),
                                     channel.ramp.near_value, channel.ramp.far_value}));
      default: return "1.0";
    }
  }

  // What multiplies the stage's texture, or nothing.
  std::string color_text(const Stage& stage) {
    const bool fades = stage.fog_fade != FogFade::none && !fog_color_.empty();
    const bool varies =
        stage.color.kind != ColorSource::Kind::one || stage.alpha.kind != AlphaSource::Kind::one || fades;
    const bool scaled = !is_plain(stage.color) || !is_plain(stage.alpha);
    std::string scale = !scaled ? "" : animated([&stage](double t) {
      return Vec4(channel_scale(stage.color, t), channel_scale(stage.alpha, t));
    });
    if (!varies) return scale;
    const std::string color = channel_text(stage.color, "rgb");
    std::string value = fmt::format("vec4(vec3({}), {})", color, channel_text(stage.alpha, "a"));
    if (scaled) value += " * " + scale;
    if (fades) {
      constexpr std::array faded{"", "1, 1, 1, 0", "0, 0, 0, 1", "1"};
      value += fmt::format(" * (1.0 - vec4({}) * fog_at_vertex(fog_ray))", faded[static_cast<size_t>(stage.fog_fade)]);
    }
    return varying("vec4", value);
  }

  void write_baked_light(const BakedLight& light, const std::string& coords) {
    fragment_ += "{ vec3 light = vec3(0.0), heading = vec3(0.0), plain = normalize(v_normal), normal = plain;\n";
    if (light.normal_map) {
      const std::string bump = sample(light.normal_map, coords);
      fragment_ += fmt::format("normal = bumped_normal(plain, {}, {}.rgb);\n", varying("vec2", coords), bump);
    }
    const auto add_light = [&](const std::string& color, const std::string& direction, const std::string& level) {
      fragment_ += fmt::format("add_light(light, heading, normal, {}, {}, {}.x);\n", color, direction, level);
    };
    if (light.lightmaps.empty()) add_light(varying("vec3", "a_color.rgb"), "plain", constant(Vec4(light.light_scale)));
    for (size_t i = 0; i < std::min<size_t>(light.lightmaps.size(), max_uv_sets - 1); ++i) {
      const Lightmap& lightmap = light.lightmaps[i];
      const std::string at = fmt::format("a_uv{}", i + 1);
      const std::string color = sample(lightmap.colors, at) + ".rgb";
      const std::string direction =
          lightmap.directions ? fmt::format("normalize({}.rgb - 0.5)", sample(lightmap.directions, at)) : "plain";
      add_light(color, direction, animated([&](double t) { return Vec4(light.light_scale * lightmap.level_at(t)); }));
    }
    if (light.gloss_map) {
      const std::string gloss = sample(light.gloss_map, coords);
      fragment_ += fmt::format("light += {}.rgb * gloss(normal, heading, {});\n", gloss,
                               constant({light.gloss_intensity, light.gloss_exponent, 0, 0}));
    }
    fragment_ += "s.rgb *= light; }\n";
  }

  void write_decals(const BakedLight& light, const std::string& coords, const std::string& tint) {
    for (const TextureRef& decal : light.decals) {
      if (!decal) continue;
      const bool opaque = std::ranges::all_of(decal->image.pixels, [](Rgba pixel) { return pixel.a == 255; });
      fragment_ += fmt::format("{{ vec4 d = {} * {}; s.rgb = {}; }}\n", sample(decal, coords), tint,
                               opaque ? "s.rgb + d.rgb" : "mix(s.rgb, d.rgb, d.a)");
    }
    fragment_ += fmt::format("s.a *= {}.a;\n", tint);
  }

  void write_fringe(const Fringe& fringe, const std::string& coords) {
    const std::string look = constant({0.5F / fringe.softness, fringe.shadow, fringe.cells, 0});
    const std::string shares = varying("vec3", fmt::format("fringe_shares({}, {}.z)", coords, look));
    fragment_ += fmt::format("s = fringed(s, {}, {}.xy);\n", shares, look);
  }

  void write_side(const Stage& stage) {
    const std::string name = fmt::format("u_texture{}", pass_.samplers.size());
    pass_.samplers.push_back({name, &stage.side});
    declarations_ += fmt::format("uniform sampler2D {};\n", name);
    fragment_ += fmt::format("s.rgb = mix(s.rgb, from_side({}, {}.x, sun.normal).rgb, side_share(sun.normal));\n", name,
                             constant(Vec4(stage.side_repeats)));
  }

  void write_stage(const Stage& stage) {
    const bool textured = !stage.frames.empty() && stage.frames[0];
    const bool cube = textured && stage.frames[0]->cube;
    std::string coords = source_coords(stage.coords, cube);
    if (!cube) coords = moved_coords(std::move(coords), stage.motions);
    fragment_ += fmt::format("s = {};\n", textured ? sample(stage.frames[0], coords, &stage) : "vec4(1.0)");
    const bool shaded = !fold_.variant.depth_only;
    if (stage.fringe) write_fringe(*stage.fringe, coords);
    if (shaded && stage.sunlit && stage.side) write_side(stage);
    const bool baked = shaded && stage.baked_light && !cube;
    if (baked) write_baked_light(*stage.baked_light, coords);
    const bool sparkles = shaded && stage.sunlit && stage.sparkle > 0;
    if (sparkles)
      fragment_ += fmt::format("{{ vec3 shine = sparkle(sun, s.rgb) * {}.x;\n", constant(Vec4(stage.sparkle)));
    const std::string color = color_text(stage);
    if (baked && !stage.baked_light->decals.empty()) {
      write_decals(*stage.baked_light, coords, color.empty() ? "vec4(1.0)" : color);
    } else if (!color.empty()) {
      fragment_ += fmt::format("s *= {};\n", color);
    }
    if (shaded && stage.sunlit) fragment_ += "s.rgb *= sun.light;\n";
    if (sparkles) fragment_ += "s.rgb += shine; }\n";
    if (stage.greyscale) fragment_ += "s.rgb = vec3(dot(s.rgb, vec3(0.299, 0.587, 0.114)));\n";
    write_blend(stage);
  }

  void write_blend(const Stage& stage) {
    const Stage& first = fold_.stages[0];
    std::string test;
    if (stage.alpha_test.kind != AlphaTest::Kind::none) {
      constexpr std::array comparisons{"", ">", "<", ">="};
      test = fmt::format("s.a {} {}.x", comparisons[static_cast<size_t>(stage.alpha_test.kind)],
                         constant(Vec4(stage.alpha_test.threshold)));
    }
    const bool premultiplies = fold_.stages.size() > 1 && first.blend == blend_alpha;
    if (fold_.stages.size() > 1) fragment_ += "s = min(s, 1.0);\n";
    if (&stage == &first) {
      if (!test.empty()) fragment_ += fmt::format("if (!({})) discard;\n", test);
      fragment_ += premultiplies ? "c = vec4(s.rgb * s.a, s.a);\n" : "c = s;\n";
      pass_.state = {.blend = stage.blend, .depth_write = stage.depth_write, .depth_equal = stage.depth_equal};
      if (premultiplies) pass_.state.blend.source = BlendFactor::one;
    } else if (premultiplies) {
      fragment_ += "c = mix(c, vec4(s.rgb, 1.0), s.a);\n";
    } else {
      if (!test.empty()) fragment_ += fmt::format("if ({}) ", test);
      fragment_ += fmt::format("c.rgb = min(s.rgb * {} + c.rgb * {}, 1.0);\n", factor_text(stage.blend.source),
                               factor_text(stage.blend.target));
    }
  }

  void write_fog_ray(const VolumeFog& fog) {
    const std::string surface = constant(fog.surface.value_or(Vec4(0, 0, 0, 1e6F)));
    const std::string range =
        constant({fog.clear_distance, 1 / std::max(fog.distance - fog.clear_distance, 1.0F), 0, 0});
    fog_color_ = constant(Vec4(fog.color, 1));
    vertex_ += fmt::format("vec2 fog_ray = volume_fog_ray(v, {}, {}.xy);\n", surface, range);
    if (!fold_.covered_by_fog) return;
    const std::string ray = varying("vec2", "fog_ray");
    fragment_ += fmt::format("float fog = volume_fog({});\n", ray);
    if (fog.cover == VolumeFog::Cover::under_surface) fragment_ += fmt::format("if ({}.y <= 0.0) fog = 0.0;\n", ray);
  }

  void write_ending() {
    if (fold_.variant.depth_only) {
      pass_.state = {};
    } else if (fold_.stages.empty()) {
      fragment_ += fmt::format("c = vec4({}.rgb, fog);\n", fog_color_);
      pass_.state = {.blend = blend_alpha,
                     .depth_write = false,
                     .depth_equal = fold_.material.fog->cover == VolumeFog::Cover::at_equal_depth};
    } else if (fold_.covered_by_fog) {
      fragment_ += fmt::format("c.rgb = mix(c.rgb, {}.rgb, fog);\n", fog_color_);
    }
    if (fold_.variant.outdoors) fragment_ += fmt::format("c.rgb = mix(c.rgb, {}, haze());\n", fully_hazed());
  }

  // What the pass must give where only the distance fog is to be seen.
  [[nodiscard]] std::string_view fully_hazed() const {
    const Blend blend = pass_.state.blend;
    if (blend.source == BlendFactor::target_color) return blend.target == BlendFactor::zero ? "vec3(1.0)" : "vec3(0.5)";
    if (blend.target == BlendFactor::source_color) return "vec3(1.0)";
    if (blend.target == BlendFactor::one) return "vec3(0.0)";
    return blend.source == BlendFactor::one && !blend.replaces() ? "u_fog_color.rgb * c.a" : "u_fog_color.rgb";
  }

  const FoldedStages& fold_;
  Pass pass_;
  std::string declarations_;
  std::string vertex_;
  std::string fragment_;
  std::string fog_color_;
  std::vector<std::pair<std::string, std::string>> varyings_;  // Value and name.
};

}  // namespace

Pass write_pass(const FoldedStages& fold) { return PassWriter(fold).write(); }

}  // namespace orogen
