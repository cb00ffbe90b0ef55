// Light on the bed of a clear pool, as its own stages shed it. It is blended as 2 * bed * this.
#include "vertex.glsl"

VARYING vec2 v_light_uv;

#ifdef VERTEX
void main() {
  v_light_uv = a_uv1;
  emit_vertex(fetch_vertex());
}
#else
uniform vec4 u_gain;  // w: the passes, of which each does its share.
uniform sampler2D u_lightmap;

void main() {
  vec3 gain = u_gain.rgb * textureLod(u_lightmap, v_light_uv, 0.0).rgb;
  // A bed that its author left in the dark gets enough light to be seen.
  gain += max(0.6 - max(gain.r, max(gain.g, gain.b)), 0.0);
  out_color = vec4(0.5 * (u_gain.w > 1.5 ? sqrt(gain) : gain), 1.0);
}
#endif
