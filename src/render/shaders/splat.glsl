// Ground of up to eight layers, mixed and then lit. The mixed alpha is the gloss.
#include "vertex.glsl"
#include "daylight.glsl"

uniform vec4 u_parameters[14];  // First, for each layer: how far it has scrolled, and its scale.
#define SHEET u_parameters[8]   // The weights' columns and rows.
#define LOOK u_parameters[9]    // The side's repeats in a unit, gloss, shininess, and the vertex colour's gain.
#define IS_SIDE u_parameters[10]
#define IS_SIDE_MORE u_parameters[11]
#define HEIGHT_SCALES u_parameters[12]
#define HEIGHT_OFFSETS u_parameters[13]

VARYING vec2 v_uv;
VARYING vec3 v_color;
#ifdef WEIGHTS_ATLAS
VARYING vec3 v_weights;
#else
VARYING vec2 v_weights;
#endif

#ifdef VERTEX
void main() {
  v_uv = a_uv0;
  v_color = a_color.rgb * LOOK.w;
#ifdef WEIGHTS_ATLAS
  v_weights = atlas_cell(a_uv1, SHEET.xy);
#else
  v_weights = a_uv1;
#endif
  emit_vertex(fetch_vertex());
}
#else
#ifdef WEIGHTS_ATLAS
uniform sampler2DArray u_weights, u_more_weights;
#else
uniform sampler2D u_weights, u_more_weights;
#endif
uniform sampler2D u_layer0, u_layer1, u_layer2, u_layer3, u_layer4, u_layer5, u_layer6, u_layer7, u_side;
uniform sampler2D u_heights0, u_heights1, u_heights2, u_heights3;

#define SAMPLE(index, image) (LAYERS > index ? texture(image, v_uv * u_parameters[index].z + u_parameters[index].xy) : vec4(0.0))

// Where two layers meet, the one that stands higher there wins: grass in the cracks, and not a wash over the stones.
vec4 by_height(vec4 weights) {
  vec4 heights = vec4(SAMPLE(0, u_heights0).a, SAMPLE(1, u_heights1).a, SAMPLE(2, u_heights2).a, SAMPLE(3, u_heights3).a);
  weights *= heights * HEIGHT_SCALES + HEIGHT_OFFSETS;
  weights *= 1.0 - clamp(max(max(weights.x, weights.y), max(weights.z, weights.w)) - weights, 0.0, 1.0);
  return weights / max(dot(weights, vec4(1.0)), 1e-4);
}

void main() {
  vec4 stored = texture(u_weights, v_weights);
  vec4 first = vec4(0.0, stored.rgb * step(vec3(1.5, 2.5, 3.5), vec3(LAYERS)));
  vec4 more = LAYERS > 4 ? texture(u_more_weights, v_weights) * step(vec4(4.5, 5.5, 6.5, 7.5), vec4(LAYERS)) : vec4(0.0);
  first.x = max(1.0 - dot(first + more, vec4(1.0)), 0.0);
#ifdef HEIGHTS
  first = by_height(first);
#endif
  Sunlight sun = sunlight_through(stored.a);
  vec4 mixed = vec4(0.0);
#ifdef SIDE
  float steep = side_share(sun.normal);
  mixed = from_side(u_side, LOOK.x, sun.normal) * (steep * (dot(first, IS_SIDE) + dot(more, IS_SIDE_MORE)));
  first *= 1.0 - IS_SIDE * steep;
  more *= 1.0 - IS_SIDE_MORE * steep;
#endif
  mixed += SAMPLE(0, u_layer0) * first.x + SAMPLE(1, u_layer1) * first.y;
  mixed += SAMPLE(2, u_layer2) * first.z + SAMPLE(3, u_layer3) * first.w;
  mixed += SAMPLE(4, u_layer4) * more.x + SAMPLE(5, u_layer5) * more.y;
  mixed += SAMPLE(6, u_layer6) * more.z + SAMPLE(7, u_layer7) * more.w;
  vec3 color = mixed.rgb * v_color * sun.light + glint(sun, LOOK.z) * (mixed.a * LOOK.y);
#ifdef OUTDOORS
  color = mix(min(color, 1.0), u_fog_color.rgb, haze());
#endif
  out_color = vec4(color, 1.0);
}
#endif
