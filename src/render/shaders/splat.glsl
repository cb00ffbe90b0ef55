// Ground of up to eight layers, mixed and then lit. The mixed alpha is the gloss.
#include "vertex.glsl"
#include "daylight.glsl"

uniform vec4 u_parameters[3];  // The layers' scales; then the weights' columns and rows, shininess and colour gain.
VARYING vec2 v_uv;
VARYING vec3 v_color;
#ifdef WEIGHTS_ATLAS
VARYING vec3 v_weights;
uniform sampler2DArray u_weights, u_more_weights;
#else
VARYING vec2 v_weights;
uniform sampler2D u_weights, u_more_weights;
#endif

#ifdef VERTEX
void main() {
  v_uv = a_uv0;
  v_color = a_color.rgb * u_parameters[2].w;
#ifdef WEIGHTS_ATLAS
  v_weights = atlas_cell(a_uv1, u_parameters[2].xy);
#else
  v_weights = a_uv1;
#endif
  emit_vertex(fetch_vertex());
}
#else
uniform sampler2D u_layer0, u_layer1, u_layer2, u_layer3, u_layer4, u_layer5, u_layer6, u_layer7;

#define LAYER(index, image, weight) \
  if (LAYERS > index) { mixed += texture(image, v_uv * u_parameters[index / 4][index % 4]) * weight; rest -= weight; }

void main() {
  vec4 weights = texture(u_weights, v_weights);
  vec4 more = LAYERS > 4 ? texture(u_more_weights, v_weights) : vec4(0.0);
  vec4 mixed = vec4(0.0);
  float rest = 1.0;
  LAYER(1, u_layer1, weights.r)
  LAYER(2, u_layer2, weights.g)
  LAYER(3, u_layer3, weights.b)
  LAYER(4, u_layer4, more.r)
  LAYER(5, u_layer5, more.g)
  LAYER(6, u_layer6, more.b)
  LAYER(7, u_layer7, more.a)
  LAYER(0, u_layer0, max(rest, 0.0))
  Sunlight sun = sunlight_through(weights.a);
  vec3 color = mixed.rgb * v_color * sun.light + sun_highlight(sun, u_parameters[2].z) * mixed.a;
#ifdef OUTDOORS
  color = mix(min(color, 1.0), u_fog_color.rgb, haze());
#endif
  out_color = vec4(color, 1.0);
}
#endif
