#include "games/q3/scene/build_stages.h"

namespace orogen::q3 {
namespace {

template <class Kind>
Wave wave_of(const Call<Kind>& call) {
  static constexpr std::array shapes{Wave::Shape::sine,     Wave::Shape::square,           Wave::Shape::triangle,
                                     Wave::Shape::sawtooth, Wave::Shape::inverse_sawtooth, Wave::Shape::noise,
                                     Wave::Shape::sawtooth};
  const std::span numbers = std::span(call.numbers).last(4);
  return {shapes.at(static_cast<size_t>(call.wave.value_or(WaveForm::sin))), numbers[0], numbers[1], numbers[2],
          numbers[3]};
}

template <class Kind>
Vec3 vector_of(const Call<Kind>& call, size_t first = 0) {
  return {call.numbers[first], call.numbers[first + 1], call.numbers[first + 2]};
}

// QFusion's `distanceramp base amplitude near far` goes by distance where other waves go by time.
template <class T, class Kind>
void set_wave(Channel<T>& channel, const Call<Kind>& call) {
  const Wave wave = wave_of(call);
  if (call.wave != WaveForm::distance_ramp) {
    channel.wave = wave;
    return;
  }
  channel.kind = Channel<T>::Kind::distance;
  channel.ramp = {wave.phase, wave.frequency, wave.base, wave.base + wave.amplitude};
}

// Quake 3 keeps a constant in a byte, and lets it wrap.
float as_stored(float value) { return static_cast<float>(floor_within(value * 255, 0, 1 << 20) % 256) / 255; }

// Nothing colours the world's entity: Quake 3 leaves it black and unlit, and QFusion white.
ColorSource color_of(const Call<RgbGen>& call, const Setting& setting, const Rules& rules) {
  ColorSource color;
  switch (call.kind) {
    case RgbGen::constant: {
      const Vec3 given = vector_of(call);
      color.scale = rules.qfusion ? glm::max(given, 0.0F) / std::max({given.r, given.g, given.b, 1.0F})
                                  : Vec3(as_stored(given.r), as_stored(given.g), as_stored(given.b));
      break;
    }
    case RgbGen::color_wave: color.scale = vector_of(call); [[fallthrough]];
    case RgbGen::wave:
    case RgbGen::team_color_wave: set_wave(color, call); break;
    case RgbGen::vertex:
    case RgbGen::exact_vertex: color.kind = ColorSource::Kind::vertex; break;
    case RgbGen::one_minus_vertex: color.kind = ColorSource::Kind::one_minus_vertex; break;
    case RgbGen::entity: color.scale = Vec3(rules.qfusion ? 1 : 0); break;
    case RgbGen::one_minus_entity: color.scale = Vec3(rules.qfusion ? 0 : 1); break;
    case RgbGen::lighting_diffuse:
      if (rules.qfusion || setting.on_entity) {
        color.kind = ColorSource::Kind::vertex;
      } else {
        color.scale = Vec3(0);
      }
      break;
    default: break;
  }
  return color;
}

AlphaSource alpha_of(const ScriptStage& stage, const Setting& setting, const Rules& rules) {
  const Call<AlphaGen>& call = stage.alpha_gen;
  AlphaSource alpha;
  switch (call.kind) {
    case AlphaGen::identity:
      if (stage.rgb_gen.kind == RgbGen::lighting_diffuse && !rules.qfusion && !setting.on_entity) alpha.scale = 0;
      break;
    case AlphaGen::constant:
      alpha.scale = rules.qfusion ? saturate(std::abs(call.numbers[0])) : as_stored(call.numbers[0]);
      break;
    case AlphaGen::wave: set_wave(alpha, call); break;
    case AlphaGen::vertex: alpha.kind = AlphaSource::Kind::vertex; break;
    case AlphaGen::one_minus_vertex: alpha.kind = AlphaSource::Kind::one_minus_vertex; break;
    case AlphaGen::entity: alpha.scale = rules.qfusion ? 1 : 0; break;
    case AlphaGen::one_minus_entity: alpha.scale = rules.qfusion ? 0 : 1; break;
    case AlphaGen::portal:
      alpha.kind = AlphaSource::Kind::distance;
      alpha.ramp.far = call.numbers[0] > 0 ? call.numbers[0] : 256;
      break;
    case AlphaGen::lighting_specular:
      alpha.kind = AlphaSource::Kind::specular;
      alpha.light_position = {-960, 1980, 96};
      break;
  }
  return alpha;
}

CoordSource coords_of(const Call<TcGen>& call, bool for_cube) {
  using Kind = CoordSource::Kind;
  if (for_cube)
    return {call.kind == TcGen::celshade ? Kind::normal : call.kind == TcGen::surround ? Kind::view : Kind::reflection};
  switch (call.kind) {
    case TcGen::base: return {};
    case TcGen::lightmap: return {.uv_set = 1};
    case TcGen::vector: return {Kind::planar, 0, vector_of(call), vector_of(call, 3)};
    default: return {Kind::environment};
  }
}

std::optional<CoordMotion> motion_of(const Call<TcMod>& call) {
  using Kind = CoordMotion::Kind;
  const std::vector<float>& n = call.numbers;
  switch (call.kind) {
    case TcMod::scale: return CoordMotion{.matrix = {n[0], 0, 0, n[1]}};
    case TcMod::transform: return CoordMotion{.matrix = {n[0], n[1], n[2], n[3]}, .offset = {n[4], n[5]}};
    case TcMod::scroll: return CoordMotion{.kind = Kind::scroll, .offset = {n[0], n[1]}};
    case TcMod::rotate: return CoordMotion{.kind = Kind::rotate, .degrees_per_second = n[0]};
    case TcMod::stretch: return CoordMotion{.kind = Kind::stretch, .wave = wave_of(call)};
    case TcMod::turb: return CoordMotion{.kind = Kind::turbulence, .wave = wave_of(call)};
    case TcMod::entity_translate: break;
  }
  return std::nullopt;
}

std::optional<Deform> deform_of(const Call<DeformKind>& call) {
  using Kind = Deform::Kind;
  const std::vector<float>& n = call.numbers;
  switch (call.kind) {
    case DeformKind::wave: return Deform{Kind::wave, wave_of(call), n[4] == 0 ? 0 : n[0] == 0 ? 100 : 1 / n[0]};
    case DeformKind::bulge: return Deform{Kind::bulge, {.amplitude = n[1], .frequency = n[2]}, n[0]};
    case DeformKind::move: return Deform{Kind::move, wave_of(call), 0, vector_of(call)};
    case DeformKind::normal: return Deform{Kind::normal, {.amplitude = n[0], .frequency = n[1]}};
    case DeformKind::autosprite: return Deform{Kind::billboard};
    case DeformKind::autosprite2: return Deform{Kind::axial_billboard};
    case DeformKind::for_entities: break;
  }
  return std::nullopt;
}

// The frame has no alpha, so that of the destination reads 1.
BlendFactor factor_of(GlFactor factor) {
  static constexpr std::array factors{BlendFactor::zero,         BlendFactor::one,
                                      BlendFactor::source_color, BlendFactor::one_minus_source_color,
                                      BlendFactor::source_alpha, BlendFactor::one_minus_source_alpha,
                                      BlendFactor::target_color, BlendFactor::one_minus_target_color,
                                      BlendFactor::one,          BlendFactor::zero,
                                      BlendFactor::zero};
  return factors.at(static_cast<size_t>(factor));
}

AlphaTest test_of(AlphaFunc func) {
  switch (func) {
    case AlphaFunc::gt0: return {AlphaTest::Kind::greater, 0};
    case AlphaFunc::lt128: return {AlphaTest::Kind::less};
    case AlphaFunc::ge128: return {AlphaTest::Kind::at_least};
    default: return {};
  }
}

FogFade fade_of(const ScriptStage& stage) {
  const auto is = [&](GlFactor source, GlFactor target) {
    return stage.source_factor == source && stage.target_factor == target;
  };
  if (is(GlFactor::one, GlFactor::one) || is(GlFactor::zero, GlFactor::one_minus_src_color)) return FogFade::color;
  if (is(GlFactor::src_alpha, GlFactor::one_minus_src_alpha)) return FogFade::alpha;
  return is(GlFactor::one, GlFactor::one_minus_src_alpha) ? FogFade::both : FogFade::none;
}

// Quake 3 draws two first stages that multiply, and whose generators are of one kind, in one pass with one colour.
bool share_one_color(const ScriptStage& first, const ScriptStage& second) {
  const auto multiplies = [](const ScriptStage& stage) {
    return (stage.source_factor == GlFactor::dst_color && stage.target_factor == GlFactor::zero) ||
           (stage.source_factor == GlFactor::zero && stage.target_factor == GlFactor::src_color);
  };
  const auto alike = [](const auto& a, const auto& b) { return a.kind == b.kind && (!a.wave || a == b); };
  return (!first.blends() || multiplies(first)) && multiplies(second) && first.alpha_func == second.alpha_func &&
         first.depth_equal == second.depth_equal && alike(first.rgb_gen, second.rgb_gen) &&
         alike(first.alpha_gen, second.alpha_gen);
}

class StageBuilder {
 public:
  StageBuilder(const Shader& shader, const Setting& setting, const Rules& rules, Textures& textures)
      : shader_(shader), script_(shader.script), setting_(setting), rules_(rules), textures_(textures) {}

  Stages build() {
    // Quake 3 stops at the first stage with no image.
    for (; index_ < std::ssize(script_.stages) && (rules_.qfusion || script_.stages[index_].source != Source::none);
         ++index_) {
      add(script_.stages[index_]);
    }
    if (shader_.implicit && !rules_.qfusion) light_implicit_stage();
    if (!rules_.qfusion && index_ > 1 && share_one_color(script_.stages[0], script_.stages[1]))
      result_.stages[1].color = {};
    for (const Call<DeformKind>& call : script_.deforms) {
      if (const std::optional<Deform> deform = deform_of(call)) result_.deforms.push_back(*deform);
    }
    if (script_.clamp_time.value_or(0) != 0) result_.time_limit = *script_.clamp_time;
    return std::move(result_);
  }

 private:
  using Source = ScriptStage::Source;
  using Role = ImageUse::Role;

  [[nodiscard]] std::vector<const ImageUse*> uses(Role role) const {
    std::vector<const ImageUse*> found;
    for (const ImageUse& use : shader_.images) {
      if (use.stage == index_ && use.role == role) found.push_back(&use);
    }
    return found;
  }

  TextureRef load(const ImageUse& use) { return textures_.image(use, {script_.stages[index_].clamp, script_.mipmaps}); }

  TextureRef named(const std::string& name) {
    for (const ImageUse* use : uses(Role::color)) {
      if (use->name == name) return load(*use);
    }
    return built_in_texture(name);
  }

  TextureRef load_if_present(Role role) {
    const std::vector<const ImageUse*> found = uses(role);
    return found.empty() || !found[0]->file ? nullptr : load(*found[0]);
  }

  void show(Stage& stage, TextureRef texture) {
    if (texture) stage.frames = {std::move(texture)};
  }

  void show_cube(Stage& stage, const Call<TcGen>& coordinates) {
    const TextureRef cube = textures_.cube(uses(Role::cube_face));
    show(stage, cube ? cube : stand_in_texture());
    stage.coords = cube ? coords_of(coordinates, true) : CoordSource();
  }

  void show_lightmap(Stage& stage) {
    const std::vector<Lightmap>& lightmaps = setting_.lightmaps;
    if (lightmaps.empty()) {
      if (rules_.qfusion) stage.color.kind = ColorSource::Kind::vertex;
    } else if (lightmaps.size() == 1 && lightmaps[0].levels.empty() && setting_.light_scale == 1) {
      show(stage, lightmaps[0].colors);
    } else {
      stage.baked_light = BakedLight{.lightmaps = lightmaps, .light_scale = setting_.light_scale};
      for (Lightmap& lightmap : stage.baked_light->lightmaps) lightmap.directions = nullptr;
    }
  }

  void show_material(Stage& stage, const ScriptStage& source) {
    show(stage, named(source.images.empty() ? shader_.name : source.images[0]));
    BakedLight light{load_if_present(Role::normal), load_if_present(Role::gloss), {}, setting_.lightmaps};
    for (const ImageUse* decal : uses(Role::decal)) {
      if (decal->file) light.decals.push_back(load(*decal));
    }
    if (!light.lightmaps.empty()) light.light_scale = setting_.light_scale;
    light.gloss_intensity = script_.gloss_intensity.value_or(0) > 0 ? *script_.gloss_intensity : 1.5F;
    if (script_.gloss_exponent.value_or(0) > 0) light.gloss_exponent = *script_.gloss_exponent;
    // The vertex colour is the light already.
    if (light.lightmaps.empty() && stage.color.kind == ColorSource::Kind::vertex) stage.color = {};
    stage.baked_light = std::move(light);
  }

  void add(const ScriptStage& source) {
    Stage stage{.frames_per_second = source.frames_per_second,
                .coords = coords_of(source.tc_gen, false),
                .color = color_of(source.rgb_gen, setting_, rules_),
                .alpha = alpha_of(source, setting_, rules_),
                .blend = {factor_of(source.source_factor), factor_of(source.target_factor)},
                .alpha_test = test_of(source.alpha_func),
                .depth_write = source.depth_write,
                .depth_equal = source.depth_equal};
    stage.greyscale = source.grayscale;
    if (setting_.fog && script_.stages[0].blends()) stage.fog_fade = fade_of(source);
    for (const Call<TcMod>& call : source.tc_mods) {
      if (const std::optional<CoordMotion> motion = motion_of(call)) stage.motions.push_back(*motion);
    }
    switch (source.source) {
      case Source::none: return;
      case Source::map:
        for (const std::string& name : source.images) {
          if (TextureRef frame = named(name)) stage.frames.push_back(std::move(frame));
        }
        break;
      case Source::lightmap: show_lightmap(stage); break;
      case Source::material: show_material(stage, source); break;
      case Source::cube: show_cube(stage, source.tc_gen); break;
      case Source::portal_view:  // The view is in the frame already.
        stage.blend = {BlendFactor::zero, BlendFactor::one};
        break;
      case Source::video: {
        const TextureRef still = load_if_present(Role::film_still);
        show(stage, still ? still : built_in_texture("$grey"));
        break;
      }
      case Source::distortion:  // With no views to bend, its tint is what remains.
        stage.blend = blend_alpha;
        stage.depth_write = false;
        if (source.alpha_gen.kind == AlphaGen::identity) stage.alpha.scale = 0.5F;
        break;
      case Source::celshade:
        if (source.images.size() < 2) return;
        show(stage, named(source.images[0]));
        result_.stages.push_back(stage);
        stage = {.blend = blend_multiply, .depth_write = false, .depth_equal = stage.depth_write};
        show_cube(stage, {TcGen::celshade});
        break;
    }
    result_.stages.push_back(std::move(stage));
  }

  void light_implicit_stage() {
    if (result_.stages.empty()) return;
    if (setting_.lightmaps.empty()) {
      result_.stages[0].color.kind = ColorSource::Kind::vertex;
      return;
    }
    Stage light{.coords = {.uv_set = 1}, .blend = blend_multiply, .depth_write = false};
    // What shows through the image has its own light already.
    light.depth_equal = script_.stages[0].alpha_func != AlphaFunc::none && script_.stages[0].depth_write;
    show_lightmap(light);
    result_.stages.insert(result_.stages.begin() + 1, std::move(light));
  }

  const Shader& shader_;
  const ShaderScript& script_;
  const Setting& setting_;
  const Rules& rules_;
  Textures& textures_;
  int index_ = 0;
  Stages result_;
};

}  // namespace

Stages build_stages(const Shader& shader, const Setting& setting, const Rules& rules, Textures& textures) {
  return StageBuilder(shader, setting, rules, textures).build();
}

}  // namespace orogen::q3
