// A mesh's attributes, and the way from its own frame to the screen.
#include "frame.glsl"

VARYING vec3 v_position;
VARYING vec3 v_normal;
#ifdef INSTANCED
flat VARYING vec3 v_tint;
#else
uniform vec4 u_placement[4];  // Three rows of the transform, then the tint.
#endif
#ifdef SHADOWS
VARYING vec3 v_shadow;
#endif
#ifdef HOLLOWS
VARYING float v_openness;  // Multiplies the light of the sky.
#endif

#ifdef VERTEX
#ifdef HOLLOWS
uniform sampler2D u_openness;
#endif
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_color;
layout(location = 3) in vec4 a_pivot;
layout(location = 4) in float a_depth;
layout(location = 5) in vec2 a_uv0;
layout(location = 6) in vec2 a_uv1;
layout(location = 7) in vec2 a_uv2;
layout(location = 8) in vec2 a_uv3;
layout(location = 9) in vec2 a_uv4;
layout(location = 10) in vec2 a_uv5;
layout(location = 11) in vec2 a_uv6;
#ifdef INSTANCED
layout(location = 12) in mat4 a_placement;
#define PLACEMENT a_placement
#else
#define PLACEMENT u_placement
#endif

// In the model's frame.
struct Vertex {
  vec3 position;
  vec3 normal;
  vec3 eye;
};

mat3 placement_rows() { return mat3(PLACEMENT[0].xyz, PLACEMENT[1].xyz, PLACEMENT[2].xyz); }
vec3 placement_origin() { return vec3(PLACEMENT[0].w, PLACEMENT[1].w, PLACEMENT[2].w); }
vec3 to_world(vec3 position) { return position * placement_rows() + placement_origin(); }
vec3 direction_to_model(vec3 direction) {
  return placement_rows() * direction / dot(PLACEMENT[0].xyz, PLACEMENT[0].xyz);
}

Vertex fetch_vertex() { return Vertex(a_position, a_normal, direction_to_model(u_eye.xyz - placement_origin())); }

void emit_vertex(Vertex v) {
  vec3 world = to_world(v.position);
  vec3 normal = normalize(v.normal * placement_rows());
  v_position = world;
  v_normal = normal;
#ifdef INSTANCED
  v_tint = a_placement[3].rgb;
#endif
#ifdef SHADOWS
  // Lifted off the surface by more than the filter reaches, so that nothing shadows itself.
  v_shadow = (u_shadow_from_world * vec4(world + (normal * 1.8 + u_to_sun.xyz * 0.8) * u_shadow.x, 1.0)).xyz;
#endif
#ifdef HOLLOWS
  v_openness = mix(1.0, 2.0 * textureLod(u_openness, plan_uv(world.xy), 0.0).r, u_plan_depth.z);
#endif
  gl_Position = u_clip_from_offset * vec4(world - u_eye.xyz, 1.0);
}

// The place in a cell of an atlas, and the cell's layer.
vec3 atlas_cell(vec2 uv, vec2 cells) {
  vec2 cell = clamp(floor(uv * cells), vec2(0.0), cells - 1.0);
  return vec3(uv * cells - cell, cell.y * cells.x + cell.x);
}
#endif
