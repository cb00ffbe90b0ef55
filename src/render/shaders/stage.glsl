// The functions that generated stage programs call; see stage_source.cpp and scene/material.h.
#include "vertex.glsl"
#include "daylight.glsl"
#include "volume_fog.glsl"

#ifdef VERTEX
// `shape` counts as Wave::Shape does.
float wave_shape(int shape, float turns) {
  float x = fract(trunc(turns * 1024.0) / 1024.0);
  if (shape == 1) return x < 0.5 ? 1.0 : -1.0;
  if (shape == 2) return x < 0.25 ? 4.0 * x : x < 0.75 ? 2.0 - 4.0 * x : 4.0 * x - 4.0;
  if (shape == 3) return x;
  if (shape == 4) return 1.0 - x;
  return sin(2.0 * pi * x * (1024.0 / 1023.0));
}

// `wave` holds base, amplitude, phase at this time, and spread.
void deform_wave(inout Vertex v, int shape, vec4 wave) {
  v.position += v.normal * (wave.x + wave.y * wave_shape(shape, wave.z + dot(v.position, vec3(wave.w))));
}
void deform_bulge(inout Vertex v, vec4 wave) { v.position += v.normal * (wave.y * sin(a_uv0.x * wave.w + wave.z)); }
void deform_normal(inout Vertex v, vec4 wave) {
  vec3 p = v.position * 0.98;
  v.normal = normalize(v.normal + wave.y * 0.5 * (sin(p.yzx * 1.7 + wave.z * 2.3) + sin(p.zxy * 2.9 - wave.z * 3.1)));
}
void deform_billboard(inout Vertex v) {
  vec3 aside = u_left.xyz * (1.0 - 2.0 * a_uv0.x) + u_up.xyz * (1.0 - 2.0 * a_uv0.y);
  v.position = a_pivot.xyz + a_pivot.w * normalize(direction_to_model(aside)) * length(aside);
  v.normal = normalize(direction_to_model(-u_forward.xyz));
}
void deform_axial_billboard(inout Vertex v) {
  v.position = a_pivot.xyz + a_pivot.w * normalize(cross(a_normal, direction_to_model(u_forward.xyz)));
}

vec3 mirrored_view(Vertex v) { return reflect(normalize(v.position - v.eye), v.normal); }
vec2 environment_coords(Vertex v) { return 0.5 + mirrored_view(v).yz * vec2(0.5, -0.5); }
vec2 affine(vec2 uv, vec4 s_row, vec4 t_row) { return vec2(dot(s_row.xy, uv) + s_row.z, dot(t_row.xy, uv) + t_row.z); }
// `wave` holds the amplitude and the phase at this time.
vec2 turbulence(vec2 uv, Vertex v, vec4 wave) {
  vec2 turns = vec2(v.position.x + v.position.z, v.position.y) / 1024.0 + wave.y;
  return uv + wave.x * vec2(wave_shape(0, turns.x), wave_shape(0, turns.y));
}

float specular(Vertex v, vec3 light) {
  float s = max(dot(reflect(normalize(v.position - light), v.normal), normalize(v.eye - v.position)), 0.0);
  return min(s * s * s * s, 1.0);
}

// `line` holds the near distance, 1 / the length, and the values at both ends.
float ramp(Vertex v, vec4 line) {
  return clamp(mix(line.z, line.w, clamp((distance(v.eye, v.position) - line.x) * line.y, 0.0, 1.0)), 0.0, 1.0);
}

// The covered share along a cell's top and along its bottom, and the way down it. Each is linear, where their blend is not.
vec3 fringe_shares(vec2 uv, float cells) {
  vec4 covered = vec4(notEqual(ivec4(int(a_color.a * 255.0 + 0.5)) & ivec4(1, 2, 4, 8), ivec4(0)));
  vec2 place = fract(uv * cells);
  return vec3(mix(covered.xz, covered.yw, place.x), place.y);
}
#else
// `look` holds half the inverse of the softness, and the shadow.
vec4 fringed(vec4 texel, vec3 shares, vec2 look) {
  float alpha = clamp((mix(shares.x, shares.y, shares.z) - texel.a) * look.x + 0.5, 0.0, 1.0);
  return vec4(texel.rgb * (1.0 - (1.0 - alpha) * look.y), alpha);
}

vec3 sparkle(Sunlight sun, vec3 texel) { return sun_highlight(sun, 40.0) * dot(texel, vec3(1.0 / 3.0)); }

// The tangent frame comes from screen derivatives, so that meshes need no tangents.
vec3 bumped_normal(vec3 plain, vec2 uv, vec3 bump) {
  vec3 across = cross(dFdy(v_position), plain);
  vec3 along = cross(plain, dFdx(v_position));
  float side = dot(across, dFdx(v_position)) < 0.0 ? -1.0 : 1.0;
  vec3 tangent = normalize(across * dFdx(uv.x) + along * dFdy(uv.x) + 1e-12) * side;
  vec3 bitangent = normalize(across * dFdx(uv.y) + along * dFdy(uv.y) + 1e-12) * -side;
  return normalize(mat3(tangent, bitangent, plain) * (bump - 0.5));
}

// `heading` gathers where the light comes from, for the highlight.
void add_light(inout vec3 light, inout vec3 heading, vec3 normal, vec3 color, vec3 direction, float level) {
  light += color * (level * max(dot(normal, direction), 0.0));
  heading += direction * (level + 1e-4);
}

// `look` holds the intensity and the exponent.
float gloss(vec3 normal, vec3 heading, vec4 look) {
  return look.x * pow(max(dot(normal, normalize(normalize(heading) + to_eye(v_position))), 0.0), look.y);
}
#endif
