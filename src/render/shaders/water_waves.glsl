// The slope of the water's surface. Places and distances are in Quake units.
uniform sampler2D u_waves;  // RG: slopes. B: height. A: froth.
uniform vec4 u_ripples[24];  // For each: position and radius, then heading, share of its life gone, and strength.
uniform float u_ripple_count;

// It fades out before a pixel is wide enough to turn it into stripes.
vec2 sine_slope(vec2 at, vec2 direction, float wavelength, float speed, float steepness, float footprint) {
  float turns = fract((dot(at, direction) - speed * u_fog.z) * (1.0 / wavelength)) - 0.5;
  float sine = turns * (8.0 - 16.0 * abs(turns));  // Two parabolas.
  return direction * (steepness * sine * clamp(1.4 - footprint * (9.0 / wavelength), 0.0, 1.0));
}

vec4 wave_sample(vec2 at, vec2 turn, float size, vec2 drift) {
  vec2 turned = vec2(dot(at, turn), dot(at, vec2(-turn.y, turn.x)));
  vec4 texel = texture(u_waves, (turned + drift * u_fog.z) * (1.0 / size));
  vec2 slope = texel.rg * 2.0 - 1.0;
  return vec4(slope.x * turn + slope.y * vec2(-turn.y, turn.x), texel.ba);
}

// The net of bright lines that waves focus on the bed, from 0 to 1. `size` scales it.
float caustic_net(vec2 at, float size) {
  float first = wave_sample(at, vec2(0.6, 0.8), 420.0 * size, vec2(9.0, 3.0)).z;
  float second = wave_sample(at, vec2(0.98, -0.2), 310.0 * size, vec2(-6.0, 5.0)).z;
  float net = max(1.0 - abs(first - second) * 7.0, 0.0);
  return net * net * net;
}

struct Waves {
  vec2 slope;
  float crest;  // 0..1
  float froth;
};

// `fine` and `broad` are the strengths that are left to the small waves and to the swell.
Waves waves(vec2 at, float footprint, float fine, float broad) {
  vec4 first = wave_sample(at, vec2(0.94, 0.34), 233.0, vec2(7.0, 2.5));
  vec4 second = wave_sample(at, vec2(-0.48, 0.88), 131.0, vec2(-4.0, 5.0));
  Waves result = Waves((first.xy * 0.2 + second.xy * 0.15) * fine, first.z * 0.5 + second.z * 0.5, first.w * 0.5 + second.w * 0.5);
  vec2 bent = at + vec2(first.z - 0.5, second.z - 0.5) * 9.0;
#ifdef OUTDOORS
  // Open water is mostly seen from afar, where only a longer swell is left to show.
  vec4 swell = wave_sample(at, vec2(0.80, -0.60), 811.0, vec2(15.0, 5.0));
  vec4 gusts = wave_sample(at, vec2(0.28, 0.96), 3137.0, vec2(24.0, -15.0));
  float wind = 0.45 + 1.1 * textureLod(u_waves, at / 23000.0, 1.0).b;
  result.slope = (result.slope + (swell.xy * 0.2 + gusts.xy * (0.1 * broad)) * broad) * wind;
  result.froth = result.froth * 0.6 + swell.w * 0.4;
  bent += vec2(swell.z - 0.5, gusts.z - 0.5) * 170.0;
#endif
  result.slope += sine_slope(bent, vec2(0.96, 0.28), 211.0, 26.0, 0.017, footprint) +
                  sine_slope(bent, vec2(-0.37, 0.93), 143.0, 21.0, 0.014, footprint) +
                  sine_slope(bent, vec2(0.55, -0.84), 89.0, 17.0, 0.011, footprint) +
                  sine_slope(bent, vec2(-0.91, -0.41), 17.0, 13.0, 0.02 * fine, footprint);
  return result;
}

// The slope of a short train of waves, `across` widths from its middle.
float packet(float across) {
  float envelope = max(1.0 - across * across * 0.25, 0.0);
  return sin(across * 4.2) * envelope * envelope;
}

vec2 ripple_slope(vec3 position, float units) {
  vec2 slope = vec2(0.0);
  for (int i = 0; i < int(u_ripple_count); ++i) {
    vec4 place = u_ripples[2 * i];
    vec4 state = u_ripples[2 * i + 1];
    vec2 offset = (position.xy - place.xy) / place.w;
    float range = length(offset) + 1e-4;
    float life = 1.0 - state.z;
    float strength = state.w * life * step(abs(position.z - place.z), 8.0 * units) * (1.0 - smoothstep(0.85, 1.15, range));
    if (state.x == 0.0 && state.y == 0.0) {
      float front = 0.1 + 0.9 * (1.0 - life * life);
      slope += offset / range * (strength * 0.55 * (packet((range - front) / 0.07) + 0.45 * packet((range - front * 0.58) / 0.06)));
    } else {
      // Two arms trail from where the swimmer was, and drift apart.
      vec2 aside = vec2(-state.y, state.x);
      float behind = 0.2 - dot(offset, state.xy);
      float across = dot(offset, aside);
      float arm = (abs(across) - behind * 0.36 - state.z * 0.3) / 0.065;
      slope += (aside * sign(across) + state.xy * 0.36) * (strength * 0.6 * packet(arm) * smoothstep(0.0, 0.2, behind));
    }
  }
  return slope;
}
